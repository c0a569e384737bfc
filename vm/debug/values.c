/* The interpreter trusts the verifier's types, so a value from a debugger is checked against the
 * type of the place where it is to go. No class is loaded for that. */
#include <string.h>

#include "internal.h"
#include "vitro/base/object.h"

static bool is_assignable(const Class *class, const Loader *loader, const char *descriptor) {
    if (descriptor[0] == '[') {
        return class->component && is_assignable(class->component, loader, descriptor + 1);
    }
    if (descriptor[0] != TYPE_OBJECT) return class->type == (Type)descriptor[0];
    if (class->type != TYPE_OBJECT) return false;
    const char *name = descriptor + 1;
    size_t length = strcspn(name, ";");
    const Class *target = class_find_loaded(loader, symbol_intern(name, length));
    return target ? class_is_subtype(class, target) : has_supertype_named(class, name, length);
}

size_t change_value_count(const Change *change) {
    return change->data.length / sizeof(PlainValue);
}

static PlainValue plain_value(const Change *change, size_t position) {
    PlainValue plain;
    memcpy(&plain, change->data.data + position * sizeof plain, sizeof plain);
    return plain;
}

Type change_value_type(const Change *change, size_t position) {
    if (position >= change_value_count(change)) return TYPE_VOID;
    return (Type)plain_value(change, position).type;
}

DebugError change_value(const Change *change, size_t position, const Class *user,
                        const char *descriptor, Slot *value) {
    if (position >= change_value_count(change)) return ERROR_ILLEGAL_ARGUMENT;
    PlainValue plain = plain_value(change, position);
    if (plain.type != type_of_descriptor(descriptor)) return ERROR_TYPE_MISMATCH;
    value->bits = plain.bits;
    if (plain.type != TYPE_OBJECT || plain.bits == 0) return ERROR_NONE;
    Object *object = debug_find_object(plain.bits);
    if (!object) return ERROR_INVALID_OBJECT;
    *value = object_value(object);
    return is_assignable(object->class, user->loader, descriptor) ? ERROR_NONE
                                                                  : ERROR_TYPE_MISMATCH;
}
