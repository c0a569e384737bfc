/* `calls PATTERN`: each call of the matching methods, with its arguments and how it ended. */
#include "questions.h"

#include "../location.h"
#include "../names.h"
#include "../replay.h"
#include "../rows.h"
#include "../scope.h"
#include "../sites.h"
#include "../values/values.h"
#include "vitro/class/members.h"
#include "vitro/classfile/opcodes.h"
#include "vitro/thread/thread.h"

#include <ctype.h>
#include <string.h>

static const char *whole_pattern;
static MemberPattern pattern;
static Table open_calls = {.outside = true}; /* their rows, by key_of_frame */
static bool has_matched;

/* ---- Matching ---- */

/* A call of List.add is a call of the method that implements it. */
static bool overrides_match(const Class *class, const Method *method) {
    for (; class; class = class->super) {
        if (name_matches(pattern.class, class->name->text)) {
            for (int i = 0; i < class->method_count; i++) {
                const Method *declared = class->methods[i];
                if (declared->name == method->name &&
                    !(declared->access & (ACCESS_PRIVATE | ACCESS_STATIC)) &&
                    declared->info->argument_slots == method->info->argument_slots) {
                    return true;
                }
            }
        }
        for (int i = 0; i < class->interface_count; i++) {
            if (overrides_match(class->interfaces[i], method)) return true;
        }
    }
    return false;
}

static bool matches(const Method *method) {
    const char *class_name = method->owner->name->text;
    if (method->is_hidden || (method->access & ACCESS_BRIDGE)) return false;
    if (!pattern.class && isupper((uint8_t)*whole_pattern) &&
        name_matches(whole_pattern, class_name))
        return true;
    if (!glob_matches(pattern.member, method->name->text)) {
        return isupper((uint8_t)*pattern.member) && name_matches(whole_pattern, class_name);
    }
    if (!pattern.class || name_matches(pattern.class, class_name)) return true;
    return can_be_overridden(method->name, method->access) && !strchr(pattern.class, '*') &&
           overrides_match(method->owner, method);
}

/* Every probe asks, so the answers are kept. */
static bool wants_method(const Method *method) {
    enum { NO = 1, YES };
    static Table answers = {.outside = true};
    uintptr_t answer = (uintptr_t)table_get(&answers, method->number);
    if (!answer) {
        answer = matches(method) ? YES : NO;
        has_matched |= answer == YES;
        table_put(&answers, method->number, (void *)answer);
    }
    return answer == YES;
}

static bool wants_bytecode(const Method *method, int bytecode_index) {
    return opcode_is_return(method->info->code[bytecode_index]) && wants_method(method);
}

/* ---- Rows ---- */

static uint64_t key_of_frame(const Thread *thread, const Frame *frame) {
    return (uint64_t)thread->number << 32 | (uint64_t)frame_depth(thread, frame) / sizeof(Slot);
}

static void add_arguments(Row *row, const Frame *frame) {
    const Method *method = frame->method;
    int slot = !method_is_static(method);
    row_add_item(row, "arguments", NULL);
    buffer_append(&row->text, "(", 1);
    for (const char *at = method->descriptor->text + 1; *at != ')'; at = descriptor_skip(at)) {
        const LocalVariable *variable =
            frame_is_native(frame) ? NULL : method_variable_at(method->info, slot, 0);
        if (at[-1] != '(') buffer_append(&row->text, ", ", 2);
        if (variable) buffer_format(&row->text, "%s=", variable->name->text);
        size_t start = row->text.length;
        append_value(&row->text, type_of_descriptor(at), frame_locals(frame)[slot], DETAIL_BRIEF);
        row_add_item(row, "arguments", row->text.data + start);
        slot += type_slots(type_of_descriptor(at));
    }
    buffer_append(&row->text, ")", 1);
}

static void add_context(Row *row, const Frame *frame) {
    size_t start = row->text.length;
    if (row->json && !method_is_static(frame->method)) {
        append_identity(&row->text, frame_locals(frame)[0].as_object);
        row_set_since(row, "this", start);
        row->text.length = start;
    }
    const Frame *caller = frame_to_show(frame_caller(frame), AUTHOR_JDK);
    if (!caller) return;
    buffer_format(&row->text, " from ");
    start = row->text.length;
    append_place(&row->text, caller);
    row_set_since(row, "caller", start);
}

static void method_entered(Thread *thread, Frame *frame) {
    if (!wants_method(frame->method) || !scope_has(thread)) return;
    Row *row = row_create(thread, frame, name_now(thread, PROGRESS_BEFORE));
    append_member(&row->text, frame->method->owner->name, frame->method->name);
    add_arguments(row, frame);
    add_context(row, frame);
    table_put(&open_calls, key_of_frame(thread, frame), row);
    row_open(row);
}

static void end_call(Row *row, const char *outcome, const char *key, Type type, Slot value) {
    buffer_format(&row->text, type == TYPE_VOID ? " %s" : " %s ", outcome);
    row_set(row, "outcome", outcome);
    if (type != TYPE_VOID) {
        size_t start = row->text.length;
        append_value(&row->text, type, value, DETAIL_BRIEF);
        row_set_since(row, key, start);
    }
    row_close(row);
}

static void method_leaving(Thread *thread, Frame *frame, Slot result) {
    Row *row = table_remove(&open_calls, key_of_frame(thread, frame));
    if (row) end_call(row, "returned", "result", frame->method->info->result, result);
}

static void bytecode_reached(Thread *thread, Frame *frame) {
    if (!wants_bytecode(frame->method, frame_bytecode_index(frame))) return;
    int slots = type_slots(frame->method->info->result);
    method_leaving(thread, frame, slots ? *operand_at(frame, slots - 1) : NO_VALUE);
}

static void frame_unwound(Thread *thread, Frame *frame) {
    Row *row = table_remove(&open_calls, key_of_frame(thread, frame));
    if (row) end_call(row, "threw", "exception", TYPE_OBJECT, object_value(thread->exception));
}

static bool has_open_rows(void) {
    return open_calls.count > 0;
}

static void finish(bool is_whole) {
    for (TableEntry *entry = NULL; (entry = table_next(&open_calls, entry));)
        end_call(entry->value, "never returned", NULL, TYPE_VOID, NO_VALUE);
    if (!is_whole || has_matched) return;
    if (isupper((uint8_t)*pattern.member)) {
        require_class(whole_pattern);
    } else {
        require_member(pattern, MEMBER_METHOD);
    }
}

void answer_calls(char **arguments) {
    static const Survey survey = {{.wants_method = wants_method,
                                   .wants_bytecode = wants_bytecode,
                                   .method_entered = method_entered,
                                   .bytecode_reached = bytecode_reached,
                                   .method_leaving = method_leaving,
                                   .frame_unwound = frame_unwound},
                                  .has_open_rows = has_open_rows,
                                  .finish = finish};
    whole_pattern = arguments[0];
    pattern = member_pattern_parse(whole_pattern);
    if (strcmp(pattern.member, "new") == 0) pattern.member = "<init>";
    replay_survey(&survey);
}
