/* The native methods that method handles and reflection ask about classes. Where the class is
 * known, so is the answer. */
#include "builder.h"

#include "vitro/corelib/fields.h"

#define CLASS "java/lang/Class"

static bool can_be_allocated(const Class *class) {
    return class && class->state == CLASS_INITIALIZED && class->file && !class->is_mirror_class &&
           !(class->access & (ACCESS_ABSTRACT | ACCESS_INTERFACE));
}

static const Value *answer_about(const Class *class, const Symbol *question) {
    if (question == SYMBOL("isInstance")) return instance_test(argument(1), class, false);
    if (question == SYMBOL("isPrimitive")) return constant(IR_INT, class->type != TYPE_OBJECT);
    if (question == SYMBOL("isArray")) return constant(IR_INT, class->component != NULL);
    const Class *other = question == SYMBOL("isAssignableFrom") ? certain_class(argument(1)) : NULL;
    return other ? constant(IR_INT, class_is_subtype(other, class)) : NULL;
}

/* The builtin passes over the frames of reflection and of method handles, which are all of the boot
 * loader's or generated. */
static const Value *caller_class(void) {
    const Scope *caller = builder.scope->caller;
    if (!caller || caller->method->is_hidden || caller->method->owner->skips_access_checks ||
        strstr(caller->method->owner->name->text, "/reflect/")) {
        return NULL;
    }
    return load_mirror(address_constant(caller->method->owner));
}

/* NULL, with nothing emitted, if it is not known. */
static const Value *answer_of(const Method *callee) {
    if (callee->owner->name == SYMBOL(CLASS) && !method_is_static(callee)) {
        const Class *class = certain_class(argument(0));
        return class ? answer_about(class, callee->name) : NULL;
    }
    if (is_library_method(callee, SYMBOL("jdk/internal/misc/Unsafe"), SYMBOL("allocateInstance"))) {
        Class *class = certain_class(argument(1));
        return can_be_allocated(class) ? allocate(class, constant(IR_LONG, class->instance_size))
                                       : NULL;
    }
    bool asks_for_caller = is_library_method(callee, SYMBOL("jdk/internal/reflect/Reflection"),
                                             SYMBOL("getCallerClass"));
    return asks_for_caller ? caller_class() : NULL;
}

bool build_class_query(const Method *callee) {
    const Value *answer = answer_of(callee);
    if (!answer) return false;
    spend_tick();
    finish_call(answer);
    return true;
}
