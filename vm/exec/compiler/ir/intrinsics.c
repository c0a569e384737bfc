/* Calls of methods that have intrinsics. The smallest and hottest are written here again, as IR.
 * Each must take no path that its C function in vm/jdk/intrinsics declines. */
#include "builder.h"

#include "vitro/class/field_offset.h"
#include "vitro/thread/thread.h"

#define STRING "java/lang/String"
#define BUILDER "java/lang/AbstractStringBuilder"
#define ARRAY_LIST "java/util/ArrayList"

/* Where the body has been needed before, these paths lead to a call. NULL leaves instead. */
static List *declined_paths;
static const Method *intrinsic_method;

static void expect(const Value *condition) {
    const double seldom = 0.05;
    if (declined_paths) {
        add_path(declined_paths, branch_off(negation_of(condition), seldom));
    } else {
        require(condition);
    }
}

/* The function may write to the heap or to the journal, so it must not be repeated. */
static const Value *call_function(const Method *callee) {
    const Executable *executable = callee->callable.executable;
    int first = slot_of(builder.scope->instruction->left);
    store_arguments(first, first + callee->info->argument_slots);
    Place place = stack_place(first);
    const Value *thread = load_pointer(address_constant(&crossing.thread), 0);
    expect(compute(IR_CONDITION, "call zeroext i1 $a($v, $v, $v, ptr $a)", executable->intrinsic,
                   thread, place.address, place.address, executable->builtin));
    note_effect();
    Type type = callee->info->result;
    if (type == TYPE_VOID) return NULL;
    return load(place, slot_kind_of(type) == KIND_INT ? TYPE_INT : type);
}

static void expect_index(const Value *index, const Value *length) {
    expect(compare_ints(BELOW, index, length));
}

/* ---- Strings and lists ---- */

static const Value *coder(void) {
    return load_field(argument(0), FIELD_OFFSET(STRING, "coder"), TYPE_BYTE);
}

static const Value *is_latin1(void) {
    return compute(IR_CONDITION, "icmp eq $v, 0", coder());
}

static const Value *array_in(size_t offset) {
    const Value *array = load_field(argument(0), offset, TYPE_OBJECT);
    require_not_null(array);
    return array;
}

static const Value *length(void) {
    const Value *count = load_length(array_in(FIELD_OFFSET(STRING, "value")));
    return compute(IR_INT, "lshr $v, $i", count, compute(IR_INT, "and $v, 1", coder()));
}

/* Nearly every string that is asked for its hash has been asked before. */
static const Value *string_hash(void) {
    const double seldom = 0.1;
    int slot = builder.scope->end - 1;
    const Value *hash = load_field(argument(0), FIELD_OFFSET(STRING, "hash"), TYPE_INT);
    List paths = {0};
    add_path(&paths, branch_off(compute(IR_CONDITION, "icmp ne $v, 0", hash), 1 - seldom));
    ((Path *)paths.items[0])->slots[slot] = hash;
    builder.path->slots[slot] = call_function(intrinsic_method);
    add_path(&paths, suspend_path());
    join_paths(&paths, NULL);
    list_clear(&paths);
    return value_in(slot);
}

static const Value *latin1_at(const Value *bytes, const Value *index) {
    expect_index(index, load_length(bytes));
    return compute(IR_INT, "and $v, 255", load(element_place(bytes, index, TYPE_BYTE), TYPE_BYTE));
}

static const Value *char_at(void) {
    expect(is_latin1());
    return latin1_at(array_in(FIELD_OFFSET(STRING, "value")), argument(1));
}

static const Value *bytes_of_builder(void) {
    const Value *its_coder = load_field(argument(0), FIELD_OFFSET(BUILDER, "coder"), TYPE_BYTE);
    expect(compute(IR_CONDITION, "icmp eq $v, 0", its_coder));
    return array_in(FIELD_OFFSET(BUILDER, "value"));
}

static const Value *builder_char_at(void) {
    const Value *bytes = bytes_of_builder();
    const Value *count = load_field(argument(0), FIELD_OFFSET(BUILDER, "count"), TYPE_INT);
    expect(compare_ints(LESS, argument(1), count));
    return latin1_at(bytes, argument(1));
}

static const Value *append_char(void) {
    const Value *bytes = bytes_of_builder();
    Place place = field_place(argument(0), FIELD_OFFSET(BUILDER, "count"));
    const Value *count = load(place, TYPE_INT);
    expect_index(argument(1), constant(IR_INT, UINT8_MAX + 1));
    expect_index(count, load_length(bytes));
    store(element_place(bytes, count, TYPE_BYTE), TYPE_BYTE, argument(1));
    store_in_object(argument(0), place, TYPE_INT, compute(IR_INT, "add $v, 1", count));
    return argument(0);
}

