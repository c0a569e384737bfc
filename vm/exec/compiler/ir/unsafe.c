/* Unsafe's reads and writes of single values. vm/jdk/unsafe/access.c has the rules. What is not
 * built here goes through the intrinsics' functions. */
#include "builder.h"

#include "vitro/heap/added_fields.h"

enum { BASE = 1, OFFSET = 2, VALUE = 4 };

/* An address below this is a null pointer with an offset. The interpreter reports that crash. */
enum { LOWEST_ADDRESS = 1 << 16 };

typedef enum Verb { GET, PUT, COMPARE_AND_SET } Verb;

typedef struct Access {
    Verb verb;
    Type type;
    bool is_volatile;
} Access;

static bool has_prefix(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool describe(const Method *method, Access *access) {
    static const char place[] = "(Ljava/lang/Object;J";
    const char *name = method->name->text;
    if (method->owner->name != SYMBOL("jdk/internal/misc/Unsafe") ||
        !(method->access & ACCESS_NATIVE) || !has_prefix(method->descriptor->text, place)) {
        return false;
    }
    access->verb = has_prefix(name, "get") ? GET : has_prefix(name, "put") ? PUT : COMPARE_AND_SET;
    access->type = access->verb == GET
                       ? method->info->result
                       : type_of_descriptor(method->descriptor->text + strlen(place));
    access->is_volatile = access->verb == COMPARE_AND_SET || strstr(name, "Volatile");
    return access->type != TYPE_BOOLEAN &&
           (access->verb != COMPARE_AND_SET || has_prefix(name, "compareAndSet"));
}

static const Value *compare_and_set(Place place, Type type) {
    IrType ir_type = ir_type_of(type);
    const Value *found = load(place, type);
    const Value *is_same =
        compute(IR_CONDITION, type == TYPE_INT ? "icmp eq i32 $i, $i" : "icmp eq i64 $l, $l", found,
                argument(VALUE));
    const Value *wanted = as_type(argument(VALUE + type_slots(type)), ir_type);
    store_in_object(argument(BASE), place, type,
                    compute(ir_type, "select $v, $v, $v", is_same, wanted, found));
    return is_same;
}

static const Value *access_directly(Access access, Place place) {
    if (access.verb == GET) return load(place, access.type);
    if (access.verb == COMPARE_AND_SET) return compare_and_set(place, access.type);
    store_in_object(argument(BASE), place, access.type, argument(VALUE));
    return NULL;
}

static const Value *access_heap(Access access) {
    require_not_null(argument(BASE));
    require(compute(IR_CONDITION, "icmp ult i64 $l, $n", argument(OFFSET), FIRST_ADDED_OFFSET));
    const Value *address =
        compute(IR_POINTER, "getelementptr i8, ptr $p, i64 $l", argument(BASE), argument(OFFSET));
    return access_directly(access, (Place){address, ALIAS_ANY});
}

static int size_of(Type type) {
    return class_of_primitive_array(type)->element_size;
}

/* Off the heap, while accesses are journaled or may fault. */
static const Value *access_with_care(Access access) {
    const Value *ticks = compute(IR_LONG, "add $v, -1", current_ticks());
    Place scratch = stack_place(slot_of(builder.scope->instruction->left));
    bool is_read = access.verb == GET;
    if (!is_read && (access.type == TYPE_FLOAT || access.type == TYPE_DOUBLE)) {
        /* The interpreter journals a NaN. */
        const Value *value = as_type(argument(VALUE), ir_type_of(access.type));
        require(compute(IR_CONDITION, "fcmp ord $v, 0.0", value));
    }
    require(compute(IR_CONDITION, "call zeroext i1 $a(i64 $l, i64 $l, i64 $n, $v)",
                    is_read ? (void *)help_read_memory : (void *)help_write_memory,
                    argument(OFFSET), is_read ? scratch.address : argument(VALUE),
                    size_of(access.type), ticks));
    note_effect();
    return is_read ? load(scratch, access.type) : NULL;
}

/* LLVM can follow a pointer through a loop only if it is made from the same start each time. */
static const Value *pointer_to(const Value *address) {
    const Value *start = address->buffer_address;
    if (!start) return as_type(address, IR_POINTER);
    const Value *offset = compute(IR_LONG, "sub $v, $l", address, start);
    return compute(IR_POINTER, "getelementptr i8, ptr $p, $v", start, offset);
}

static const Value *access_off_heap(Access access) {
    const Value *lowest = argument(OFFSET)->buffer_address ?: argument(OFFSET);
    require(compute(IR_CONDITION, "icmp sge i64 $l, $n", lowest, LOWEST_ADDRESS));
    if (!memory_is_trusted()) return access_with_care(access);
    return access_directly(access, (Place){pointer_to(argument(OFFSET)), ALIAS_OFF_HEAP});
}

static void finish(const Value *result, List *paths) {
    spend_tick();
    finish_call(result);
    add_path(paths, suspend_path());
}

bool build_unsafe_access(Method *callee) {
    Access access;
    if (!describe(callee, &access)) return false;
    /* The intrinsic declines whenever the base is null. */
    bool goes_off_heap = (builder.scope->instruction->marks & MARK_DECLINED) &&
                         !access.is_volatile && access.type != TYPE_OBJECT &&
                         !is_known_not_null(argument(BASE));
    bool is_heap_plain = access.type == TYPE_OBJECT || memory_is_trusted();
    if (!goes_off_heap && !is_heap_plain) return false;
    List paths = {0};
    if (goes_off_heap) {
        Path *on_heap =
            branch_off(compute(IR_CONDITION, "icmp ne ptr $p, null", argument(BASE)), -1);
        finish(access_off_heap(access), &paths);
        resume_path(on_heap);
    }
    finish(is_heap_plain ? access_heap(access) : call_intrinsic_function(callee), &paths);
    join_paths(&paths, NULL);
    list_clear(&paths);
    return true;
}
