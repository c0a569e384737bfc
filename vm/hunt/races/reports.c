/* Describes a race. One report stands for all the races on a field. For an array, or for the
 * insides of a collection, it stands for all those between the same two lines of the program. */
#include "races.h"

#include "../trials/trials.h"
#include "vitro/base/symbol.h"
#include "vitro/jdk/jdk.h"
#include "vitro/outside/outside.h"

#include <unistd.h>

enum { MOST_FRAMES = 24 };

typedef struct Position {
    const Method *method; /* NULL if its class has been unloaded */
    int bytecode_index;
    uint32_t callers;
} Position;

static Table reported = {.outside = true};

static Position top_of(Access access) {
    return (Position){NULL, (int16_t)access.bytecode_index == -1 ? -1 : access.bytecode_index,
                      access.stack};
}

/* Moves on to the next frame that a stack trace would show. False if there is none. */
static bool take_frame(Position *position, int *next_index) {
    while (position->callers) {
        PathStep step = path_last_step(position->callers);
        *position = (Position){method_by_number(step.subject), *next_index, step.previous};
        *next_index = (int)step.detail;
        if (position->method && !position->method->is_hidden) return true;
    }
    return false;
}

/* `library` gets the method of the JDK that the program called there, if any. */
static Position program_position(Access access, const Method **library) {
    Position position = top_of(access);
    for (int index = position.bytecode_index; take_frame(&position, &index);) {
        if (!is_library_code(position.method)) return position;
        if (position.method->owner->name != SYMBOL("java/lang/System") &&
            name_starts_with(position.method->owner->name, "java/") && !*library) {
            *library = position.method;
        }
    }
    return (Position){0};
}

static uint64_t line_key(Position position) {
    if (!position.method) return 0;
    int line = method_line_at(position.method->info, position.bytecode_index);
    return mix_bits((uint64_t)position.method->number << 32 | (uint32_t)line);
}

static bool is_first_of(uint64_t key) {
    bool is_new = !table_get(&reported, key);
    table_put(&reported, key, &reported);
    return is_new;
}

/* ---- The text ---- */

static void append_locks(Buffer *text, uint32_t path) {
    buffer_format(text, path ? "holding " : "holding no lock");
    for (const char *separator = ""; path; separator = ", ") {
        PathStep step = path_last_step(path);
        const Class *class = class_by_number(step.subject);
        buffer_format(text, "%s%s", separator, class ? class_external_name(class) : "?");
        if ((int32_t)step.detail < 0) {
            buffer_format(text, ".class");
        } else {
            buffer_format(text, "@%x", step.detail);
        }
        path = step.previous;
    }
}

static void append_access(Buffer *text, const char *deed, Access access) {
    Actor *actor = actor_at(access.actor);
    const Thread *thread = thread_by_number(actor->thread_number);
    if (thread && thread->object) {
        actor->name.length = 0;
        append_quoted_thread(&actor->name, thread);
    }
    buffer_format(text, "  %s by %s, ", deed, actor->name.data);
    append_locks(text, access.locks);
    buffer_format(text, "\n");
    Position position = top_of(access);
    int index = position.bytecode_index;
    for (int count = 0; count < MOST_FRAMES && take_frame(&position, &index); count++) {
        buffer_format(text, "\tat ");
        jdk_append_frame(text, position.method, position.bytecode_index);
        buffer_format(text, "\n");
    }
    if (take_frame(&position, &index)) buffer_format(text, "\t...\n");
}

/* A nested class, such as HashMap$Node, is named after the collection that its user knows. */
static void append_subject(Buffer *text, const Action *action, const Method *library) {
    const Field *field = action->field;
    if (library && library->owner->name != SYMBOL("java/util/Arrays")) {
        const char *name = class_external_name(library->owner);
        buffer_format(text, "a %.*s (", (int)strcspn(name, "$"), name);
        append_variable(text, action);
        buffer_format(text, ")");
    } else if (field) {
        buffer_format(text, "%s.%s", class_external_name(field->owner), field->name->text);
    } else {
        append_variable(text, action);
    }
}

static void append_lines(Buffer *text, Position first, Position second) {
    if (!first.method || !second.method) return;
    buffer_format(text, ", at ");
    append_line(text, first.method, first.bytecode_index);
    buffer_format(text, " and ");
    append_line(text, second.method, second.bytecode_index);
}

static void publish(const Action *action, const Buffer *text) {
    if (trial_is_running()) {
        story_note_deed(thread_current(), "races with the earlier access");
        trial_fail(RESULT_FAILED, action->field ? action->field->name->text : "race", text->data);
    } else {
        outside_print(STDERR_FILENO, "vitro: %s", text->data);
    }
}

void report_race(const Action *action, Access later, Access earlier, bool was_write) {
    bool is_own_field = action->field && code_kind(action->field->owner) == CODE_PROGRAM;
    if (is_own_field && !is_first_of(action->field->number)) return;
    const Method *library = NULL;
    Position second = program_position(later, &library);
    Position first = program_position(earlier, &library);
    if (!is_own_field && !is_first_of(line_key(first) + line_key(second))) return;
    Buffer text = {.outside = true};
    buffer_format(&text, "data race on ");
    append_subject(&text, action, library);
    append_lines(&text, first, second);
    buffer_format(&text, "\n");
    append_access(&text, was_write ? "write" : "read", earlier);
    append_access(&text, action->kind == ACTION_READ ? "later read" : "later write", later);
    publish(action, &text);
    buffer_clear(&text);
}