static const Value *list_get(void) {
    const Value *elements = array_in(FIELD_OFFSET(ARRAY_LIST, "elementData"));
    const Value *size = load_field(argument(0), FIELD_OFFSET(ARRAY_LIST, "size"), TYPE_INT);
    expect(compare_ints(LESS, argument(1), size));
    expect_index(argument(1), load_length(elements));
    return load(element_place(elements, argument(1), TYPE_OBJECT), TYPE_OBJECT);
}

static const Value *check_index(void) {
    expect(compare_ints(AT_LEAST, argument(0), constant(IR_INT, 0)));
    expect(compare_ints(LESS, argument(0), argument(1)));
    return argument(0);
}

static const Value *require_non_null(void) {
    require_not_null(argument(0));
    return argument(0);
}

/* ---- Objects ---- */

static const Value *get_class(void) {
    return load_mirror(load_class(argument(0)));
}

/* This is java_thread_current_object. */
static const Value *current_thread(void) {
    const Value *thread = load_pointer(address_constant(&crossing.thread), 0);
    const Value *current = load_pointer(thread, offsetof(Thread, current_object));
    return compute(IR_POINTER, "select $v, $v, $v",
                   compute(IR_CONDITION, "icmp ne $v, null", current), current,
                   load_pointer(thread, offsetof(Thread, object)));
}

/* This is object_identity_hash. */
static const Value *identity_hash(void) {
    const int64_t multiplier = (int64_t)HASH_MULTIPLIER;
    Place place = place_at(argument(0), offsetof(Object, header), ALIAS_HEADER);
    const Value *number =
        compute(IR_LONG, "lshr $v, $n", load(place, TYPE_LONG), HEADER_NUMBER_SHIFT);
    const Value *mixed = compute(IR_LONG, "mul $v, $N", number, multiplier);
    const Value *folded =
        compute(IR_LONG, "xor $v, $l", mixed, compute(IR_LONG, "lshr $v, 32", mixed));
    const Value *spread = compute(IR_LONG, "mul $v, $N", folded, multiplier);
    return as_type(compute(IR_LONG, "lshr $v, 33", spread), IR_INT);
}

/* ---- Numbers ---- */

static const Value *same_value(void) {
    return as_type(argument(0), ir_type_of(result_type_of_call()));
}

static const Value *bits_of_real(void) {
    IrType type = result_type_of_call() == TYPE_INT ? IR_FLOAT : IR_DOUBLE;
    expect(compute(IR_CONDITION, "fcmp ord $v, 0.0", as_type(argument(0), type)));
    return same_value();
}

static const Value *square_root(void) {
    expect(compute(IR_CONDITION, "fcmp oge double $d, 0.0", argument(0)));
    return compute(IR_DOUBLE, "call double @llvm.sqrt.f64(double $d)", argument(0));
}

static const Value *absolute_double(void) {
    expect(compute(IR_CONDITION, "fcmp ord double $d, 0.0", argument(0)));
    return compute(IR_DOUBLE, "call double @llvm.fabs.f64(double $d)", argument(0));
}

static const Value *round_with(const char *function) {
    expect(compute(IR_CONDITION, "fcmp ord double $d, 0.0", argument(0)));
    return compute(IR_DOUBLE, "call double @llvm.$s.f64(double $d)", function, argument(0));
}

static const Value *round_down(void) {
    return round_with("floor");
}

static const Value *round_up(void) {
    return round_with("ceil");
}

/* ---- The table ---- */

typedef struct Row {
    const char *class_name;
    const char *method;
    const Value *(*build)(void);
    /* Or else one instruction, of the first argument and perhaps the second. */
    const char *format;
} Row;

#define MATH "java/lang/Math"
#define INTEGER "java/lang/Integer"
#define LONG "java/lang/Long"

