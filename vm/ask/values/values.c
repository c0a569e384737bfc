#include "values.h"

#include "../expression/sandbox.h"
#include "../location.h"
#include "../names.h"
#include "library.h"
#include "vitro/base/utf8.h"
#include "vitro/corelib/boxes.h"
#include "vitro/corelib/fields.h"
#include "vitro/corelib/strings.h"
#include "vitro/explain/value_text.h"
#include "vitro/jdk/outcomes.h"

#include <string.h>

enum { BRIEF_LENGTH = 200, BRIEF_LEVELS = 2, FULL_LENGTH = 4000, FULL_LEVELS = 4 };

typedef struct Writer {
    Buffer *text;
    size_t end; /* once the text is this long, the rest is left out */
    int levels; /* how many more objects may be opened, one inside the other */
    int depth;  /* how many are open */
    const Object *open[FULL_LEVELS];
} Writer;

Slot read_named_field(const Object *object, const Symbol *name) {
    /* A subclass of the program's may have a field of the same name. */
    const Class *class = object ? object->class : NULL;
    while (class && !is_reserved_name(class->name->text))
        class = class->super;
    const Field *field = class ? class_find_field(class, name, NULL) : NULL;
    if (!field || (field->access & ACCESS_STATIC)) return NO_VALUE;
    return object_read(object, field->offset, field->type);
}

static void append_class(Buffer *text, const Class *class) {
    if (class->component) {
        value_text_type(text, class->name->text);
        return;
    }
    const char *name = simple_name(class->name);
    buffer_append(text, name, strcspn(name, "+"));
}

void append_identity(Buffer *text, const Object *object) {
    append_class(text, object->class);
    buffer_format(text, "@%x", object_identity_hash(object));
}

static bool is_full(const Writer *writer) {
    return writer->text->length >= writer->end;
}

static void append_string(Writer *writer, const Object *string, char quote) {
    int32_t length = string_length(string);
    int32_t next = 0;
    if (quote) buffer_append(writer->text, &quote, 1);
    for (; next < length && !is_full(writer); next++) {
        uint32_t unit = string_char_at(string, next);
        bool may_pair = is_surrogate(unit) && next + 1 < length;
        uint32_t joined = may_pair ? surrogates_join(unit, string_char_at(string, next + 1)) : 0;
        next += joined != 0;
        value_text_character(writer->text, joined ? joined : unit, quote);
    }
    if (quote) buffer_append(writer->text, &quote, 1);
    if (next < length) buffer_format(writer->text, "...");
}

static void append_any(Writer *writer, Type type, Slot value);

static void append_object(Writer *writer, const Object *object) {
    append_any(writer, TYPE_OBJECT, object_value((Object *)object));
}

/* Writes what precedes an element or a field. False if there is no room for it. */
static bool begin_item(Writer *writer, size_t index) {
    if (index > 0) buffer_append(writer->text, ", ", 2);
    if (!is_full(writer) && writer->levels >= 0) return true;
    buffer_format(writer->text, "...");
    return false;
}

static void append_array(Writer *writer, const Object *array) {
    Type type = array->class->element_type;
    buffer_format(writer->text, "[");
    for (int32_t i = 0; i < ((const Array *)array)->length && begin_item(writer, i); i++)
        append_any(writer, type, object_read(array, element_offset(array, i), type));
    buffer_format(writer->text, "]");
}

typedef struct ElementWriter {
    Elements elements;
    Writer *writer;
    size_t count;
} ElementWriter;

static bool add_element(Elements *elements, const Object *key, const Object *value) {
    ElementWriter *list = (ElementWriter *)elements;
    if (list->count == 0) buffer_format(list->writer->text, elements->is_map ? "{" : "[");
    if (!begin_item(list->writer, list->count++)) return false;
    append_object(list->writer, key);
    if (!elements->is_map) return true;
    buffer_format(list->writer->text, "=");
    append_object(list->writer, value);
    return true;
}

static bool append_collection(Writer *writer, const Object *object) {
    ElementWriter list = {.elements.add = add_element, .writer = writer};
    if (!visit_elements(object, &list.elements)) return false;
    const char *brackets = list.elements.is_map ? "{}" : "[]";
    buffer_format(writer->text, "%s", brackets + (list.count > 0));
    return true;
}

static bool is_of_jdk(const Class *class) {
    return class->is_hidden || !class->file || class->file->is_from_image;
}

static void append_fields(Writer *writer, const Object *object) {
    const Class *class = object->class;
    size_t count = 0;
    append_class(writer->text, class);
    buffer_format(writer->text, "{");
    for (uint32_t depth = 1; depth <= class->depth; depth++) {
        const Class *owner = class->ancestors[depth];
        for (int i = 0; i < owner->field_count && !is_of_jdk(owner); i++) {
            const Field *field = &owner->fields[i];
            if (field->access & (ACCESS_STATIC | ACCESS_SYNTHETIC)) continue;
            if (!begin_item(writer, count++)) {
                buffer_format(writer->text, "}");
                return;
            }
            buffer_format(writer->text, "%s=", field->name->text);
            append_any(writer, field->type, object_read(object, field->offset, field->type));
        }
    }
    buffer_format(writer->text, "}");
}

