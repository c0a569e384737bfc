/* The trace as text: a line for each event, indented by how many traced frames are under it. */
#include "tracer.h"
#include "vitro/base/world.h"
#include "vitro/classfile/opcodes.h"
#include "vitro/explain/explain.h"
#include "vitro/explain/value_text.h"

#include <string.h>

enum {
    INDENT = 2,
    DEEPEST_INDENTED_LEVEL = 32,
    WIDEST_INSTRUCTION = 200,
    WIDEST_LOCALS = 400,
    SPARE_WIDTH = 8, /* added when a column has to grow, so that it seldom does */
};

/* Of one method's lines. They are written as they come, so the locals' width is a forecast. */
typedef struct Columns {
    int instruction;
    int locals;
} Columns;

static Buffer line = {.outside = true};
static Buffer cell = {.outside = true};

/* As a terminal shows it: the Chinese, Japanese and Korean scripts and emoji are twice as wide. */
static int width_of(const char *text) {
    int width = 0;
    for (const uint8_t *at = (const uint8_t *)text; *at; at++) {
        bool is_continuation = (*at & 0xc0) == 0x80;
        if (!is_continuation) width += *at >= 0xe3 ? 2 : 1;
    }
    return width;
}

static int forecast_value_width(const char *descriptor) {
    enum { HASH = 9, CONTENTS = 20, SHORT_NUMBER = 6, LONG_NUMBER = 13 };
    Type type = type_of_descriptor(descriptor);
    if (type != TYPE_OBJECT) return type_slots(type) == 2 ? LONG_NUMBER : SHORT_NUMBER;
    cell.length = 0;
    value_text_type(&cell, descriptor);
    bool shows_contents =
        descriptor[0] == '[' || strncmp(cell.data, "String", strlen("String")) == 0;
    return (int)cell.length + HASH + (shows_contents ? CONTENTS : 0);
}

static int forecast_slot_width(int slot, const LocalVariable *rows, int count, bool shows_names) {
    int widest = 0;
    for (int i = 0; i < count; i++) {
        if (rows[i].slot != slot) continue;
        int width = (int)strlen("0: ") + forecast_value_width(rows[i].descriptor->text);
        if (shows_names) width += width_of(rows[i].name->text) + (int)strlen("=");
        if (width > widest) widest = width;
    }
    return widest;
}

/* The inferred table also has the slots that the compiler uses without a name. */
static int forecast_locals_width(const MethodInfo *method) {
    const LocalVariable *named;
    const LocalVariable *inferred;
    int named_count = explain_variables(method, &named);
    int inferred_count = explain_inferred_variables(method, &inferred);
    int width = 0;
    for (int slot = 0; slot < method->max_locals && width < WIDEST_LOCALS; slot++) {
        int slot_width = forecast_slot_width(slot, named, named_count, true);
        width +=
            slot_width ? slot_width : forecast_slot_width(slot, inferred, inferred_count, false);
    }
    return width < WIDEST_LOCALS ? width : WIDEST_LOCALS;
}

/* Appends the cell to the line, and gives its width. */
static int append_cell(void) {
    size_t start = line.length;
    append_printable(&line, cell.length ? cell.data : "");
    cell.length = 0;
    return width_of(line.data + start);
}

static Columns *columns_of(const MethodInfo *method) {
    static Table known = {.outside = true};
    Columns *columns = table_get(&known, (uintptr_t)method);
    if (columns) return columns;
    columns = store_allocate(sizeof *columns);
    table_put(&known, (uintptr_t)method, columns);
    columns->locals = forecast_locals_width(method);
    for (int at = 0; at < (int)method->code_length; at += bytecode_decode(method, at).length) {
        line.length = cell.length = 0;
        explain_instruction(&cell, method, at);
        int width = append_cell();
        if (width > WIDEST_INSTRUCTION) width = WIDEST_INSTRUCTION;
        if (width > columns->instruction) columns->instruction = width;
    }
    return columns;
}