static const Row rows[] = {
    {STRING, "coder()B", coder, NULL},
    {STRING, "isLatin1()Z", is_latin1, NULL},
    {STRING, "length()I", length, NULL},
    {STRING, "charAt(I)C", char_at, NULL},
    {BUILDER, "charAt(I)C", builder_char_at, NULL},
    {BUILDER, "append(C)L" BUILDER ";", append_char, NULL},
    {STRING "Builder", "charAt(I)C", builder_char_at, NULL},
    {STRING "Builder", "append(C)L" STRING "Builder;", append_char, NULL},
    {ARRAY_LIST, "get(I)Ljava/lang/Object;", list_get, NULL},
    {"java/util/Objects", "checkIndex(II)I", check_index, NULL},
    {"java/util/Objects", "requireNonNull(Ljava/lang/Object;)Ljava/lang/Object;", require_non_null,
     NULL},
    {"jdk/internal/util/Preconditions", "checkIndex(IILjava/util/function/BiFunction;)I",
     check_index, NULL},
    {"java/lang/Object", "getClass()Ljava/lang/Class;", get_class, NULL},
    {"java/lang/Thread", "currentThread()Ljava/lang/Thread;", current_thread, NULL},
    {STRING, "hashCode()I", string_hash, NULL},
    {"java/lang/Object", "hashCode()I", identity_hash, NULL},
    {"java/lang/Float", "floatToRawIntBits(F)I", bits_of_real, NULL},
    {"java/lang/Float", "intBitsToFloat(I)F", same_value, NULL},
    {"java/lang/Double", "doubleToRawLongBits(D)J", bits_of_real, NULL},
    {"java/lang/Double", "longBitsToDouble(J)D", same_value, NULL},
    {MATH, "sqrt(D)D", square_root, NULL},
    {MATH, "abs(D)D", absolute_double, NULL},
    {MATH, "min(II)I", NULL, "call i32 @llvm.smin.i32(i32 $i, i32 $i)"},
    {MATH, "max(II)I", NULL, "call i32 @llvm.smax.i32(i32 $i, i32 $i)"},
    {MATH, "min(JJ)J", NULL, "call i64 @llvm.smin.i64(i64 $l, i64 $l)"},
    {MATH, "max(JJ)J", NULL, "call i64 @llvm.smax.i64(i64 $l, i64 $l)"},
    {MATH, "abs(I)I", NULL, "call i32 @llvm.abs.i32(i32 $i, i1 false)"},
    {MATH, "abs(J)J", NULL, "call i64 @llvm.abs.i64(i64 $l, i1 false)"},
    {INTEGER, "numberOfLeadingZeros(I)I", NULL, "call i32 @llvm.ctlz.i32(i32 $i, i1 false)"},
    {INTEGER, "numberOfTrailingZeros(I)I", NULL, "call i32 @llvm.cttz.i32(i32 $i, i1 false)"},
    {INTEGER, "bitCount(I)I", NULL, "call i32 @llvm.ctpop.i32(i32 $i)"},
    {INTEGER, "reverseBytes(I)I", NULL, "call i32 @llvm.bswap.i32(i32 $i)"},
    {LONG, "numberOfLeadingZeros(J)I", NULL, "call i64 @llvm.ctlz.i64(i64 $l, i1 false)"},
    {LONG, "numberOfTrailingZeros(J)I", NULL, "call i64 @llvm.cttz.i64(i64 $l, i1 false)"},
    {LONG, "bitCount(J)I", NULL, "call i64 @llvm.ctpop.i64(i64 $l)"},
    {LONG, "reverseBytes(J)J", NULL, "call i64 @llvm.bswap.i64(i64 $l)"},
    {MATH, "floor(D)D", round_down, NULL},
    {MATH, "ceil(D)D", round_up, NULL},
};

static const Row *row_of(const Method *method) {
    for (const Row *row = rows; row < rows + COUNT_OF(rows); row++) {
        if (strcmp(row->class_name, method->owner->name->text) == 0 &&
            spells_method(row->method, method->name, method->descriptor)) {
            return row;
        }
    }
    return NULL;
}

static const Value *build_row(const Row *row) {
    if (row->build) return row->build();
    bool is_long = strstr(row->method, "(J") != NULL;
    bool has_second = strstr(row->method, "(II") || strstr(row->method, "(JJ");
    const Value *result = compute(is_long ? IR_LONG : IR_INT, row->format, argument(0),
                                  has_second ? argument(is_long ? 2 : 1) : NULL);
    return as_type(result, ir_type_of(result_type_of_call()));
}

const Value *call_intrinsic_function(const Method *callee) {
    declined_paths = NULL;
    return call_function(callee);
}

void build_intrinsic_call(Method *callee) {
    if (build_unsafe_access(callee) || build_class_query(callee)) return;
    intrinsic_method = callee;
    List declined = {0};
    List finished = {0};
    declined_paths = builder.scope->instruction->marks & MARK_DECLINED ? &declined : NULL;
    const Row *row = row_of(callee);
    const Value *result = row ? build_row(row) : call_function(callee);
    spend_tick();
    finish_call(result);
    if (declined.count == 0) return;
    add_path(&finished, suspend_path());
    join_paths(&declined, NULL);
    call_without_inlining(callee);
    add_path(&finished, suspend_path());
    join_paths(&finished, NULL);
    list_clear(&declined);
    list_clear(&finished);
}
