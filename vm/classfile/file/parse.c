/* Builds a ClassFile from bytes that are well formed: the JDK's own, or those that passed the
 * format check. This is on the start-up path, so it only finds where things are. */
#include "layout.h"
#include "vitro/base/table.h"
#include "vitro/base/world.h"

typedef struct Parser {
    ClassFile *file;
    const uint8_t *at;
} Parser;

static uint16_t take_u16(Parser *parser) {
    parser->at += 2;
    return read_u16_at(parser->at - 2);
}

static const Symbol *take_symbol(Parser *parser) {
    return constant_symbol(parser->file, take_u16(parser));
}

static Attributes take_attributes(Parser *parser) {
    uint16_t count = take_u16(parser);
    Attributes attributes = {parser->at, count};
    for (int i = 0; i < count; i++)
        attribute_next(&parser->at);
    return attributes;
}

/* With the tag. */
static size_t constant_size(const uint8_t *entry) {
    return 1 +
           (*entry == CONSTANT_UTF8 ? 2U + read_u16_at(entry + 1) : constant_fixed_size(*entry));
}

static void parse_constants(Parser *parser) {
    ClassFile *file = parser->file;
    int count = take_u16(parser);
    uint32_t *offsets = store_allocate(count * sizeof *offsets);
    const uint8_t *at = parser->at;
    for (int index = 1; index < count; index++) {
        offsets[index] = (uint32_t)(at - file->bytes.data);
        if (*at == CONSTANT_LONG || *at == CONSTANT_DOUBLE) index++;
        at += constant_size(at);
    }
    file->constant_count = count;
    file->constant_offsets = offsets;
    file->constant_pool = (Bytes){parser->at, at - parser->at};
    file->symbols = store_allocate(count * sizeof(const Symbol *));
    parser->at = at;
}

static void parse_supertypes(Parser *parser) {
    ClassFile *file = parser->file;
    uint16_t super_index = take_u16(parser);
    if (super_index) file->super_name = constant_symbol(file, super_index);
    file->interface_count = take_u16(parser);
    file->interface_names = store_allocate(file->interface_count * sizeof(const Symbol *));
    for (int i = 0; i < file->interface_count; i++)
        file->interface_names[i] = take_symbol(parser);
}

static void parse_field(Parser *parser, FieldInfo *field) {
    field->access = field_access_of(take_u16(parser));
    field->name = take_symbol(parser);
    field->descriptor = take_symbol(parser);
    field->attributes = take_attributes(parser);
    if (!(field->access & ACCESS_STATIC)) return;
    Bytes value = attribute_find(parser->file, field->attributes, "ConstantValue");
    if (value.data) field->constant_value = read_u16_at(value.data);
}

static void parse_handlers(Parser *parser, MethodInfo *method) {
    method->handler_count = take_u16(parser);
    if (method->handler_count == 0) return;
    ExceptionHandler *handlers = store_allocate(method->handler_count * sizeof *handlers);
    for (int i = 0; i < method->handler_count; i++) {
        handlers[i].start = take_u16(parser);
        handlers[i].end = take_u16(parser);
        handlers[i].target = take_u16(parser);
        handlers[i].catch_type = take_u16(parser);
    }
    method->handlers = handlers;
}

static void parse_code(Parser *parser, MethodInfo *method) {
    method->max_stack = take_u16(parser);
    method->max_locals = take_u16(parser);
    method->code_length = read_u32_at(parser->at);
    method->code = parser->at + sizeof(uint32_t);
    parser->at = method->code + method->code_length;
    parse_handlers(parser, method);
    method->code_attributes.count = take_u16(parser);
    method->code_attributes.first = parser->at;
}

static void parse_method(Parser *parser, MethodInfo *method) {
    ClassFile *file = parser->file;
    uint16_t flags = take_u16(parser);
    method->file = file;
    method->name = take_symbol(parser);
    method->descriptor = take_symbol(parser);
    method->access =
        method_access_of(flags, method->name == SYMBOL("<clinit>"), file->major_version);
    method->argument_slots = descriptor_argument_slots(method->descriptor->text);
    if (!(method->access & ACCESS_STATIC)) method->argument_slots++;
    method->result = type_of_descriptor(descriptor_result(method->descriptor->text));
    method->attributes = take_attributes(parser);
    Bytes code = attribute_find(file, method->attributes, "Code");
    if (code.data) parse_code(&(Parser){file, code.data}, method);
}

static ClassFile *parse(Bytes bytes) {
    ClassFile *file = store_allocate(sizeof *file);
    Parser parser = {file, bytes.data + sizeof(uint32_t)};
    file->bytes = bytes;
    file->minor_version = take_u16(&parser);
    file->major_version = take_u16(&parser);
    parse_constants(&parser);
    file->access = class_access_of(take_u16(&parser), file->major_version);
    file->this_index = take_u16(&parser);
    file->name = constant_symbol(file, file->this_index);
    parse_supertypes(&parser);

    file->field_count = take_u16(&parser);
    file->fields = store_allocate(file->field_count * sizeof(FieldInfo));
    for (int i = 0; i < file->field_count; i++)
        parse_field(&parser, &file->fields[i]);

    file->method_count = take_u16(&parser);
    file->methods = store_allocate(file->method_count * sizeof(MethodInfo));
    for (int i = 0; i < file->method_count; i++)
        parse_method(&parser, &file->methods[i]);

    file->attributes = take_attributes(&parser);
    return file;
}

static uint64_t hash_words(Bytes bytes) {
    uint64_t hash = bytes.length;
    for (size_t at = 0; at < bytes.length; at += sizeof hash) {
        uint64_t word = 0;
        if (LIKELY(bytes.length - at >= sizeof word)) {
            memcpy(&word, bytes.data + at, sizeof word);
        } else {
            memcpy(&word, bytes.data + at, bytes.length - at);
        }
        hash = (hash ^ word) * HASH_MULTIPLIER;
        hash ^= hash >> 32;
    }
    return hash;
}

/* The store only grows, so bytes that are defined again, by another loader, after a failure or in a
 * replay, share the first copy. */
static const ClassFile *parse_copy(Bytes bytes) {
    static Table copies = {.outside = true};
    uint64_t key = hash_words(bytes);
    ClassFile *file = table_get(&copies, key);
    if (file && file->bytes.length == bytes.length &&
        memcmp(file->bytes.data, bytes.data, bytes.length) == 0) {
        return file;
    }
    uint8_t *copy = store_allocate(bytes.length);
    memcpy(copy, bytes.data, bytes.length);
    file = parse((Bytes){copy, bytes.length});
    table_put(&copies, key, file);
    return file;
}

const ClassFile *classfile_parse(Bytes bytes, const char *expected_name, int flags,
                                 ClassProblem *problem) {
    if (!(flags & PARSE_TRUSTED) && !format_check(bytes, expected_name, flags, problem))
        return NULL;
    if (!(flags & PARSE_IN_PLACE)) return parse_copy(bytes);
    ClassFile *file = parse(bytes);
    file->is_from_image = true;
    return file;
}