static void begin_line(uint32_t level) {
    line.length = 0;
    uint32_t indented = level < DEEPEST_INDENTED_LEVEL ? level : DEEPEST_INDENTED_LEVEL;
    buffer_format(&line, "%*s", (int)indented * INDENT, "");
    if (level > indented) buffer_format(&line, "(%u) ", level);
}

static void end_line(void) {
    append_cell();
    buffer_append(&line, "\n", 1);
    output_write(line.data, line.length);
}

static void pad(int width, int column) {
    buffer_format(&line, "%*s | ", width < column ? column - width : 0, "");
}

static void describe_locals(const FrameView *view) {
    for (int slot = 0; slot < view->local_count; slot++) {
        if (view->kinds.locals[slot] == KIND_NONE) continue;
        buffer_format(&cell, "%s%d:", cell.length ? " " : "", slot);
        if (view->variables[slot]) buffer_format(&cell, "%s=", view->variables[slot]->name->text);
        view_append_local(&cell, view, slot);
    }
}

static void describe_operands(const FrameView *view) {
    buffer_format(&cell, "[");
    for (int position = 0; position < view->kinds.depth; position++) {
        if (view->kinds.operands[position] == KIND_NONE) continue;
        if (position > 0) buffer_format(&cell, ", ");
        view_append_operand(&cell, view, position);
    }
    buffer_format(&cell, "]");
}

static void describe_step(const TraceEvent *event) {
    const MethodInfo *method = event->frame->method->info;
    Columns *columns = columns_of(method);
    int at = frame_bytecode_index(event->frame);
    int source_line = method_line_at(method, at);
    begin_line(event->level);
    buffer_format(&line, source_line < 0 ? "%5d  line ?     " : "%5d  line %-5d ", at, source_line);
    explain_instruction(&cell, method, at);
    pad(append_cell(), columns->instruction);

    FrameView view = view_frame(event->frame, NULL);
    describe_locals(&view);
    int width = append_cell();
    if (width > columns->locals && width <= WIDEST_LOCALS) columns->locals = width + SPARE_WIDTH;
    pad(width, columns->locals);
    describe_operands(&view);
}

static void describe_call(const TraceEvent *event) {
    const Frame *frame = event->frame;
    begin_line(event->level - 1);
    buffer_format(&line, frame_is_native(frame) ? "call native " : "call ");
    buffer_format(&cell, "%s.", class_external_name(frame->method->owner));
    append_method_name(&cell, frame->method);
    if (!frame_is_native(frame)) return;
    append_cell();
    FrameView view = view_frame(frame, NULL);
    describe_locals(&view);
    if (cell.length) buffer_format(&line, " | ");
}

static void describe_outcome(uint32_t level, const char *verb, const char *text) {
    begin_line(level);
    buffer_format(&cell, "%s", verb);
    if (text) buffer_format(&cell, " %s", text);
}

static void announce_thread(const Thread *thread) {
    static uint32_t current_number;
    if (thread->number == current_number) return;
    current_number = thread->number;
    begin_line(0);
    buffer_format(&cell, "thread \"");
    append_thread_name(&cell, thread);
    buffer_format(&cell, "\"");
    end_line();
}

/* A traced frame's last line stands level with its call. */
static uint32_t closing_level(const TraceEvent *event) {
    return event->frame ? event->level - 1 : event->level;
}

static void write_event(const TraceEvent *event) {
    /* The text shows no stack, so it has no use for the end of one. */
    if (event->kind == TRACE_END || event->kind == TRACE_HALT) return;
    announce_thread(event->thread);
    switch (event->kind) {
    case TRACE_CALL: describe_call(event); break;
    case TRACE_STEP: describe_step(event); break;
    case TRACE_RETURN: describe_outcome(closing_level(event), "return", event->text); break;
    case TRACE_THROW: describe_outcome(event->level, "throw", event->text); break;
    case TRACE_LEAVE: describe_outcome(closing_level(event), "leave", event->text); break;
    case TRACE_CATCH: describe_outcome(event->level, "caught in", event->text); break;
    default: break;
    }
    end_line();
}

static void end(const char *remark) {
    if (!remark) return;
    describe_outcome(0, remark, NULL);
    end_line();
}

const TraceWriter text_writer = {.write = write_event, .end = end};
