/* Converts between value types and descriptors. */
#include "vitro/classfile/flow_value.h"

#include "vitro/base/table.h"

ValueType value_of_descriptor(const char *descriptor) {
    if (type_of_descriptor(descriptor) != TYPE_OBJECT) return value_of_letter(descriptor[0]);
    size_t length = descriptor_skip(descriptor) - descriptor;
    if (descriptor[0] == '[') return value_named(symbol_intern(descriptor, length));
    return value_named(symbol_intern(descriptor + 1, length - 2));
}

static const Symbol *reference_descriptor(const char *prefix, ValueType type) {
    Buffer text = {.outside = true};
    const char *name = value_name(type) ? value_name(type)->text : "java/lang/Object";
    buffer_format(&text, value_is_array(type) ? "%s%s" : "%sL%s;", prefix, name);
    const Symbol *symbol = symbol_intern(text.data, text.length);
    buffer_clear(&text);
    return symbol;
}

ValueType value_array_of(ValueType component) {
    return value_named(reference_descriptor("[", component));
}

const Symbol *value_descriptor(ValueType type) {
    switch (value_tag(type)) {
    case VALUE_INT: return SYMBOL("I");
    case VALUE_FLOAT: return SYMBOL("F");
    case VALUE_LONG: return SYMBOL("J");
    case VALUE_DOUBLE: return SYMBOL("D");
    default: return reference_descriptor("", type);
    }
}
