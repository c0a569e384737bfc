/* The type flow, and the variable tables that are inferred from it. */
#include "made_class.h"
#include "vitro/classfile/opcodes.h"
#include "vitro/classfile/typeflow.h"
#include "vitro/explain/explain.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static const char KIND_LETTERS[] = "-IFJDLR";

/* As "locals/operands", a letter a slot. */
static const char *kinds_at(const MethodInfo *method, int at, const Slot *locals) {
    static Buffer text = {.outside = true};
    FrameKinds kinds = typeflow_at(method, at, locals, NULL);
    if (kinds.depth < 0) return "unreached";
    text.length = 0;
    for (int slot = 0; slot < method->max_locals; slot++) {
        buffer_append(&text, &KIND_LETTERS[kinds.locals[slot]], 1);
    }
    buffer_append(&text, "/", 1);
    for (int slot = 0; slot < kinds.depth; slot++) {
        buffer_append(&text, &KIND_LETTERS[kinds.operands[slot]], 1);
    }
    return text.data;
}

static const char *rows_of(int (*table)(const MethodInfo *, const LocalVariable **),
                           const MethodInfo *method) {
    static Buffer text = {.outside = true};
    const LocalVariable *rows;
    text.length = 0;
    for (int i = 0, count = table(method, &rows); i < count; i++) {
        buffer_format(&text, "%s%d %s %s %d+%d", i ? ", " : "", rows[i].slot, rows[i].name->text,
                      rows[i].descriptor->text, rows[i].start, rows[i].length);
    }
    return text.data;
}

static void test_a_store_ruins_the_long_that_it_overlaps(void **state) {
    (void)state;
    const MethodInfo *method =
        made_method((MadeMethod){"(J[I)V", 3, 3,
                                 .code = BYTES(OPCODE_LLOAD_0, OPCODE_FCONST_0, OPCODE_FSTORE_1,
                                               OPCODE_RETURN, OPCODE_NOP)});
    assert_string_equal(kinds_at(method, 2, NULL), "J-L/J-F");
    assert_string_equal(kinds_at(method, 3, NULL), "-FL/J-");
    assert_string_equal(kinds_at(method, 4, NULL), "unreached");
    assert_string_equal(rows_of(explain_inferred_variables, method),
                        "0 arg0 J 0+3, 1 local1 F 3+1, 2 arg1 [I 0+4");
    assert_string_equal(rows_of(explain_operand_variables, method), "3 $op0 J 1+3, 5 $op1 F 2+1");
}

static void test_a_handler_sees_what_all_its_code_agrees_on(void **state) {
    (void)state;
    const MethodInfo *method = made_method((MadeMethod){
        "(II)V", 1, 2, BYTES(OPCODE_ACONST_NULL, OPCODE_ASTORE_0, OPCODE_RETURN, OPCODE_ATHROW),
        .handler = {0, 3, 3, MADE_CLASS_T}});
    assert_string_equal(kinds_at(method, 3, NULL), "-I/L");
    assert_string_equal(explain_reference_type(method, 3, 2)->text, "LT;");
    assert_null(explain_reference_type(method, 2, 0));
}

static void test_a_subroutine_has_the_kinds_of_its_caller(void **state) {
    (void)state;
    const MethodInfo *method = made_method((MadeMethod){
        "(I)V", 1, 2,
        .code = BYTES(OPCODE_JSR, 0, 9, OPCODE_ACONST_NULL, OPCODE_ASTORE_0, OPCODE_JSR, 0, 4,
                      OPCODE_RETURN, OPCODE_ASTORE_1, OPCODE_RET, 1)});
    assert_string_equal(kinds_at(method, 10, NULL), "-R/");
    assert_string_equal(kinds_at(method, 10, (Slot[]){NO_VALUE, int_value(3)}), "IR/");
    assert_string_equal(kinds_at(method, 10, (Slot[]){NO_VALUE, int_value(8)}), "LR/");
}

/* { String s = null; s = "run"; } and a branch to a frame that has only the argument. */
static void test_inferred_variables_have_the_source_s_types_and_scopes(void **state) {
    (void)state;
    const MethodInfo *method = made_method(
        (MadeMethod){"(Z)V", 1, 2,
                     BYTES(OPCODE_ACONST_NULL, OPCODE_ASTORE_1, OPCODE_LDC, MADE_STRING,
                           OPCODE_ASTORE_1, OPCODE_ILOAD_0, OPCODE_IFEQ, 0, 3, OPCODE_RETURN),
                     .stack_map = BYTES(0, 1, 9)});
    assert_string_equal(rows_of(explain_inferred_variables, method),
                        "0 arg0 Z 0+10, 1 local1 Ljava/lang/String; 2+7");
    /* The collector still keeps what has gone out of scope. */
    assert_string_equal(kinds_at(method, 9, NULL), "IL/");
}

