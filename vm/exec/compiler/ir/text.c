/* Writes values and instructions as text. */
#include "counting.h"

#include "vitro/base/world.h"

#include <inttypes.h>
#include <stdlib.h>

Builder builder;

void *builder_allocate(size_t size) {
    enum { CHUNK_SIZE = 32 * 1024 };
    size = align_up(size ?: 1, sizeof(void *));
    if (size > builder.spare_memory.size) {
        size_t chunk_size = larger_size(size, CHUNK_SIZE);
        builder.spare_memory = (Area){calloc(1, chunk_size), chunk_size};
        if (!builder.spare_memory.start) fatal("the compiler is out of memory");
        list_add(&builder.blocks_to_free, builder.spare_memory.start);
    }
    builder.spare_memory.size -= size;
    return builder.spare_memory.start + builder.spare_memory.size;
}

void builder_free_all(void) {
    for (uint32_t i = 0; i < builder.blocks_to_free.count; i++)
        free(builder.blocks_to_free.items[i]);
    list_clear(&builder.blocks_to_free);
}

int new_label(void) {
    return ++builder.last_name;
}

Value *new_value(IrType type) {
    Value *value = builder_allocate(sizeof *value);
    value->type = type;
    value->name = ++builder.last_name;
    return value;
}

const Value *constant(IrType type, uint64_t bits) {
    Value *value = builder_allocate(sizeof *value);
    value->type = type;
    value->bits = bits;
    return value;
}

const Value *address_constant(const void *address) {
    return constant(IR_POINTER, (uintptr_t)address);
}

const char *type_name(IrType type) {
    switch (type) {
    case IR_CONDITION: return "i1";
    case IR_INT: return "i32";
    case IR_FLOAT: return "float";
    case IR_DOUBLE: return "double";
    case IR_POINTER: return "ptr";
    default: return "i64";
    }
}

IrType ir_type_of_kind(SlotKind kind) {
    switch (kind) {
    case KIND_INT: return IR_INT;
    case KIND_FLOAT: return IR_FLOAT;
    case KIND_DOUBLE: return IR_DOUBLE;
    case KIND_REFERENCE: return IR_POINTER;
    default: return IR_LONG;
    }
}

IrType ir_type_of(Type type) {
    return ir_type_of_kind(slot_kind_of(type));
}

/* Every type is an integer of its width, seen in another way. */
static const Value *to_integer(const Value *value) {
    switch (value->type) {
    case IR_CONDITION: return compute(IR_INT, "zext $v to i32", value);
    case IR_FLOAT: return compute(IR_INT, "bitcast $v to i32", value);
    case IR_DOUBLE: return compute(IR_LONG, "bitcast $v to i64", value);
    case IR_POINTER: return compute(IR_LONG, "ptrtoint $v to i64", value);
    default: return value;
    }
}

const Value *as_type(const Value *value, IrType type) {
    if (value->type == type) return value;
    if (is_constant(value)) return constant(type, value->bits);
    value = to_integer(value);
    IrType integer = type == IR_INT || type == IR_FLOAT ? IR_INT : IR_LONG;
    if (value->type != integer) {
        value =
            compute(integer, "$s $v to $t", integer == IR_INT ? "trunc" : "zext", value, integer);
    }
    if (type == integer) return value;
    return compute(type, "$s $v to $t", type == IR_POINTER ? "inttoptr" : "bitcast", value, type);
}

static void append_constant(Buffer *text, uint64_t bits, IrType type) {
    switch (type) {
    case IR_CONDITION: buffer_format(text, bits ? "true" : "false"); break;
    case IR_INT: buffer_format(text, "%d", (int32_t)bits); break;
    case IR_FLOAT: buffer_format(text, "bitcast (i32 %d to float)", (int32_t)bits); break;
    case IR_DOUBLE: buffer_format(text, "0x%016" PRIX64, bits); break;
    case IR_POINTER:
        buffer_format(text, bits ? "inttoptr (i64 %" PRId64 " to ptr)" : "null", (int64_t)bits);
        break;
    default: buffer_format(text, "%" PRId64, (int64_t)bits);
    }
}

static void append_name(Buffer *text, const char *prefix, int name) {
    char digits[sizeof "2147483647"];
    char *start = digits + sizeof digits;
    for (; name > 0; name /= 10)
        *--start = (char)('0' + name % 10);
    buffer_append(text, prefix, strlen(prefix));
    buffer_append(text, start, (size_t)(digits + sizeof digits - start));
}

void append_operand(Buffer *text, const Value *value, IrType type) {
    if (is_constant(value)) {
        append_constant(text, value->bits, type);
    } else {
        append_name(text, "%v", as_type(value, type)->name);
    }
}

static void append_string(Buffer *text, const char *string) {
    buffer_append(text, string, strlen(string));
}

static void append_directive(Buffer *line, char letter, va_list *arguments) {
    switch (letter) {
    case 't': append_string(line, type_name(va_arg(*arguments, IrType))); break;
    case 'n': buffer_format(line, "%d", va_arg(*arguments, int)); break;
    case 'N': buffer_format(line, "%" PRId64, va_arg(*arguments, int64_t)); break;
    case 's': append_string(line, va_arg(*arguments, const char *)); break;
    case 'a': append_constant(line, (uintptr_t)va_arg(*arguments, void *), IR_POINTER); break;
    case 'L': append_name(line, "L", va_arg(*arguments, int)); break;
    case 'v': {
        const Value *value = va_arg(*arguments, const Value *);
        buffer_format(line, "%s ", type_name(value->type));
        append_operand(line, value, value->type);
        break;
    }
    default: append_operand(line, va_arg(*arguments, const Value *), (IrType)letter);
    }
}

/* The line is put together apart, since converting its operands emits lines that must precede it.
 */
static void write_line(const Value *result, const char *format, va_list *arguments) {
    /* A conversion's own operands need none, so lines nest only once. */
    static Buffer lines[] = {{.outside = true}, {.outside = true}};
    static int depth;
    Buffer line = lines[depth++];
    line.length = 0;
    if (result) {
        append_name(&line, "%v", result->name);
        append_string(&line, " = ");
    }
    for (const char *mark; (mark = strchr(format, '$')); format = mark + 2) {
        buffer_append(&line, format, (size_t)(mark - format));
        append_directive(&line, mark[1], arguments);
    }
    append_string(&line, format);
    buffer_append(&line, "\n", 1);
    buffer_append(&builder.text, line.data, line.length);
    lines[--depth] = line;
}

void emit_line(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_line(NULL, format, &arguments);
    va_end(arguments);
}

Value *compute(IrType type, const char *format, ...) {
    Value *result = new_value(type);
    va_list arguments;
    va_start(arguments, format);
    write_line(result, format, &arguments);
    va_end(arguments);
    return result;
}

const Value *negation_of(const Value *condition) {
    if (is_constant(condition)) return constant(IR_CONDITION, !condition->bits);
    Value *negation = compute(IR_CONDITION, "xor $v, true", condition);
    negation->bound = opposite_of(condition->bound);
    return negation;
}
