#include "watching.h"

#include "../support.h"
#include "vitro/corelib/strings.h"

static const Field *instance_field(const Object *object, const char *name, Type type) {
    const Field *field = object ? class_find_field(object->class, symbol_of(name), NULL) : NULL;
    return field && field->type == type && !(field->access & ACCESS_STATIC) ? field : NULL;
}

const Object *reference_field(const Object *object, const char *name) {
    const Field *field = instance_field(object, name, TYPE_OBJECT);
    return field ? OBJECT_FIELD(Object *, object, field->offset) : NULL;
}

int32_t int_field(const Object *object, const char *name) {
    const Field *field = instance_field(object, name, TYPE_INT);
    return field ? OBJECT_FIELD(int32_t, object, field->offset) : 0;
}

static const Object *string_field(const Object *object, const char *name) {
    const Object *value = reference_field(object, name);
    return value && value->class->name == SYMBOL("java/lang/String") ? value : NULL;
}

bool append_text_field(Buffer *text, const Object *object, const char *name) {
    const Object *string = string_field(object, name);
    buffer_append(text, "", 0);
    if (string) string_append_modified_utf8(text, string);
    return string != NULL;
}

bool field_is_constant(const Object *object, const char *name, const char *constant) {
    const Object *constant_name = string_field(reference_field(object, name), "name");
    return constant_name && string_to_symbol(constant_name) == symbol_of(constant);
}
