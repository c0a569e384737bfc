/* `log File.java:LINE EXPRESSION... [--when CONDITION]`: evaluates the expressions each time that
 * the line is about to run. */
#include "questions.h"

#include "../expression/expression.h"
#include "../names.h"
#include "../replay.h"
#include "../request.h"
#include "../rows.h"
#include "../scope.h"
#include "../sites.h"
#include "../variables.h"
#include "vitro/base/world.h"
#include "vitro/classfile/opcodes.h"

#include <stdlib.h>
#include <string.h>

typedef struct Logged {
    Expression expression;
    bool has_compiled; /* it has been evaluated without a fault that a compiler would find */
    Buffer text;
    Answer answer;
} Logged;

static const char *path;      /* as it was given, with any folders */
static const char *file_name; /* without them */
static int line;
static Logged *logged; /* the condition, if there is one, comes first */
static size_t logged_count;
static bool has_logged;
static char *unknown_name; /* the complaint of a frame that was passed over */

/* ---- The line ---- */

/* The folders of the path, as far as it has any, must end in the class's package. */
static bool is_in_file(const ClassFile *file) {
    const Symbol *source = classfile_source_file(file);
    if (!source || strcmp(source->text, file_name) != 0) return false;
    size_t package_length = simple_name(file->name) - file->name->text;
    size_t common = smaller_size(package_length, file_name - path);
    return strncmp(file->name->text + package_length - common, file_name - common, common) == 0;
}

static int first_index_of_line(const MethodInfo *method) {
    const LineNumber *rows;
    int first = -1;
    for (int i = method_line_numbers(method, &rows) - 1; i >= 0; i--) {
        if (rows[i].line == line && (first < 0 || rows[i].start < first)) first = rows[i].start;
    }
    return first;
}

static bool wants_method(const Method *method) {
    return method->info->code && !(method->access & ACCESS_BRIDGE) &&
           is_in_file(method->info->file) && first_index_of_line(method->info) >= 0;
}

/* A line may start several times in its method's table: where a call that spans lines comes back to
 * it, at a loop's update, and in each copy of a finally block. Only the last are new beginnings. */
static bool starts_line(const Method *method, int bytecode_index) {
    const MethodInfo *info = method->info;
    int first = first_index_of_line(info);
    if (first < 0 || bytecode_index == first) return first >= 0;
    const LineNumber *rows;
    for (int i = method_line_numbers(info, &rows) - 1; i >= 0; i--) {
        if (rows[i].line != line || rows[i].start != bytecode_index) continue;
        return info->handler_count > 0 && info->code[bytecode_index] == info->code[first] &&
               typeflow_at(info, bytecode_index, NULL, NULL).depth == 0;
    }
    return false;
}

static bool wants_bytecode(const Method *method, int bytecode_index) {
    return starts_line(method, bytecode_index) && wants_method(method);
}

/* A lambda shares its line with the code around it, and each has its own variables. */
static bool shares_line(const Method *method) {
    const ClassFile *file = method->info->file;
    for (int i = 0; i < file->method_count; i++) {
        const MethodInfo *other = &file->methods[i];
        if (other != method->info && other->code && first_index_of_line(other) >= 0) return true;
    }
    return false;
}

/* ---- Rows ---- */

/* A wrong expression is refused. Once it has worked, the fault lies with one row's objects. False
 * if the expression belongs to another method of the line. */
static bool evaluate_logged(Logged *each, Thread *thread, const Frame *frame) {
    each->text.length = 0;
    each->answer = expression_evaluate(&each->expression, thread, frame, NULL, &each->text);
    Outcome outcome = each->answer.outcome;
    if (outcome == OUTCOME_UNKNOWN && shares_line(frame->method)) {
        free(unknown_name);
        unknown_name = strdup(each->text.data);
        return false;
    }
    if (outcome >= OUTCOME_UNKNOWN && !each->has_compiled) refuse("%s", each->text.data);
    each->has_compiled |= outcome == OUTCOME_VALUE;
    return true;
}

static void add_logged(Row *row, const Logged *each) {
    const Node *root = each->expression.root;
    bool has_value = each->answer.outcome == OUTCOME_VALUE;
    if (row->text.length > row->text_start) buffer_format(&row->text, ", ");
    bool is_message =
        root->kind == NODE_STRING || (root->kind == NODE_BINARY && *each->text.data == '"');
    if (has_value && is_message) {
        buffer_append(&row->text, each->text.data, each->text.length);
    } else {
        buffer_format(&row->text, has_value ? "%s = %s" : "%s <%s>", each->expression.text,
                      each->text.data);
    }
    row_add_entry(row, has_value ? "values" : "errors", each->expression.text, each->text.data);
}

