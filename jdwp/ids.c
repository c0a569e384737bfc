#include "ids.h"

#include "thread_ids.h"

/* An object's id is its allocation number. Classes' ids lie above all of those, so an id of the
 * wrong kind can be detected. */
static const uint64_t CLASS_ID_BASE = UINT64_C(1) << 56;

TypeTag class_tag(const ClassRecord *class) {
    if (class->component) return TAG_ARRAY;
    return class->file && (class->file->access & ACCESS_INTERFACE) ? TAG_INTERFACE : TAG_CLASS;
}

Object *read_object_or_null(Reader *in) {
    uint64_t id = id_from_wire(read_u64(in));
    if (id == 0) return NULL;
    /* Some debuggers use a class's id for its class object, as HotSpot lets them. */
    const ClassRecord *class = debug_class(id - CLASS_ID_BASE);
    Object *object = class ? debug_class_object(class) : debug_find_object(id);
    if (!object) reader_fail(in, ERROR_INVALID_OBJECT);
    if (object && class) debug_share_object(object);
    return object;
}

Object *read_object(Reader *in) {
    Object *object = read_object_or_null(in);
    if (!object) reader_fail(in, ERROR_INVALID_OBJECT);
    return object;
}

static DebugError error_for_kind(ObjectKind kind) {
    switch (kind) {
    case OBJECT_ARRAY: return ERROR_INVALID_ARRAY;
    case OBJECT_STRING: return ERROR_INVALID_STRING;
    case OBJECT_THREAD: return ERROR_INVALID_THREAD;
    case OBJECT_THREAD_GROUP: return ERROR_INVALID_THREAD_GROUP;
    case OBJECT_CLASS_LOADER: return ERROR_INVALID_CLASS_LOADER;
    case OBJECT_CLASS: return ERROR_INVALID_CLASS;
    default: return ERROR_INVALID_OBJECT;
    }
}

Object *read_object_of_kind(Reader *in, ObjectKind kind) {
    Object *object = read_object_or_null(in);
    if (object && debug_object_kind(object) == kind) return object;
    bool is_null_value = !object && (kind == OBJECT_ARRAY || kind == OBJECT_STRING);
    reader_fail(in, is_null_value ? ERROR_INVALID_OBJECT : error_for_kind(kind));
    return NULL;
}

Thread *read_live_thread(Reader *in) {
    Object *object = read_object_of_kind(in, OBJECT_THREAD);
    Thread *thread = object ? debug_thread(object) : NULL;
    if (!thread) reader_fail(in, ERROR_INVALID_THREAD);
    return thread;
}

const ClassRecord *read_class_or_null(Reader *in) {
    uint64_t id = id_from_wire(read_u64(in));
    if (id == 0) return NULL;
    const ClassRecord *class = debug_class(id - CLASS_ID_BASE);
    if (class) return class;
    Object *object = debug_find_object(id);
    if (object && debug_object_kind(object) == OBJECT_CLASS) return debug_reflected_class(object);
    reader_fail(in, object ? ERROR_INVALID_CLASS : ERROR_INVALID_OBJECT);
    return NULL;
}

const ClassRecord *read_class(Reader *in) {
    const ClassRecord *class = read_class_or_null(in);
    if (!class) reader_fail(in, ERROR_INVALID_CLASS);
    return class;
}

const ClassRecord *read_class_tagged(Reader *in, TypeTag tag) {
    const ClassRecord *class = read_class(in);
    if (class && class_tag(class) != tag) reader_fail(in, ERROR_INVALID_CLASS);
    return class;
}

DebugMethod read_method(Reader *in, const ClassRecord *class) {
    DebugMethod method = debug_method(class, read_u64(in));
    if (!method.owner) reader_fail(in, ERROR_INVALID_METHODID);
    return method;
}

DebugField read_field(Reader *in, const ClassRecord *class) {
    DebugField field = debug_field(class, read_u64(in));
    if (!field.owner) reader_fail(in, ERROR_INVALID_FIELDID);
    return field;
}

Location read_location(Reader *in) {
    read_u8(in); /* the type tag, which the class already implies */
    DebugMethod method = read_method(in, read_class(in));
    int64_t index = (int64_t)read_u64(in);
    if (!in->error && (index < 0 || index >= method.info->code_length)) {
        reader_fail(in, ERROR_INVALID_LOCATION);
    }
    return (Location){method, (int)index};
}

