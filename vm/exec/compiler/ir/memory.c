/* Reads and writes fields, elements and the VM's own data.
 *
 * No other Java thread runs while compiled code does, so a volatile field is like any other. */
#include "builder.h"

#include "vitro/heap/heap.h"

#include <stdio.h>

/* The numbers of the IR's metadata. 0 is the root of the alias classes, and 1 a guard's weights. */
enum { FIRST_ALIAS_NODE = 2 };

static int alias_node(int alias_class) {
    Table *classes = &builder.alias_classes;
    intptr_t node = (intptr_t)table_get(classes, (uint64_t)alias_class);
    if (!node) {
        node = FIRST_ALIAS_NODE + classes->count;
        table_put(classes, (uint64_t)alias_class, (void *)node);
    }
    return (int)node;
}

void append_alias_classes(Buffer *text) {
    buffer_format(text, "!0 = !{!\"memory\"}\n");
    for (TableEntry *row = NULL; (row = table_next(&builder.alias_classes, row));) {
        buffer_format(text, "!%d = !{!\"%d\", !0}\n", (int)(intptr_t)row->value, (int)row->key);
    }
}

/* What follows the address in a load or a store. */
static const char *attributes_of(Place place) {
    static char text[sizeof ", align 1, !tbaa !{!2147483647, !2147483647, i64 0}"];
    if (place.alias_class == ALIAS_ANY) return ", align 1";
    if (place.alias_class == ALIAS_CONSTANT) return ", !invariant.load !{}";
    int node = alias_node(place.alias_class);
    snprintf(text, sizeof text, "%s, !tbaa !{!%d, !%d, i64 0}",
             place.alias_class == ALIAS_OFF_HEAP ? ", align 1" : "", node, node);
    return text;
}

Place place_at(const Value *base, size_t offset, int alias_class) {
    if (is_constant(base)) return (Place){constant(IR_POINTER, base->bits + offset), alias_class};
    if (offset == 0) return (Place){base, alias_class};
    return (Place){compute(IR_POINTER, "getelementptr i8, ptr $p, i64 $N", base, (int64_t)offset),
                   alias_class};
}

Place field_place(const Value *object, size_t offset) {
    return place_at(object, offset, ALIAS_FIELDS + (int)offset);
}

static const char *memory_type(Type type) {
    switch (type) {
    case TYPE_BOOLEAN:
    case TYPE_BYTE: return "i8";
    case TYPE_CHAR:
    case TYPE_SHORT: return "i16";
    default: return type_name(ir_type_of(type));
    }
}

static bool is_narrow(Type type) {
    return type != TYPE_INT && slot_kind_of(type) == KIND_INT;
}

/* The index has been checked, so it is not negative, and either extension will do. LLVM knows of an
 * induction that it does not overflow as a signed number. */
Place element_place(const Value *array, const Value *index, Type type) {
    const Value *first = place_at(array, offsetof(Array, elements), ALIAS_ANY).address;
    const Value *wide = index->induction ? compute(IR_LONG, "sext $v to i64", index)
                                         : as_type(as_type(index, IR_INT), IR_LONG);
    if (is_constant(wide)) wide = constant(IR_LONG, (uint32_t)wide->bits);
    const Value *address =
        compute(IR_POINTER, "getelementptr $s, ptr $p, $v", memory_type(type), first, wide);
    return (Place){address, ALIAS_ELEMENTS + (int)(type == TYPE_BOOLEAN ? TYPE_BYTE : type)};
}

Place stack_place(int slot) {
    return (Place){compute(IR_POINTER, "getelementptr i64, ptr %locals, i64 $n", slot),
                   ALIAS_STACK};
}

Value *load(Place place, Type type) {
    const char *name = memory_type(type);
    Value *value =
        compute(ir_type_of(type), "load $s, ptr $p$s", name, place.address, attributes_of(place));
    if (!is_narrow(type)) return value;
    return compute(IR_INT, "$s $s %v$n to i32", type == TYPE_CHAR ? "zext" : "sext", name,
                   value->name);
}

void store(Place place, Type type, const Value *value) {
    value = as_type(value, ir_type_of(type));
    if (!is_narrow(type)) {
        emit_line("store $v, ptr $p$s", value, place.address, attributes_of(place));
        return;
    }
    if (type == TYPE_BOOLEAN) value = compute(IR_INT, "and $v, 1", value);
    const char *name = memory_type(type);
    int part = compute(IR_INT, "trunc $v to $s", value, name)->name;
    emit_line("store $s %v$n, ptr $p$s", name, part, place.address, attributes_of(place));
}