/* Random methods are blocks that store a constant and then may branch to any block. */
enum { BLOCKS = 6, BLOCK_SIZE = 7, LOCALS = 4, METHODS = 300 };

typedef struct Block {
    SlotKind kind;
    int slot;
    int target;
} Block;

static const MethodInfo *random_method(Block *blocks, unsigned *seed) {
    static const uint8_t constants[] = {
        0, OPCODE_ICONST_0, OPCODE_FCONST_0, OPCODE_LCONST_0, OPCODE_DCONST_0, OPCODE_ACONST_NULL};
    static const uint8_t stores[] = {
        0, OPCODE_ISTORE, OPCODE_FSTORE, OPCODE_LSTORE, OPCODE_DSTORE, OPCODE_ASTORE};
    uint8_t code[BLOCKS * BLOCK_SIZE + 1] = {[BLOCKS * BLOCK_SIZE] = OPCODE_RETURN};
    for (int i = 0; i < BLOCKS; i++) {
        Block block = blocks[i] = (Block){KIND_INT + rand_r(seed) % KIND_REFERENCE,
                                          rand_r(seed) % (LOCALS - 1), rand_r(seed) % (BLOCKS + 1)};
        int offset = (block.target - i) * BLOCK_SIZE - 4;
        uint8_t bytes[] = {constants[block.kind], stores[block.kind], block.slot,
                           OPCODE_ICONST_0,       OPCODE_IFEQ,        (uint8_t)(offset >> 8),
                           (uint8_t)offset};
        memcpy(code + (size_t)i * BLOCK_SIZE, bytes, BLOCK_SIZE);
    }
    return made_method((MadeMethod){"()V", 2, LOCALS, .code = {code, sizeof code}});
}

static bool is_wide(char letter) {
    return letter == 'J' || letter == 'D';
}

/* Follows every path, and leaves in `common` the kinds that all paths to each block agree on. */
static void walk(const Block *blocks, int at, const char *locals, Table *seen,
                 char (*common)[LOCALS + 2]) {
    uint64_t key = (uint64_t)at << 32 | read_u32_at((const uint8_t *)locals);
    if (table_get(seen, key)) return;
    table_put(seen, key, seen);
    for (int slot = 0; slot < LOCALS; slot++) {
        bool agrees = !common[at][slot] || common[at][slot] == locals[slot];
        common[at][slot] = (char)(agrees ? locals[slot] : '-');
    }
    if (at == BLOCKS) return;
    char after[LOCALS];
    memcpy(after, locals, LOCALS);
    int slot = blocks[at].slot;
    after[slot] = KIND_LETTERS[blocks[at].kind];
    if (is_wide(after[slot])) after[slot + 1] = '-';
    if (slot > 0 && is_wide(after[slot - 1])) after[slot - 1] = '-';
    walk(blocks, at + 1, after, seen, common);
    walk(blocks, blocks[at].target, after, seen, common);
}

static void test_a_local_has_a_kind_just_where_every_path_gives_it_that(void **state) {
    (void)state;
    unsigned seed = 1;
    for (int round = 0; round < METHODS; round++) {
        Block blocks[BLOCKS];
        const MethodInfo *method = random_method(blocks, &seed);
        char common[BLOCKS + 1][LOCALS + 2] = {0};
        Table seen = {.outside = true};
        walk(blocks, 0, "----", &seen, common);
        table_clear(&seen);
        for (int at = BLOCKS; at >= 0; at--) {
            common[at][LOCALS] = '/';
            assert_string_equal(kinds_at(method, at * BLOCK_SIZE, NULL), common[at]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_store_ruins_the_long_that_it_overlaps),
        cmocka_unit_test(test_a_handler_sees_what_all_its_code_agrees_on),
        cmocka_unit_test(test_a_subroutine_has_the_kinds_of_its_caller),
        cmocka_unit_test(test_inferred_variables_have_the_source_s_types_and_scopes),
        cmocka_unit_test(test_a_local_has_a_kind_just_where_every_path_gives_it_that),
    };
    return cmocka_run_group_tests_name("typeflow", tests, NULL, NULL);
}
