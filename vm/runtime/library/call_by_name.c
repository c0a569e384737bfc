/* Calls of the class library's methods by name, with C arguments. */
#include <stdarg.h>

#include "vitro/base/world.h"
#include "vitro/heap/heap.h"
#include "vitro/runtime/call.h"
#include "vitro/runtime/library.h"
#include "vitro/runtime/loader.h"
#include "vitro/runtime/throw.h"
#include "vitro/thread/thread.h"

enum { MOST_SLOTS = 24 };

/* The references are kept in an array of their own, so that HOLD can update them while the class is
 * initialised. */
typedef struct Arguments {
    int count;
    Slot slots[MOST_SLOTS];
    Object *references[MOST_SLOTS];
} Arguments;

static void collect(Arguments *arguments, const char *descriptor, va_list values) {
    if (descriptor_argument_slots(descriptor) >= MOST_SLOTS) fatal("%s is too long", descriptor);
    for (const char *at = descriptor + 1; *at != ')'; at = descriptor_skip(at)) {
        Type type = type_of_descriptor(at);
        Slot *slot = &arguments->slots[arguments->count];
        switch (type) {
        case TYPE_OBJECT: arguments->references[arguments->count] = va_arg(values, Object *); break;
        case TYPE_LONG: *slot = long_value(va_arg(values, int64_t)); break;
        case TYPE_FLOAT: *slot = float_value((float)va_arg(values, double)); break;
        case TYPE_DOUBLE: *slot = double_value(va_arg(values, double)); break;
        default: *slot = int_value(va_arg(values, int32_t));
        }
        arguments->count += type_slots(type);
    }
}

/* va_start needs the caller's own last parameter, so this cannot be a function. */
#define COLLECT(arguments, descriptor)                                                             \
    do {                                                                                           \
        va_list values;                                                                            \
        va_start(values, descriptor);                                                              \
        collect(arguments, descriptor, values);                                                    \
        va_end(values);                                                                            \
    } while (0)

static const Slot *slots_of(Arguments *arguments) {
    for (int i = 0; i < arguments->count; i++) {
        if (arguments->references[i]) arguments->slots[i] = object_value(arguments->references[i]);
    }
    return arguments->slots;
}

static Method *method_named(const Class *class, const char *name, const char *descriptor) {
    Method *method = class_find_method(class, symbol_of(name), symbol_of(descriptor));
    if (!method) fatal("%s has no method %s%s", class->name->text, name, descriptor);
    return method;
}

static Class *initialized_boot_class(Thread *thread, const char *name) {
    Class *class = class_load(thread, loader_boot(), symbol_of(name));
    return class && class_initialize(thread, class) ? class : NULL;
}

Slot call_static(Thread *thread, const char *class_name, const char *name, const char *descriptor,
                 ...) {
    Arguments arguments = {0};
    COLLECT(&arguments, descriptor);
    HOLD_AS(held, arguments.references, (size_t)arguments.count);
    const Class *class = initialized_boot_class(thread, class_name);
    if (!class) return NO_VALUE;
    return call_method(thread, method_named(class, name, descriptor), slots_of(&arguments));
}

Slot call_selected(Thread *thread, Method *resolved, const Slot *arguments) {
    const Object *receiver = arguments[0].as_object;
    if (!receiver) {
        throw_null_pointer(thread);
        return NO_VALUE;
    }
    Method *selected = method_select(thread, receiver->class, resolved);
    return selected ? call_method(thread, selected, arguments) : NO_VALUE;
}

Slot call_virtual(Thread *thread, Object *receiver, const char *name, const char *descriptor, ...) {
    if (!receiver) {
        throw_null_pointer(thread);
        return NO_VALUE;
    }
    Arguments arguments = {.count = 1, .references = {receiver}};
    COLLECT(&arguments, descriptor);
    return call_selected(thread, method_named(receiver->class, name, descriptor),
                         slots_of(&arguments));
}

static void construct(Thread *thread, const char *descriptor, Arguments *arguments) {
    const Class *class = arguments->references[0]->class;
    call_method(thread, method_named(class, "<init>", descriptor), slots_of(arguments));
}

Object *call_new(Thread *thread, const char *class_name, const char *descriptor, ...) {
    Arguments arguments = {.count = 1};
    COLLECT(&arguments, descriptor);
    HOLD_AS(held, arguments.references, (size_t)arguments.count);
    Class *class = initialized_boot_class(thread, class_name);
    Object *object = class ? heap_new_object(thread, class) : NULL;
    if (!object) return NULL;
    arguments.references[0] = object;
    construct(thread, descriptor, &arguments);
    return thread->exception ? NULL : arguments.references[0];
}

void call_constructor(Thread *thread, Object *object, const char *descriptor, ...) {
    Arguments arguments = {.count = 1, .references = {object}};
    COLLECT(&arguments, descriptor);
    construct(thread, descriptor, &arguments);
}
