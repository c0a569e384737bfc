/* What -ea and -da say. Class asks the VM until a loader's assertion status is changed; then the
 * loader takes over, from a copy of the rules. */
#include <string.h>

#include "classes.h"
#include "vitro/corelib/strings.h"
#include "vitro/heap/handle.h"
#include "vitro/jdk/builtins.h"
#include "vitro/options/options.h"

#define DIRECTIVES "java/lang/AssertionStatusDirectives"

/* The longer the name that a rule matches by, the more it counts; 0 if it does not match. */
static size_t specificity(const AssertionRule *rule, const char *class_name) {
    size_t length = strlen(rule->name);
    if (!rule->is_package) return strcmp(rule->name, class_name) == 0 ? length + 1 : 0;
    if (length == 0) return strchr(class_name, '.') ? 0 : 1;
    return strncmp(rule->name, class_name, length) == 0 && class_name[length] == '.' ? length : 0;
}

BUILTIN(desired_assertion_status) {
    const Class *class = this_class(arguments);
    if (!class->file) return int_value(false);
    bool enabled =
        class->loader == loader_boot() ? options.system_assertions : options.user_assertions;
    size_t best = 1;
    for (uint32_t i = 0; i < options.assertion_rules.count; i++) {
        const AssertionRule *rule = options.assertion_rules.items[i];
        size_t match = specificity(rule, class_external_name(class));
        if (match < best) continue;
        best = match;
        enabled = rule->enabled;
    }
    return int_value(enabled);
}

static int32_t count_rules(bool is_package) {
    int32_t count = 0;
    for (uint32_t i = 0; i < options.assertion_rules.count; i++) {
        count +=
            ((const AssertionRule *)options.assertion_rules.items[i])->is_package == is_package;
    }
    return count;
}

/* Fills one of the directives' two pairs of arrays. */
static bool copy_rules(Thread *thread, Object *directives, bool is_package, const char *names_field,
                       const char *flags_field) {
    HOLD(directives);
    Array *names = NEW_ARRAY(thread, "java/lang/String", count_rules(is_package));
    if (!names) return false;
    HOLD(names);
    Array *flags = heap_new_array(thread, class_of_primitive_array(TYPE_BOOLEAN), names->length);
    HOLD(flags);
    int32_t next = 0;
    for (uint32_t i = 0; i < options.assertion_rules.count && !thread->exception; i++) {
        const AssertionRule *rule = options.assertion_rules.items[i];
        if (rule->is_package != is_package) continue;
        Object *name = string_new(thread, rule->name);
        array_set_reference(names, next, name);
        flags->elements[next++] = rule->enabled;
    }
    object_set_reference(directives, jdk_field_offset(DIRECTIVES, names_field), (Object *)names);
    object_set_reference(directives, jdk_field_offset(DIRECTIVES, flags_field), (Object *)flags);
    return !thread->exception;
}

BUILTIN(retrieve_directives) {
    Object *directives = NEW_OBJECT(thread, DIRECTIVES);
    if (!directives) return NO_VALUE;
    HOLD(directives);
    NAMED_FIELD(bool, directives, DIRECTIVES, "deflt") = options.user_assertions;
    if (copy_rules(thread, directives, false, "classes", "classEnabled")) {
        copy_rules(thread, directives, true, "packages", "packageEnabled");
    }
    return object_value(directives);
}

static const BuiltinRow class_assertions[] = {
    {"desiredAssertionStatus0", "(Ljava/lang/Class;)Z", desired_assertion_status, ALL_JDKS},
};

static const BuiltinRow loader_assertions[] = {
    {"retrieveDirectives", "()Ljava/lang/AssertionStatusDirectives;", retrieve_directives,
     ALL_JDKS},
};

REGISTER_BUILTINS("java/lang/Class", class_assertions);
REGISTER_BUILTINS("java/lang/ClassLoader", loader_assertions);
