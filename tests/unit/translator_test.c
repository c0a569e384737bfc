/* The instructions that the translator makes of a few bytecodes. GeneratedMethods.java tests what
 * they compute; this tests that the fast form saves what it should, and the exact form nothing. */
#include "../../vm/exec/fusion.h"
#include "vitro/base/world.h"
#include "vitro/classfile/opcodes.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { LOCALS = 4, HEAP_SIZE = 1 << 20 };

#define LOCAL(slot) (((slot)-LOCALS) * (int)sizeof(Slot))
#define OPERAND(depth) (sizeof(Frame) + (depth) * sizeof(Slot))
#define BYTES(...) (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})
#define assert_operations(translation, ...)                                                        \
    assert_are(translation, (const Operation[]){__VA_ARGS__},                                      \
               sizeof((const Operation[]){__VA_ARGS__}) / sizeof(Operation))

/* As the body of a static method that returns an int. */
static Translation *translated(Form form, const uint8_t *code, size_t length) {
    static Class superclass;
    static Class owner = {.super = &superclass};
    static const ClassFile file = {.major_version = 61};
    MethodInfo info = {.file = &file,
                       .access = ACCESS_STATIC,
                       .result = TYPE_INT,
                       .code = code,
                       .code_length = length,
                       .max_locals = LOCALS,
                       .max_stack = 4};
    Method method = {.owner = &owner, .info = &info};
    return translate(&method, form, NULL);
}

static void assert_are(const Translation *translation, const Operation *expected, size_t count) {
    assert_int_equal(translation->count, count);
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(translation->instructions[i].operation, expected[i]);
    }
}

/* d = (a + b) * 3; return d; */
#define EXPRESSION                                                                                 \
    BYTES(OPCODE_ILOAD_0, OPCODE_ILOAD_1, OPCODE_IADD, OPCODE_ICONST_3, OPCODE_IMUL,               \
          OPCODE_ISTORE_3, OPCODE_ILOAD_3, OPCODE_IRETURN)

static void the_fast_form_folds_loads_stores_and_constants(void **state) {
    (void)state;
    const Translation *fast = translated(FORM_FAST, EXPRESSION);
    assert_operations(fast, OP_ADD_INT, OP_MULTIPLY_INT_CONSTANT, OP_RETURN);
    assert_int_equal(fast->instructions[0].left, LOCAL(0));
    assert_int_equal(fast->instructions[0].right, LOCAL(1));
    assert_int_equal(fast->instructions[0].result, OPERAND(0));
    assert_int_equal(fast->instructions[1].constant.as_int, 3);
    assert_int_equal(fast->instructions[1].result, LOCAL(3));
    assert_int_equal(fast->instructions[2].left, LOCAL(3));
}

static void the_exact_form_has_an_instruction_for_each_bytecode(void **state) {
    (void)state;
    const Translation *exact = translated(FORM_EXACT, EXPRESSION);
    assert_operations(exact, OP_NOTHING, OP_MOVE, OP_MOVE, OP_ADD_INT, OP_CONSTANT, OP_MULTIPLY_INT,
                      OP_MOVE, OP_MOVE, OP_RETURN);
    for (uint32_t i = exact->prologue_count; i < exact->count; i++) {
        const Instruction *instruction = &exact->instructions[i];
        assert_int_equal(instruction->bytecode_index, i - exact->prologue_count);
        assert_ptr_equal(instruction->handler, operation_handlers[instruction->operation]);
    }
}

static void a_pending_load_is_written_before_its_local_changes(void **state) {
    (void)state;
    /* return a++; */
    const Translation *fast =
        translated(FORM_FAST, BYTES(OPCODE_ILOAD_0, OPCODE_IINC, 0, 1, OPCODE_IRETURN));
    assert_operations(fast, OP_MOVE, OP_ADD_INT_CONSTANT, OP_RETURN);
    assert_int_equal(fast->instructions[2].left, OPERAND(0));
}

static void a_slow_path_finds_the_pending_operands_written(void **state) {
    (void)state;
    /* return 5 - a / b; */
    const Translation *fast =
        translated(FORM_FAST, BYTES(OPCODE_ICONST_5, OPCODE_ILOAD_0, OPCODE_ILOAD_1, OPCODE_IDIV,
                                    OPCODE_ISUB, OPCODE_IRETURN));
    assert_int_equal(fast->instructions[0].operation, OP_DIVIDE_INT);
    struct {
        Slot locals[LOCALS];
        Frame frame;
        Slot operands[3];
    } stack = {.locals = {int_value(70), int_value(80)}, .frame.position = fast->instructions};
    translation_make_exact(fast, &stack.frame);
    assert_int_equal(stack.operands[0].as_int, 5);
    assert_int_equal(stack.operands[1].as_int, 70);
    assert_int_equal(stack.operands[2].as_int, 80);
}

static void a_loop_is_fused_and_ticks_only_on_the_way_back(void **state) {
    (void)state;
    /* while (a < b) a++; return a; */
    Translation *fast = translated(
        FORM_FAST, BYTES(OPCODE_ILOAD_0, OPCODE_ILOAD_1, OPCODE_IF_ICMPGE, 0, 9, OPCODE_IINC, 0, 1,
                         OPCODE_GOTO, 0xff, 0xf8, OPCODE_ILOAD_0, OPCODE_IRETURN));
    assert_operations(fast, OP_IF_AT_LEAST, OP_ADD_INT_CONSTANT, OP_JUMP_BACK, OP_RETURN);
    assert_ptr_equal(fast->instructions[0].target, &fast->instructions[3]);
    assert_ptr_equal(fast->instructions[2].target, &fast->instructions[0]);
    fuse_all(fast);
    assert_ptr_not_equal(fast->instructions[1].handler, operation_handlers[OP_ADD_INT_CONSTANT]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_fast_form_folds_loads_stores_and_constants),
        cmocka_unit_test(the_exact_form_has_an_instruction_for_each_bytecode),
        cmocka_unit_test(a_pending_load_is_written_before_its_local_changes),
        cmocka_unit_test(a_slow_path_finds_the_pending_operands_written),
        cmocka_unit_test(a_loop_is_fused_and_ticks_only_on_the_way_back),
    };
    world_create(HEAP_SIZE);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
