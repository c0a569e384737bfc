/* Arithmetic and conversions. handlers/arithmetic.h says what each must give. */
#include "counting.h"

#include <math.h>

typedef enum Operator {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    REMAINDER,
    AND,
    OR,
    XOR,
    SHIFT_LEFT,
    SHIFT_RIGHT,
    SHIFT_UNSIGNED,
    NEGATE,
} Operator;

/* The operators of floating point go on in another way after REMAINDER. */
enum { COMPARE_LOW = REMAINDER + 1, COMPARE_HIGH, NEGATE_REAL };

/* How many operations each of ADD to DIVIDE has, for doubles: see WITH_LAST. */
enum { DOUBLE_VARIANTS = OP_SUBTRACT_DOUBLE - OP_ADD_DOUBLE };

static const Value *right_operand(const Instruction *instruction, bool is_in_instruction) {
    return is_in_instruction ? constant(IR_BITS, instruction->constant.bits)
                             : value_at(instruction->right);
}

static Value *apply(const char *name, const Value *left, const Value *right) {
    char format[] = "$s $v, $?";
    format[sizeof format - 2] = (char)left->type;
    return compute(left->type, format, name, left, right);
}

static int64_t integer_of(const Value *value) {
    return value->type == IR_INT ? (int32_t)value->bits : (int64_t)value->bits;
}

/* The processor traps on the least value divided by -1, so any division by -1 is left to the
 * interpreter. */
static const Value *divide(const char *name, const Value *left, const Value *right) {
    if (!is_constant(right)) {
        const Value *raised = apply("add", right, constant(right->type, 1));
        require(compute(IR_CONDITION, "icmp ugt $v, 1", raised));
    } else if (integer_of(right) == 0 || integer_of(right) == -1) {
        require(constant(IR_CONDITION, false));
    }
    return apply(name, left, right);
}

static const Value *shift(const char *name, const Value *left, const Value *distance) {
    int mask = left->type == IR_INT ? 31 : 63;
    if (!is_constant(distance))
        return apply(name, left, compute(IR_INT, "and i32 $i, $n", distance, mask));
    Value *result = apply(name, left, constant(IR_INT, distance->bits & mask));
    if (left->induction && strcmp(name, "shl") == 0)
        follow_product(result, left, constant(IR_INT, UINT32_C(1) << (distance->bits & mask)));
    return result;
}

static const Value *integral(const Instruction *instruction, IrType type, int index) {
    static const char *const names[] = {"add", "sub", "mul", "sdiv", "srem", "and",
                                        "or",  "xor", "shl", "ashr", "lshr"};
    Operator action = index / 2;
    const Value *left = as_type(value_at(instruction->left), type);
    if (action == NEGATE) return apply("sub", constant(type, 0), left);
    const Value *right = right_operand(instruction, index % 2);
    if (action >= SHIFT_LEFT) return shift(names[action], left, right);
    right = as_type(right, type);
    if (action == DIVIDE || action == REMAINDER) return divide(names[action], left, right);
    Value *result = apply(names[action], left, right);
    if (action == ADD) result->buffer_address = left->buffer_address;
    if (action == ADD) follow_sum(result, left, right);
    if (action == SUBTRACT) follow_difference(result, left, right);
    if (action == MULTIPLY) follow_product(result, left, right);
    return result;
}

/* `greater` and `less` are the predicates, of which one holds for a NaN. */
static const Value *three_way(Operation operation, const char *greater, const char *less,
                              const Value *left, const Value *right) {
    char format[] = "$s $v, $?";
    format[sizeof format - 2] = (char)left->type;
    const Value *is_greater = compute(IR_CONDITION, format, greater, left, right);
    const Value *is_less = compute(IR_CONDITION, format, less, left, right);
    Value *result = compute(IR_INT, "sub i32 $i, $i", is_greater, is_less);
    result->comparison = operation;
    result->operands[0] = left;
    result->operands[1] = right;
    return result;
}

static const Value *compare_longs(const Instruction *instruction) {
    const Value *right = right_operand(instruction, instruction->operation != OP_COMPARE_LONG);
    return three_way(OP_COMPARE_LONG, "icmp sgt", "icmp slt",
                     as_type(value_at(instruction->left), IR_LONG), right);
}

static const Value *real(const Instruction *instruction, IrType type, int action,
                         bool has_constant) {
    static const char *const names[] = {"fadd", "fsub", "fmul", "fdiv"};
    const Value *left = as_type(value_at(instruction->left), type);
    if (action == NEGATE_REAL) return compute(type, "fneg $v", left);
    const Value *right = as_type(right_operand(instruction, has_constant), type);
    switch (action) {
    case REMAINDER:
        return compute(type, "call $t $a($v, $v) readnone", type,
                       type == IR_FLOAT ? (void *)fmodf : (void *)fmod, left, right);
    case COMPARE_LOW: return three_way(OP_COMPARE_LOW_DOUBLE, "fcmp ogt", "fcmp ult", left, right);
    case COMPARE_HIGH:
        return three_way(OP_COMPARE_HIGH_DOUBLE, "fcmp ugt", "fcmp olt", left, right);
    default: return apply(names[action], left, right);
    }
}

