/* NullPointerException's helpful message, which is worked out only when it is asked for. */
#include "../support.h"
#include "backtrace.h"
#include "vitro/corelib/strings.h"
#include "vitro/explain/explain.h"
#include "vitro/options/options.h"

BUILTIN(get_extended_message) {
    int bytecode_index;
    const Method *method = throwable_origin(arguments[0].as_object, &bytecode_index);
    if (!options.show_code_details || !method) return NO_VALUE;
    Buffer text = {0};
    bool is_explained = explain_null_pointer(&text, method->info, bytecode_index);
    Object *message = is_explained ? string_from_utf8(thread, text.data, text.length) : NULL;
    buffer_clear(&text);
    return object_value(message);
}

static const BuiltinRow null_pointer_builtins[] = {
    {"getExtendedNPEMessage", "()Ljava/lang/String;", get_extended_message, ALL_JDKS},
};
REGISTER_BUILTINS("java/lang/NullPointerException", null_pointer_builtins)
