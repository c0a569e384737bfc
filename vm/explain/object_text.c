/* Objects as short texts, read straight from their fields. An object may be one whose constructor
 * has not run yet. */
#include "vitro/explain/value_text.h"

#include "vitro/base/utf8.h"
#include "vitro/corelib/boxes.h"
#include "vitro/corelib/fields.h"
#include "vitro/corelib/strings.h"

#include <string.h>

#define STRING_BUILDER "java/lang/AbstractStringBuilder"

/* How many elements of arrays within an array are shown. */
enum { SHOWN_INNER_ELEMENTS = 3 };

static void append_class(Buffer *text, const Class *class) {
    if (class->component) {
        value_text_type(text, class->name->text);
        return;
    }
    const char *last_slash = strrchr(class->name->text, '/');
    const char *name = last_slash ? last_slash + 1 : class->name->text;
    /* A hidden class's name ends in a long number. */
    buffer_append(text, name, class->is_hidden ? strcspn(name, "+") : strlen(name));
}

static void append_quoted(Buffer *text, const uint8_t *characters, bool is_utf16, int32_t length) {
    const uint16_t *units = (const uint16_t *)characters;
    buffer_format(text, "\"");
    int32_t next = 0;
    for (; next < length && next < SHOWN_CHARACTERS; next++) {
        uint32_t unit = is_utf16 ? units[next] : characters[next];
        uint32_t joined =
            is_utf16 && next + 1 < length ? surrogates_join(unit, units[next + 1]) : 0;
        if (joined) next++;
        value_text_character(text, joined ? joined : unit, '"');
    }
    buffer_format(text, next < length ? "\"..." : "\"");
}

static void append_string(Buffer *text, const Object *string) {
    Bytes contents = string_contents(string);
    int32_t length = string_length(string);
    append_quoted(text, contents.data, contents.length > (size_t)length, length);
}

static void append_builder_contents(Buffer *text, const Object *builder) {
    const Array *bytes = (const Array *)GET_REFERENCE(builder, STRING_BUILDER, "value");
    if (!bytes) return;
    bool is_utf16 = NAMED_FIELD(int8_t, builder, STRING_BUILDER, "coder");
    int32_t count = NAMED_FIELD(int32_t, builder, STRING_BUILDER, "count");
    int32_t room = bytes->length >> is_utf16;
    buffer_format(text, "(");
    append_quoted(text, bytes->elements, is_utf16, count < room ? count : room);
    buffer_format(text, ")");
}

static void append_object(Buffer *text, const Object *object, int shown_elements);

static void append_array(Buffer *text, const Array *array, int shown_elements) {
    const Class *class = array->object.class;
    append_class(text, class_element(class));
    buffer_format(text, "[%d]", array->length);
    for (const Class *inner = class->component; inner->component; inner = inner->component) {
        buffer_format(text, "[]");
    }
    if (shown_elements == 0 || array->length == 0) return;
    size_t start = text->length;
    int32_t i = 0;
    for (; i < array->length && i < shown_elements; i++) {
        if (text->length - start > 2 * (size_t)SHOWN_CHARACTERS) break;
        buffer_format(text, i ? ", " : "{");
        size_t offset = offsetof(Array, elements) + (size_t)i * class->element_size;
        Slot element = object_read(&array->object, offset, class->element_type);
        if (class->element_type == TYPE_OBJECT) {
            bool is_outermost = shown_elements == SHOWN_ELEMENTS;
            append_object(text, element.as_object, is_outermost ? SHOWN_INNER_ELEMENTS : 0);
        } else {
            value_text_primitive(text, class->element_type, element);
        }
    }
    buffer_format(text, i < array->length ? ", ...}" : "}");
}

static bool append_enum_constant(Buffer *text, const Object *object) {
    const Class *class = object->class;
    if (class->depth < 2 || class->ancestors[1]->name != SYMBOL("java/lang/Enum")) return false;
    const Object *name = GET_REFERENCE(object, "java/lang/Enum", "name");
    if (!name || string_length(name) > SHOWN_CHARACTERS) return false;
    append_class(text, class->ancestors[2]);
    buffer_format(text, ".");
    string_append_modified_utf8(text, name);
    return true;
}

static void append_object(Buffer *text, const Object *object, int shown_elements) {
    Slot boxed;
    Type box_type = unbox_value(object, &boxed);
    if (!object) {
        buffer_format(text, "null");
    } else if (box_type != TYPE_VOID) {
        value_text_primitive(text, box_type, boxed);
    } else if (object->class->name == SYMBOL("java/lang/String")) {
        append_string(text, object);
    } else if (object->class->component) {
        append_array(text, (const Array *)object, shown_elements);
    } else if (object->class->is_mirror_class) {
        append_class(text, mirror_class(object));
        buffer_format(text, ".class");
    } else if (!append_enum_constant(text, object)) {
        append_class(text, object->class);
        buffer_format(text, "@%x", object_identity_hash(object));
        if (is_library_subtype(object->class, SYMBOL(STRING_BUILDER))) {
            append_builder_contents(text, object);
        }
    }
}

void value_text_object(Buffer *text, const Object *object) {
    append_object(text, object, SHOWN_ELEMENTS);
}
