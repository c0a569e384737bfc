#include "origin.h"

#include "vitro/corelib/fields.h"
#include "vitro/corelib/strings.h"
#include "vitro/explain/value_text.h"
#include "vitro/jdk/inspection.h"
#include "vitro/jdk/jdk.h"

#include <inttypes.h>

enum { MOST_FRAMES = 32 };

void append_quoted_thread(Buffer *text, const Thread *thread) {
    const Object *name = thread->object ? jdk_thread_name(thread->object) : NULL;
    buffer_format(text, "\"");
    if (name && string_length(name) > 0) {
        for (int32_t i = 0; i < string_length(name); i++)
            value_text_character(text, string_char_at(name, i), '"');
    } else if (thread->object) {
        buffer_format(text, "#%" PRId64,
                      NAMED_FIELD(int64_t, thread->object, "java/lang/Thread", "tid"));
    }
    buffer_format(text, "\"");
}

static void append_short_class(Buffer *text, const Class *class) {
    if (class->component) {
        append_short_class(text, class->component);
        buffer_format(text, "[]");
        return;
    }
    const char *slash = strrchr(class->name->text, '/');
    buffer_format(text, "%s", slash ? slash + 1 : class->name->text);
}

void append_short_method(Buffer *text, const Method *method) {
    append_short_class(text, method->owner);
    buffer_format(text, ".%s", method->name->text);
}

void append_line(Buffer *text, const Method *method, int bytecode_index) {
    const Symbol *file = classfile_source_file(method->info->file);
    int line = bytecode_index < 0 ? -1 : method_line_at(method->info, bytecode_index);
    if (file && line > 0) {
        buffer_format(text, "%s:%d", file->text, line);
    } else {
        append_short_method(text, method);
    }
}

void append_lock(Buffer *text, const Object *object) {
    if (object->class->is_mirror_class) {
        append_short_class(text, mirror_class(object));
        buffer_format(text, ".class");
    } else {
        append_short_class(text, object->class);
        buffer_format(text, "@%x", (unsigned)object_identity_hash(object));
    }
}

const Field *field_of_action(const Action *action) {
    return action->field ?: object_field_at(action->object, action->offset);
}

void append_variable(Buffer *text, const Action *action) {
    const Class *class = action->object->class;
    if (class->component) {
        buffer_format(text, "element %zu of ",
                      (action->offset - offsetof(Array, elements)) / class->element_size);
        append_lock(text, action->object);
        return;
    }
    const Field *field = field_of_action(action);
    append_short_class(text, field ? field->owner : class);
    if (field) buffer_format(text, ".%s", field->name->text);
}

void append_stack(Buffer *text, const Thread *thread) {
    int count = 0;
    for (const Frame *frame = frame_top(thread); frame; frame = frame_caller(frame)) {
        if (frame->method->is_hidden) continue;
        if (++count > MOST_FRAMES) {
            buffer_format(text, "\t...\n");
            return;
        }
        buffer_format(text, "\tat ");
        jdk_append_frame(text, frame->method, frame_bytecode_index(frame));
        buffer_format(text, "\n");
    }
}