/* A condition that fails makes a row, so that the user learns of it. */
static void bytecode_reached(Thread *thread, Frame *frame) {
    if (!wants_bytecode(frame->method, frame_bytecode_index(frame)) || !scope_has(thread)) return;
    size_t first_shown = 0;
    for (size_t i = 0; i < logged_count; i++) {
        if (!evaluate_logged(&logged[i], thread, frame)) return;
        if (i > 0 || !query.condition || logged->answer.outcome != OUTCOME_VALUE) continue;
        if (logged->answer.type != TYPE_BOOLEAN)
            refuse("the condition '%s' is not boolean", query.condition);
        has_logged |= logged->answer.is_zero;
        if (logged->answer.is_zero) return;
        first_shown = 1;
    }
    has_logged = true;
    Row *row = row_create(thread, frame, name_now(thread, PROGRESS_BEFORE));
    row_add_entry(row, "values", "", NULL);
    for (size_t i = first_shown; i < logged_count; i++)
        add_logged(row, &logged[i]);
    if (logged_count == (query.condition != NULL)) add_variables(row, "values", frame, NULL);
    row_print(row);
}

/* ---- A line that never ran ---- */

static void note_lines(const ClassFile *file, int *before, int *after) {
    for (int i = 0; i < file->method_count; i++) {
        const LineNumber *rows;
        for (int row = file->methods[i].code ? method_line_numbers(&file->methods[i], &rows) - 1
                                             : -1;
             row >= 0; row--) {
            int each = rows[row].line;
            if (each <= line && each > *before) *before = each;
            if (each >= line && (!*after || each < *after)) *after = each;
        }
    }
}

static void require_line(void) {
    Nearest nearest = nearest_begin(file_name);
    bool has_file = false;
    int before = 0;
    int after = 0;
    const ClassRecord *record;
    for (uint32_t number = 1; (record = class_record_by_number(number)); number++) {
        const Symbol *source = record->file ? classfile_source_file(record->file) : NULL;
        if (source) nearest_offer(&nearest, source->text);
        if (!source || !is_in_file(record->file)) continue;
        has_file = true;
        note_lines(record->file, &before, &after);
    }
    const char *advice = nearest_advice(&nearest);
    if (!has_file) refuse("the run has no class from %s%s", path, advice);
    if (!before && !after) refuse("%s was compiled without line numbers", path);
    if (before == line) return;
    if (before && after) {
        refuse("the run has no code at %s:%d; the nearest lines are: %d, %d", path, line, before,
               after);
    }
    refuse("the run has no code at %s:%d; the nearest line is: %d", path, line, before + after);
}

static void finish(bool is_whole) {
    if (has_logged) return;
    if (unknown_name) refuse("%s", unknown_name);
    if (is_whole) require_line();
}

/* ---- The question ---- */

static void parse_place(const char *place) {
    const char *colon = strrchr(place, ':');
    char *end = NULL;
    long number = colon ? strtol(colon + 1, &end, 10) : 0;
    if (number <= 0 || number > UINT16_MAX || *end || colon == place) {
        refuse("'%s' is no place: write it as File.java:LINE", place);
    }
    line = (int)number;
    Buffer text = {.outside = true};
    if (strncmp(place, "./", 2) == 0) place += 2;
    buffer_append(&text, place, colon - place);
    if (!strchr(basename(text.data), '.')) buffer_format(&text, ".java");
    path = text.data;
    file_name = basename(path);
}

static void add_expression(const char *text) {
    logged[logged_count++] = (Logged){expression_require(text), .text.outside = true};
}

void answer_log(char **arguments) {
    static const Survey survey = {{.wants_method = wants_method,
                                   .wants_bytecode = wants_bytecode,
                                   .bytecode_reached = bytecode_reached},
                                  .finish = finish};
    parse_place(*arguments++);
    logged = store_allocate(query.arguments.count * sizeof *logged);
    if (query.condition) add_expression(query.condition);
    while (*arguments)
        add_expression(*arguments++);
    replay_survey(&survey);
}