/* For dates, paths and their like. */
static bool append_own_text(Writer *writer, const Object *object) {
    const Method *method =
        class_find_method(object->class, SYMBOL("toString"), SYMBOL("()Ljava/lang/String;"));
    if (!method || !method->owner->super) return false;
    Sandbox sandbox = sandbox_begin();
    Cell result;
    bool has_text =
        sandbox_call(method, &(Cell){.slot = object_value((Object *)object)}, &result) &&
        result.slot.as_object;
    bool is_text = is_library_subtype(object->class, SYMBOL("java/lang/CharSequence"));
    if (has_text) append_string(writer, result.slot.as_object, is_text ? '"' : '\0');
    sandbox_end(sandbox);
    return has_text;
}

static void append_exception(Writer *writer, const Object *exception) {
    Buffer message = {.outside = true};
    exception_append_message(&message, exception);
    append_class(writer->text, exception->class);
    if (message.length) buffer_format(writer->text, ": ");
    Bytes rest = buffer_bytes(&message);
    while (rest.length > 0 && !is_full(writer))
        value_text_character(writer->text, utf8_take(&rest), '\0');
    if (rest.length > 0) buffer_format(writer->text, "...");
    buffer_clear(&message);
}

static bool append_holder(Writer *writer, const Object *object) {
    const Symbol *name = object->class->name;
    const Object *value = NULL;
    if (name == SYMBOL("java/util/concurrent/atomic/AtomicReference")) {
        append_object(writer, REFERENCE_OF(object, "value"));
    } else if (name != SYMBOL("java/util/Optional")) {
        return false;
    } else if ((value = REFERENCE_OF(object, "value"))) {
        buffer_format(writer->text, "Optional[");
        append_object(writer, value);
        buffer_format(writer->text, "]");
    } else {
        buffer_format(writer->text, "Optional.empty");
    }
    return true;
}

static void append_contents(Writer *writer, const Object *object) {
    if (object->class->component) {
        append_array(writer, object);
    } else if (append_collection(writer, object) || append_holder(writer, object)) {
        return;
    } else if (!is_of_jdk(object->class) && writer->levels >= 0) {
        append_fields(writer, object);
    } else if (!is_of_jdk(object->class) || !append_own_text(writer, object)) {
        append_identity(writer->text, object);
    }
}

static bool is_open(const Writer *writer, const Object *object) {
    for (int i = 0; i < writer->depth && i < FULL_LEVELS; i++) {
        if (writer->open[i] == object) return true;
    }
    return writer->depth > FULL_LEVELS;
}

static bool is_written_by_explain(const Object *object) {
    Slot unboxed;
    return !object || unbox_value(object, &unboxed) != TYPE_VOID ||
           object->class->is_mirror_class ||
           (object->class->depth > 1 &&
            object->class->ancestors[1]->name == SYMBOL("java/lang/Enum"));
}

static void append_any(Writer *writer, Type type, Slot value) {
    const Object *object = value.as_object;
    if (type != TYPE_OBJECT) {
        value_text_primitive(writer->text, type, value);
    } else if (is_written_by_explain(object)) {
        value_text_object(writer->text, object);
    } else if (object->class->name == SYMBOL("java/lang/String")) {
        append_string(writer, object, '"');
    } else if (is_library_subtype(object->class, SYMBOL("java/lang/Throwable"))) {
        append_exception(writer, object);
    } else if (is_open(writer, object)) {
        append_identity(writer->text, object);
    } else if (!append_big_number(writer->text, object)) {
        if (writer->depth < FULL_LEVELS) writer->open[writer->depth] = object;
        writer->depth++;
        writer->levels--;
        append_contents(writer, object);
        writer->levels++;
        writer->depth--;
    }
}

void append_value(Buffer *text, Type type, Slot value, Detail detail) {
    bool is_brief = detail == DETAIL_BRIEF;
    Writer writer = {text, text->length + (is_brief ? BRIEF_LENGTH : FULL_LENGTH),
                     .levels = is_brief ? BRIEF_LEVELS : FULL_LEVELS};
    append_any(&writer, type, value);
}

Type type_of_slot(SlotKind kind, const char *descriptor) {
    static const Type types[] = {[KIND_NONE] = TYPE_VOID,          [KIND_INT] = TYPE_INT,
                                 [KIND_FLOAT] = TYPE_FLOAT,        [KIND_LONG] = TYPE_LONG,
                                 [KIND_DOUBLE] = TYPE_DOUBLE,      [KIND_REFERENCE] = TYPE_OBJECT,
                                 [KIND_RETURN_ADDRESS] = TYPE_VOID};
    Type declared = descriptor ? type_of_descriptor(descriptor) : TYPE_VOID;
    return kind == KIND_INT && slot_kind_of(declared) == KIND_INT ? declared : types[kind];
}