void store_arguments(int first, int end) {
    for (int slot = first; slot < end; slot++) {
        const Value *value = builder.path->slots[slot];
        if (value) store(stack_place(slot), TYPE_LONG, value);
    }
}

Value *load_pointer(const Value *base, size_t offset) {
    return load(place_at(base, offset, ALIAS_VM), TYPE_OBJECT);
}

const Value *load_class(const Value *object) {
    const Class *known = known_class(object);
    return known ? address_constant(known) : load((Place){object, ALIAS_CLASS}, TYPE_OBJECT);
}

const Value *load_length(const Value *array) {
    Place place = place_at(array, offsetof(Array, length), ALIAS_LENGTH);
    return compute(IR_INT, "load i32, ptr $p$s, !range !{i32 0, i32 2147483647}", place.address,
                   attributes_of(place));
}

/* ---- Instructions ---- */

void store_in_object(const Value *object, Place place, Type type, const Value *value) {
    store(place, type, value);
    note_effect();
    if (type != TYPE_OBJECT || object->made || is_constant(value)) return;
    const Value *index = compute(IR_LONG, "lshr i64 $l, $n", place.address, CARD_SHIFT);
    const Value *card =
        compute(IR_POINTER, "getelementptr i8, ptr $a, $v", allocator->cards, index);
    emit_line("store i8 $n, ptr $p$s", CARD_DIRTY, card, attributes_of((Place){card, ALIAS_CARD}));
}

bool build_field_access(const Instruction *instruction) {
    Operation operation = instruction->operation;
    if (operation < OP_GET_FIELD_BYTE || operation > OP_PUT_STATIC_REFERENCE) return false;
    const MethodInfo *info = builder.scope->method->info;
    Bytecode bytecode = bytecode_decode(info, instruction->bytecode_index);
    Type type = type_of_descriptor(constant_member(info->file, bytecode.operand).descriptor->text);
    size_t offset = (uint32_t)instruction->right;
    bool is_static = operation >= OP_GET_STATIC_BYTE;
    const Value *object =
        is_static ? load_mirror(address_constant(instruction->class)) : value_at(instruction->left);
    if (!is_static) require_not_null(object);
    if (bytecode.opcode == OPCODE_PUTFIELD || bytecode.opcode == OPCODE_PUTSTATIC) {
        store_in_object(object, field_place(object, offset), type, value_at(instruction->result));
    } else {
        produce(is_static ? load_static(object, instruction->class, offset, type)
                          : load_field(object, offset, type));
    }
    return true;
}

const Value *load_mirror(const Value *class) {
    Value *mirror = load(place_at(class, offsetof(Class, mirror), ALIAS_CONSTANT), TYPE_OBJECT);
    if (is_constant(class)) return certainly(mirror, ((const Class *)class->bits)->mirror);
    learn(mirror, FACT_NOT_NULL, NULL);
    return mirror;
}

void require_index(const Value *array, const Value *index) {
    require_not_null(array);
    require(compare_ints(BELOW, index, load_length(array)));
}

/* bastore serves arrays of booleans too, whose elements keep only the lowest bit. */
static const Value *byte_to_store(const Value *array, const Value *value) {
    if (is_constant(value) && (uint32_t)value->bits <= 1) return value;
    const Value *is_boolean = has_class(array, class_of_primitive_array(TYPE_BOOLEAN));
    const Value *mask = compute(IR_INT, "select $v, i32 1, i32 255", is_boolean);
    return compute(IR_INT, "and i32 $i, $i", value, mask);
}

bool build_element_access(const Instruction *instruction) {
    static const char types[] = "IJFDLBCS"; /* in the order of the opcodes */
    Operation operation = instruction->operation;
    if (operation < OP_GET_ELEMENT_BYTE || operation > OP_ARRAY_LENGTH) return false;
    const Value *array = value_at(instruction->left);
    if (operation == OP_ARRAY_LENGTH) {
        require_not_null(array);
        produce(load_length(array));
        return true;
    }
    const Value *index = value_at(instruction->right);
    int opcode = builder.scope->method->info->code[instruction->bytecode_index];
    require_index(array, index);
    if (opcode < OPCODE_IASTORE) {
        produce(load_element(array, index, (Type)types[opcode - OPCODE_IALOAD]));
        return true;
    }
    Type type = (Type)types[opcode - OPCODE_IASTORE];
    const Value *value = value_at(instruction->result);
    if (type == TYPE_OBJECT) require_storable(array, value);
    if (type == TYPE_BYTE) value = byte_to_store(array, value);
    store_in_object(array, element_place(array, index, type), type, value);
    return true;
}
