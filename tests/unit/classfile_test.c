/* The parser and the format check. tests/programs/ClassFormat.java compares their messages with
 * HotSpot's. */
#include "made_class.h"
#include "vitro/classfile/opcodes.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static Bytes sample(void) {
    return made_class((MadeMethod){"(J[ILjava/lang/String;)D", 2, 4,
                                   BYTES(OPCODE_DCONST_1, OPCODE_DRETURN, OPCODE_ATHROW),
                                   .handler = {0, 2, 2, MADE_CLASS_T}});
}

static void test_a_file_is_read_as_it_was_written(void **state) {
    (void)state;
    ClassProblem problem;
    const ClassFile *file = classfile_parse(sample(), "T", 0, &problem);
    assert_string_equal(file->name->text, "T");
    assert_string_equal(file->super_name->text, "java/lang/Object");
    assert_int_equal(constant_number(file, MADE_LONG).as_long, -2);
    assert_int_equal(constant_tag(file, MADE_LONG + 1), CONSTANT_NONE);
    assert_int_equal(constant_tag(file, file->constant_count), CONSTANT_NONE);
    assert_string_equal(constant_symbol(file, MADE_STRING)->text, "run");

    const MethodInfo *method = &file->methods[0];
    assert_int_equal(method->argument_slots, 4);
    assert_int_equal(method->result, TYPE_DOUBLE);
    assert_int_equal(method->code_length, 3);
    assert_int_equal(method->handlers[0].catch_type, MADE_CLASS_T);
    assert_int_equal(method_line_at(method, 0), -1);
    assert_ptr_equal(classfile_parse(sample(), "T", 0, &problem), file);
}

/* From a block of just that size, so that a sanitizer sees any read beyond it. */
static const ClassFile *parse_exactly(Bytes bytes, ClassProblem *problem) {
    uint8_t *copy = malloc(bytes.length);
    memcpy(copy, bytes.data, bytes.length);
    const ClassFile *file = classfile_parse((Bytes){copy, bytes.length}, "T", 0, problem);
    free(copy);
    return file;
}

static void test_every_beginning_of_a_file_is_refused(void **state) {
    (void)state;
    Bytes whole = sample();
    for (size_t length = 1; length < whole.length; length++) {
        ClassProblem problem;
        assert_null(parse_exactly((Bytes){whole.data, length}, &problem));
        assert_string_equal(problem.error_class, "java/lang/ClassFormatError");
    }
}

static void assert_is_safe_to_use(const ClassFile *file) {
    for (const MethodInfo *method = file->methods; method < file->methods + file->method_count;
         method++) {
        assert_int_equal(!method->code, !!(method->access & (ACCESS_NATIVE | ACCESS_ABSTRACT)));
        if (!method->code) continue;
        assert_in_range(method->code_length, 1,
                        file->bytes.data + file->bytes.length - method->code);
        assert_in_range(method->argument_slots, 0, method->max_locals);
        for (int row = 0; row < method->handler_count; row++) {
            ExceptionHandler handler = method->handlers[row];
            assert_in_range(handler.end, handler.start + 1, method->code_length);
            assert_in_range(handler.target, 0, method->code_length - 1);
            assert_true(!handler.catch_type ||
                        constant_tag(file, handler.catch_type) == CONSTANT_CLASS);
        }
    }
}

static void test_a_damaged_file_is_refused_or_safe(void **state) {
    enum { ROUNDS = 20000, SMALL_NUMBERS = 16 };
    (void)state;
    unsigned seed = 1;
    int accepted = 0;
    for (int round = 0; round < ROUNDS; round++) {
        Bytes bytes = sample();
        for (int changes = 1 + rand_r(&seed) % 3; changes > 0; changes--) {
            int value = rand_r(&seed) % (round % 2 ? SMALL_NUMBERS : UINT8_MAX + 1);
            ((uint8_t *)bytes.data)[rand_r(&seed) % bytes.length] = (uint8_t)value;
        }
        ClassProblem problem;
        const ClassFile *file = parse_exactly(bytes, &problem);
        if (file) assert_is_safe_to_use(file);
        if (!file) assert_true(problem.error_class && problem.message[0]);
        accepted += file != NULL;
    }
    assert_in_range(accepted, ROUNDS / 100, ROUNDS / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_file_is_read_as_it_was_written),
        cmocka_unit_test(test_every_beginning_of_a_file_is_refused),
        cmocka_unit_test(test_a_damaged_file_is_refused_or_safe),
    };
    return cmocka_run_group_tests_name("classfile", tests, NULL, NULL);
}