Type read_tag(Reader *in) {
    uint8_t tag = read_u8(in);
    switch (tag) {
    case TYPE_BOOLEAN:
    case TYPE_BYTE:
    case TYPE_CHAR:
    case TYPE_SHORT:
    case TYPE_INT:
    case TYPE_LONG:
    case TYPE_FLOAT:
    case TYPE_DOUBLE:
    case TYPE_VOID: return (Type)tag;
    case OBJECT_PLAIN:
    case OBJECT_ARRAY:
    case OBJECT_STRING:
    case OBJECT_THREAD:
    case OBJECT_THREAD_GROUP:
    case OBJECT_CLASS_LOADER:
    case OBJECT_CLASS: return TYPE_OBJECT;
    default: reader_fail(in, ERROR_INVALID_TAG); return TYPE_VOID;
    }
}

static uint64_t read_bits(Reader *in, Type type) {
    if (type == TYPE_VOID) return 0;
    if (type == TYPE_OBJECT) return debug_object_id(read_object_or_null(in));
    uint64_t bits = read_unsigned(in, type_size(type));
    switch (type) {
    case TYPE_BOOLEAN: return bits != 0;
    case TYPE_BYTE: return int_value((int8_t)bits).bits;
    case TYPE_SHORT: return int_value((int16_t)bits).bits;
    default: return bits;
    }
}

PlainValue read_untagged_value(Reader *in, Type type) {
    return (PlainValue){.type = type, .bits = read_bits(in, type)};
}

PlainValue read_value(Reader *in) {
    return read_untagged_value(in, read_tag(in));
}

void write_object(Writer *out, Object *object) {
    write_u64(out, id_to_wire(debug_share_object(object)));
}

void write_tagged_object(Writer *out, Object *object) {
    write_u8(out, object ? debug_object_kind(object) : OBJECT_PLAIN);
    write_object(out, object);
}

void write_thread(Writer *out, const Thread *thread) {
    write_object(out, debug_thread_object(thread));
}

void write_objects(Writer *out, const List *objects, void (*write)(Writer *out, Object *object)) {
    write_i32(out, (int32_t)objects->count);
    for (uint32_t i = 0; i < objects->count; i++) {
        write(out, objects->items[i]);
    }
}

void write_java_string(Writer *out, const Object *string) {
    size_t place = reserve_i32(out);
    size_t start = out->length;
    if (string) debug_append_string(out, string, packet_uses_modified_utf8());
    patch_i32(out, place, (int32_t)(out->length - start));
}

void write_class(Writer *out, const ClassRecord *class) {
    write_u64(out, class ? CLASS_ID_BASE + class->number : 0);
}

void write_tagged_class(Writer *out, const ClassRecord *class) {
    write_u8(out, class ? class_tag(class) : TAG_CLASS);
    write_class(out, class);
}

void write_tagged_classes(Writer *out, const List *classes) {
    write_i32(out, (int32_t)classes->count);
    for (uint32_t i = 0; i < classes->count; i++) {
        write_tagged_class(out, classes->items[i]);
    }
}

void write_signature(Writer *out, const ClassRecord *class) {
    SCOPED_BUFFER(signature);
    debug_append_signature(&signature, class);
    write_text(out, signature.data, signature.length);
}

void write_generic_signature(Writer *out, const ClassFile *file, Attributes attributes) {
    Bytes attribute = attribute_find(file, attributes, "Signature");
    int index = attribute.length == sizeof(uint16_t) ? read_u16_at(attribute.data) : 0;
    bool is_usable = constant_tag(file, index) == CONSTANT_UTF8;
    write_symbol(out, is_usable ? constant_symbol(file, index) : NULL);
}

void write_class_generic_signature(Writer *out, const ClassRecord *class) {
    if (class->file) {
        write_generic_signature(out, class->file, class->file->attributes);
    } else {
        write_string(out, "");
    }
}

void write_location(Writer *out, Location location) {
    write_tagged_class(out, location.method.owner);
    write_u64(out, location.method.number);
    write_u64(out, (uint64_t)(int64_t)location.index);
}

void write_untagged_value(Writer *out, Value value) {
    if (value.type == TYPE_OBJECT) {
        write_object(out, value.slot.as_object);
    } else if (value.type != TYPE_VOID) {
        write_unsigned(out, value.slot.bits, type_size(value.type));
    }
}

void write_value(Writer *out, Value value) {
    if (value.type == TYPE_OBJECT) {
        write_tagged_object(out, value.slot.as_object);
        return;
    }
    write_u8(out, value.type);
    write_untagged_value(out, value);
}
