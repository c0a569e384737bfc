/* Matches the helpers that an intrinsic's row names with methods and calls. */
#include "vitro/exec/intrinsic.h"
#include "vitro/class/class.h"

static bool starts_with(const char *text, const Symbol *start) {
    return strncmp(text, start->text, start->length) == 0;
}

bool spells_method(const char *method, const Symbol *name, const Symbol *descriptor) {
    return starts_with(method, name) && strcmp(method + name->length, descriptor->text) == 0;
}

static bool has_helper(const Intrinsic *intrinsic, const Symbol *class_name, const Symbol *name,
                       const Symbol *descriptor) {
    for (int i = 0; i < MOST_HELPERS && intrinsic->helpers[i]; i++) {
        const char *helper = intrinsic->helpers[i];
        if (starts_with(helper, class_name) && helper[class_name->length] == '.' &&
            spells_method(helper + class_name->length + 1, name, descriptor)) {
            return true;
        }
    }
    return false;
}

bool intrinsic_calls_helper(const Intrinsic *intrinsic, const MethodInfo *method, Bytecode call) {
    if (call.opcode == OPCODE_INVOKEDYNAMIC) return false;
    MemberReference callee = constant_member(method->file, call.operand);
    return has_helper(intrinsic, constant_symbol(method->file, callee.class_index), callee.name,
                      callee.descriptor);
}

Method *intrinsic_helper(const char *helper) {
    const char *dot = strchr(helper, '.');
    const char *descriptor = strchr(dot, '(');
    const Class *class =
        class_find_loaded(loader_boot(), symbol_intern(helper, (size_t)(dot - helper)));
    if (!class || class->state != CLASS_INITIALIZED) return NULL;
    const Symbol *name = symbol_intern(dot + 1, (size_t)(descriptor - dot - 1));
    return class_find_method(class, name, symbol_of(descriptor));
}
