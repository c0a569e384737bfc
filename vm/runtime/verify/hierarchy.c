/* Which reference types fit which. A program can see which classes get loaded for this, by a
 * missing one's NoClassDefFoundError, so each is loaded only where HotSpot loads it. */
#include "verifier.h"

#define OBJECT VALUE_CLASS("java/lang/Object")

Class *verifier_load(Verifier *verifier, const Symbol *name) {
    const Subject *subject = verifier->subject;
    if (verifier->flow.fault) return NULL;
    if (name == subject->class->name) return subject->class;
    Class *class = subject->load(subject, name);
    if (!class) flow_fail(&verifier->flow, FAULT_THROWN, 0);
    return class;
}

/* VALUE_TOP unless it is an array of references. */
static ValueType reference_component(ValueType array) {
    if (!value_is_array(array)) return VALUE_TOP;
    const char *component = value_name(array)->text + 1;
    return type_of_descriptor(component) == TYPE_OBJECT ? value_of_descriptor(component)
                                                        : VALUE_TOP;
}

bool verifier_is_assignable(Flow *flow, ValueType actual, ValueType wanted) {
    if (wanted == OBJECT) return true;
    if (value_is_array(wanted)) {
        ValueType from = reference_component(actual);
        ValueType to = reference_component(wanted);
        return from != VALUE_TOP && to != VALUE_TOP && verifier_is_assignable(flow, from, to);
    }
    if (actual == wanted) return true;
    /* The old verifier lets an array pass for any interface. */
    bool is_lenient = verifier_of(flow)->infers;
    if (value_is_array(actual) && !is_lenient) {
        return wanted == VALUE_CLASS("java/lang/Cloneable") ||
               wanted == VALUE_CLASS("java/io/Serializable");
    }
    /* Whether an object implements an interface is checked when the call is made. */
    const Class *target = verifier_load(verifier_of(flow), value_name(wanted));
    if (!target || class_is_interface(target)) return target != NULL;
    if (value_is_array(actual)) return false;
    const Class *source = verifier_load(verifier_of(flow), value_name(actual));
    return source && class_extends(source, target);
}

static ValueType join_classes(Verifier *verifier, ValueType first, ValueType second) {
    const Class *one = verifier_load(verifier, value_name(first));
    if (!one || class_is_interface(one)) return OBJECT;
    const Class *other = verifier_load(verifier, value_name(second));
    if (!other) return OBJECT;
    while (!class_extends(other, one))
        one = one->super;
    /* Types are names, so the superclass serves only if this loader knows it by its name. */
    return verifier_load(verifier, one->name) == one ? value_named(one->name) : OBJECT;
}

/* An array beside something else stays Cloneable or Serializable if that is what the other is. */
static ValueType join_with_array(Flow *flow, ValueType array, ValueType other) {
    return !value_is_array(other) && verifier_is_assignable(flow, array, other) ? other : OBJECT;
}

ValueType verifier_join(Flow *flow, ValueType first, ValueType second) {
    if (first == OBJECT || second == OBJECT) return OBJECT;
    if (value_is_array(first) && value_is_array(second)) {
        ValueType one = reference_component(first);
        ValueType other = reference_component(second);
        if (one == VALUE_TOP || other == VALUE_TOP) return OBJECT;
        return value_array_of(verifier_join(flow, one, other));
    }
    if (value_is_array(first)) return join_with_array(flow, first, second);
    if (value_is_array(second)) return join_with_array(flow, second, first);
    return join_classes(verifier_of(flow), first, second);
}
