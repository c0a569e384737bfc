#include "variables.h"

#include "values/values.h"
#include "vitro/explain/explain.h"

void add_variables(Row *row, const char *group, const Frame *frame, const Frame *callee) {
    if (frame_is_native(frame)) return;
    const MethodInfo *info = frame->method->info;
    const uint8_t *kinds = frame_kinds(frame, callee).locals;
    const char *separator = "";
    for (int slot = 0; slot < info->max_locals; slot++) {
        const LocalVariable *variable =
            explain_variable_at(info, slot, frame_bytecode_index(frame));
        Type type = variable ? type_of_slot(kinds[slot], variable->descriptor->text) : TYPE_VOID;
        if (type == TYPE_VOID) continue;
        buffer_format(&row->text, "%s%s = ", separator, variable->name->text);
        size_t start = row->text.length;
        append_value(&row->text, type, frame_locals(frame)[slot], DETAIL_BRIEF);
        row_add_entry(row, group, variable->name->text, row->text.data + start);
        separator = ", ";
    }
}
