/* A debugger has one version of each method: the latest. In a past before its class was redefined,
 * another one runs. That passes for the latest if the same tables describe it, and is otherwise
 * shown as obsolete. */
#include "reverse_search.h"

static bool have_same_line_starts(const MethodInfo *first, const MethodInfo *second) {
    const LineNumber *these;
    const LineNumber *those;
    int count = method_line_numbers(first, &these);
    if (count != method_line_numbers(second, &those)) return false;
    for (int i = 0; i < count; i++) {
        if (these[i].start != those[i].start) return false;
    }
    return true;
}

static bool have_same_variables(const MethodInfo *first, const MethodInfo *second) {
    const LocalVariable *these;
    const LocalVariable *those;
    int count = method_local_variables(first, &these);
    if (count != method_local_variables(second, &those)) return false;
    for (int i = 0; i < count; i++) {
        if (these[i].start != those[i].start || these[i].length != those[i].length) return false;
        if (these[i].slot != those[i].slot || these[i].descriptor != those[i].descriptor) {
            return false;
        }
    }
    return true;
}

bool method_is_superseded(const Method *method) {
    const ClassRecord *class = method->owner->record;
    if (!history_is_past() || method->info->file == class->file) return false;
    const MethodInfo *latest = recorded_method(class, method->number).info;
    return !latest || latest->code_length != method->info->code_length ||
           !have_same_line_starts(latest, method->info) ||
           !have_same_variables(latest, method->info);
}
