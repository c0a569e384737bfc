/* The interpreter's operations, declared once. Each is defined in the file of its family under
 * handlers/, which also says what its instruction's operands mean. */
#ifndef VITRO_EXEC_OPERATIONS_H
#define VITRO_EXEC_OPERATIONS_H

#include <stdbool.h>

/* clang-format off */
#define MOVE_OPERATIONS(X) \
    X(NOTHING) X(MOVE) X(CONSTANT) X(REFERENCE_CONSTANT) X(DUPLICATE) X(SWAP)

#define WITH_CONSTANT(X, name) X(name) X(name##_CONSTANT)

#define INTEGRAL_OPERATIONS(X, type) \
    WITH_CONSTANT(X, ADD_##type) WITH_CONSTANT(X, SUBTRACT_##type) \
    WITH_CONSTANT(X, MULTIPLY_##type) WITH_CONSTANT(X, DIVIDE_##type) \
    WITH_CONSTANT(X, REMAINDER_##type) WITH_CONSTANT(X, AND_##type) WITH_CONSTANT(X, OR_##type) \
    WITH_CONSTANT(X, XOR_##type) WITH_CONSTANT(X, SHIFT_LEFT_##type) \
    WITH_CONSTANT(X, SHIFT_RIGHT_##type) WITH_CONSTANT(X, SHIFT_UNSIGNED_##type) X(NEGATE_##type)

#define WITH_LAST(X, name) WITH_CONSTANT(X, name) \
    X(name##_LAST_LEFT) X(name##_LAST_LEFT_CONSTANT) X(name##_LAST_RIGHT)

#define FLOATING_OPERATIONS(X, type, VARIANTS) \
    VARIANTS(X, ADD_##type) VARIANTS(X, SUBTRACT_##type) VARIANTS(X, MULTIPLY_##type) \
    VARIANTS(X, DIVIDE_##type) WITH_CONSTANT(X, REMAINDER_##type) \
    WITH_CONSTANT(X, COMPARE_LOW_##type) WITH_CONSTANT(X, COMPARE_HIGH_##type) X(NEGATE_##type)

#define ARITHMETIC_OPERATIONS(X) \
    INTEGRAL_OPERATIONS(X, INT) INTEGRAL_OPERATIONS(X, LONG) WITH_CONSTANT(X, COMPARE_LONG) \
    FLOATING_OPERATIONS(X, FLOAT, WITH_CONSTANT) FLOATING_OPERATIONS(X, DOUBLE, WITH_LAST) \
    X(SUBSTITUTE)

#define CONVERSION_OPERATIONS(X) \
    X(INT_TO_LONG) X(INT_TO_FLOAT) X(INT_TO_DOUBLE) X(INT_TO_BYTE) X(INT_TO_CHAR) X(INT_TO_SHORT) \
    X(LONG_TO_INT) X(LONG_TO_FLOAT) X(LONG_TO_DOUBLE) X(FLOAT_TO_INT) X(FLOAT_TO_LONG) \
    X(FLOAT_TO_DOUBLE) X(DOUBLE_TO_INT) X(DOUBLE_TO_LONG) X(DOUBLE_TO_FLOAT)

/* Lists a branch, and right after it its backward variant. */
#define BOTH_WAYS(X, name) X(name) X(name##_BACK)

#define CONTROL_OPERATIONS(X) \
    BOTH_WAYS(X, JUMP) BOTH_WAYS(X, IF_EQUAL) BOTH_WAYS(X, IF_UNEQUAL) BOTH_WAYS(X, IF_LESS) \
    BOTH_WAYS(X, IF_AT_LEAST) BOTH_WAYS(X, IF_EQUAL_CONSTANT) BOTH_WAYS(X, IF_UNEQUAL_CONSTANT) \
    BOTH_WAYS(X, IF_LESS_CONSTANT) BOTH_WAYS(X, IF_AT_LEAST_CONSTANT) \
    BOTH_WAYS(X, IF_GREATER_CONSTANT) BOTH_WAYS(X, IF_AT_MOST_CONSTANT) BOTH_WAYS(X, IF_SAME) \
    BOTH_WAYS(X, IF_NOT_SAME) BOTH_WAYS(X, IF_NULL) BOTH_WAYS(X, IF_NOT_NULL) \
    X(TABLE_SWITCH) X(LOOKUP_SWITCH) X(ENTER_SUBROUTINE) X(LEAVE_SUBROUTINE) X(THROW) \
    X(GRANT_TICK)

/* Operations go by width: a float is moved as an int, and a double as a long. So is a reference
 * when it is read, which needs no write barrier. */
#define READS(X, prefix) X(prefix##_BYTE) X(prefix##_CHAR) X(prefix##_SHORT) X(prefix##_INT) \
    X(prefix##_LONG)
#define WRITES(X, prefix) X(prefix##_BOOLEAN) X(prefix##_BYTE) X(prefix##_SHORT) X(prefix##_INT) \
    X(prefix##_LONG) X(prefix##_REFERENCE)

#define FIELD_OPERATIONS(X) \
    READS(X, GET_FIELD) WRITES(X, PUT_FIELD) READS(X, GET_STATIC) WRITES(X, PUT_STATIC)

#define ARRAY_OPERATIONS(X) \
    READS(X, GET_ELEMENT) X(PUT_ELEMENT_BYTE) X(PUT_ELEMENT_SHORT) X(PUT_ELEMENT_INT) \
    X(PUT_ELEMENT_LONG) X(PUT_ELEMENT_REFERENCE) X(ARRAY_LENGTH)

#define OBJECT_OPERATIONS(X) \
    X(NEW) X(NEW_ARRAY) X(NEW_NESTED_ARRAYS) X(REGISTER_FINALIZER) \
    X(CAST_UNLINKED) X(CAST_TO_CLASS) X(CAST_TO_TYPE) \
    X(INSTANCE_OF_UNLINKED) X(INSTANCE_OF_CLASS) X(INSTANCE_OF_TYPE)

#define MONITOR_OPERATIONS(X) X(LOCK) X(UNLOCK) X(LOCK_METHOD) X(UNLOCK_METHOD)

#define CALL_OPERATIONS(X) \
    X(CALL_STATIC) X(CALL_DIRECT) X(CALL_MONOMORPHIC) X(CALL_POLYMORPHIC) X(CALL_DYNAMIC) \
    X(CALL_ADAPTER) X(CALL_HANDLE) X(CALL_MEMBER_STATIC) X(CALL_MEMBER_DIRECT) \
    X(CALL_MEMBER_VIRTUAL)

#define RETURN_OPERATIONS(X) \
    X(RETURN) X(RETURN_CONSTANT) X(RETURN_MASKED) X(RETURN_NARROWED) X(RETURN_VOID) X(RETURN_TO_C)

#define REPLACED_CALL_OPERATIONS(X) \
    READS(X, CALL_GETTER) X(CALL_EMPTY) X(CALL_INTRINSIC) X(CALL_STATIC_INTRINSIC)

#define OPERATIONS(X) \
    X(UNLINKED) MOVE_OPERATIONS(X) ARITHMETIC_OPERATIONS(X) CONVERSION_OPERATIONS(X) \
    CONTROL_OPERATIONS(X) FIELD_OPERATIONS(X) ARRAY_OPERATIONS(X) OBJECT_OPERATIONS(X) \
    MONITOR_OPERATIONS(X) CALL_OPERATIONS(X) RETURN_OPERATIONS(X) REPLACED_CALL_OPERATIONS(X)
/* clang-format on */

#define OPERATION_NAME(name) OP_##name,
typedef enum Operation { OPERATIONS(OPERATION_NAME) OPERATION_COUNT } Operation;
#undef OPERATION_NAME

/* These rely on BOTH_WAYS and WITH_CONSTANT listing each variant right after its base operation. */
static inline Operation backward_twin(Operation branch) {
    return branch + 1;
}

static inline Operation forward_twin(Operation branch) {
    return branch - (branch - OP_JUMP) % 2;
}

static inline Operation constant_twin(Operation arithmetic) {
    return arithmetic + 1;
}

static inline bool is_linked_call(Operation operation) {
#define OPERATION_CASE(name) case OP_##name:
    switch (operation) {
        CALL_OPERATIONS(OPERATION_CASE)
        REPLACED_CALL_OPERATIONS(OPERATION_CASE) return true;
    default: return false;
    }
#undef OPERATION_CASE
}

#endif
