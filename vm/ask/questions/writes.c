/* `writes Class.field`: each write of a field, by a bytecode, by Unsafe or by native code.
 * Reflection, handles and the atomic classes all go through Unsafe. */
#include "questions.h"

#include "../location.h"
#include "../names.h"
#include "../replay.h"
#include "../rows.h"
#include "../scope.h"
#include "../sites.h"
#include "../values/values.h"
#include "vitro/exec/probes.h"
#include "vitro/heap/heap.h"
#include "vitro/jdk/unsafe_access.h"

static MemberPattern pattern;
static bool has_matched;

/* The pattern may name a subclass of the one that declares the field. */
static bool matches(const Field *field, const Object *object) {
    if (!glob_matches(pattern.member, field->name->text)) return false;
    if (!pattern.class) return true;
    for (const Class *class = object ? object->class : field->owner;; class = class->super) {
        if (name_matches(pattern.class, class->name->text)) return true;
        if (class == field->owner || !class->super) return false;
    }
}

static void add_value(Row *row, const char *key, Type type, Slot value) {
    size_t start = row->text.length;
    append_value(&row->text, type, value, DETAIL_BRIEF);
    row_set_since(row, key, start);
}

static void report(const Thread *thread, FieldWrite write, Progress progress) {
    const Field *field = write.field;
    const Object *holder = field_holder(field, write.object);
    if (!holder || !matches(field, write.object)) return;
    has_matched = true;
    if (!scope_has(thread)) return;
    Frame *top = frame_top(thread);
    const Frame *shown = progress == PROGRESS_AT_FIELD
                             ? frame_to_show(top, AUTHOR_JDK)
                             : frame_to_show(top, AUTHOR_JDK | AUTHOR_FRAMEWORK);
    Row *row = row_create(thread, shown, name_now(thread, progress));
    size_t start = row->text.length;
    if (write.object) {
        append_identity(&row->text, write.object);
        row_set_since(row, "object", start);
    } else {
        buffer_format(&row->text, "%s", simple_name(field->owner->name));
    }
    buffer_format(&row->text, ".%s: ", field->name->text);
    row_set(row, "field", field->name->text);
    add_value(row, "old", field->type, object_read(holder, field->offset, field->type));
    buffer_format(&row->text, " -> ");
    add_value(row, "new", field->type, write.value);
    row_print(row);
}

static bool wants_bytecode(const Method *method, int bytecode_index) {
    const Symbol *name = field_written_at(method, bytecode_index);
    return name && glob_matches(pattern.member, name->text);
}

/* Unsafe's writes are frequent, and those of references are most of them. So they are only watched
 * once a class has a field that they could be meant for. */
static bool may_be_reference;
static bool may_be_primitive;

static bool wants_method(const Method *method) {
    if (!is_unsafe_write(method)) return has_bytecode(method, wants_bytecode);
    return unsafe_access_type(method) == TYPE_OBJECT ? may_be_reference : may_be_primitive;
}

static void class_prepared(__attribute__((unused)) Thread *thread, Class *class) {
    if (pattern.class && !name_matches(pattern.class, class->name->text)) return;
    for (const Class *each = class; each; each = each->super) {
        for (const Field *field = each->fields; field < each->fields + each->field_count; field++) {
            bool *is_watched = field->type == TYPE_OBJECT ? &may_be_reference : &may_be_primitive;
            if (*is_watched || !glob_matches(pattern.member, field->name->text)) continue;
            *is_watched = true;
            probes_replan_all();
        }
    }
}

static void start(void) {
    for (Class *class = class_next(NULL); class; class = class_next(class))
        class_prepared(NULL, class);
}

static void field_reached(Thread *thread, Frame *frame, Field *field) {
    if (!field_written_at(frame->method, frame_bytecode_index(frame))) return;
    const Slot *value = operand_at(frame, type_slots(field->type) - 1);
    Object *object = field->access & ACCESS_STATIC ? NULL : value[-1].as_object;
    report(thread, (FieldWrite){.field = field, .object = object, .value = *value},
           PROGRESS_AT_FIELD);
}

static void foreign_field_reached(Thread *thread, const Field *field, Object *object,
                                  const Slot *value) {
    if (!value) return;
    report(thread, (FieldWrite){.field = field, .object = object, .value = *value},
           PROGRESS_UNDER_WAY);
}

static void method_entered(Thread *thread, Frame *frame) {
    FieldWrite write;
    for (size_t i = 0; is_unsafe_write(frame->method) && unsafe_write_at(frame, i, &write); i++)
        report(thread, write, PROGRESS_BEFORE);
}

static void finish(bool is_whole) {
    if (is_whole && !has_matched) require_member(pattern, MEMBER_FIELD);
}

void answer_writes(char **arguments) {
    static const Survey survey = {{.wants_method = wants_method,
                                   .wants_bytecode = wants_bytecode,
                                   .method_entered = method_entered,
                                   .field_reached = field_reached,
                                   .foreign_field_reached = foreign_field_reached,
                                   .class_prepared = class_prepared},
                                  .start = start,
                                  .finish = finish};
    pattern = member_pattern_parse(arguments[0]);
    replay_survey(&survey);
}