/* A variant that takes an operand from `last` names its slot all the same. */
static const Value *of_doubles(const Instruction *instruction) {
    int index = instruction->operation - OP_ADD_DOUBLE;
    if (instruction->operation < OP_REMAINDER_DOUBLE) {
        return real(instruction, IR_DOUBLE, index / DOUBLE_VARIANTS, index % DOUBLE_VARIANTS % 2);
    }
    index = instruction->operation - OP_REMAINDER_DOUBLE;
    return real(instruction, IR_DOUBLE, REMAINDER + index / 2, index % 2);
}

static const Value *narrow(const Value *value, const char *type, const char *widening) {
    const Value *part = compute(IR_INT, "trunc i32 $i to $s", value, type);
    return compute(IR_INT, "$s $s %v$n to i32", widening, type, part->name);
}

static const Value *conversion(Operation operation, const Value *value) {
    switch (operation) {
    case OP_INT_TO_LONG: return compute(IR_LONG, "sext i32 $i to i64", value);
    case OP_INT_TO_FLOAT: return compute(IR_FLOAT, "sitofp i32 $i to float", value);
    case OP_INT_TO_DOUBLE: return compute(IR_DOUBLE, "sitofp i32 $i to double", value);
    case OP_INT_TO_BYTE: return narrow(value, "i8", "sext");
    case OP_INT_TO_CHAR: return narrow(value, "i16", "zext");
    case OP_INT_TO_SHORT: return narrow(value, "i16", "sext");
    case OP_LONG_TO_INT: return compute(IR_INT, "trunc i64 $l to i32", value);
    case OP_LONG_TO_FLOAT: return compute(IR_FLOAT, "sitofp i64 $l to float", value);
    case OP_LONG_TO_DOUBLE: return compute(IR_DOUBLE, "sitofp i64 $l to double", value);
    case OP_FLOAT_TO_INT:
        return compute(IR_INT, "call i32 @llvm.fptosi.sat.i32.f32(float $f)", value);
    case OP_FLOAT_TO_LONG:
        return compute(IR_LONG, "call i64 @llvm.fptosi.sat.i64.f32(float $f)", value);
    case OP_FLOAT_TO_DOUBLE: return compute(IR_DOUBLE, "fpext float $f to double", value);
    case OP_DOUBLE_TO_INT:
        return compute(IR_INT, "call i32 @llvm.fptosi.sat.i32.f64(double $d)", value);
    case OP_DOUBLE_TO_LONG:
        return compute(IR_LONG, "call i64 @llvm.fptosi.sat.i64.f64(double $d)", value);
    default: return compute(IR_FLOAT, "fptrunc double $d to float", value);
    }
}

/* It may write to the journal, so it must not be repeated. */
static const Value *substitute(const Instruction *instruction) {
    const MethodInfo *info = builder.scope->method->info;
    int first = slot_of(instruction->left);
    store_arguments(first, first + info->argument_slots);
    const Value *bits = compute(IR_LONG, "call i64 $a(ptr $p)", instruction->substitute,
                                stack_place(first).address);
    note_effect();
    return as_type(bits, ir_type_of(info->result));
}

static const Value *result_of(const Instruction *instruction) {
    Operation operation = instruction->operation;
    switch (operation) {
    case OP_ADD_INT ... OP_NEGATE_INT: return integral(instruction, IR_INT, operation - OP_ADD_INT);
    case OP_ADD_LONG ... OP_NEGATE_LONG:
        return integral(instruction, IR_LONG, operation - OP_ADD_LONG);
    case OP_COMPARE_LONG ... OP_COMPARE_LONG_CONSTANT: return compare_longs(instruction);
    case OP_ADD_FLOAT ... OP_NEGATE_FLOAT:
        return real(instruction, IR_FLOAT, (int)(operation - OP_ADD_FLOAT) / 2,
                    (operation - OP_ADD_FLOAT) % 2);
    case OP_ADD_DOUBLE ... OP_NEGATE_DOUBLE: return of_doubles(instruction);
    case OP_SUBSTITUTE: return substitute(instruction);
    case OP_INT_TO_LONG ... OP_DOUBLE_TO_FLOAT:
        return conversion(operation, value_at(instruction->left));
    default: return NULL;
    }
}

bool build_arithmetic(const Instruction *instruction) {
    const Value *result = result_of(instruction);
    if (result) produce(result);
    return result != NULL;
}
