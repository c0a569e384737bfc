/* `why MOMENT [EXPRESSION]`: follows a value back to where it was made.
 *
 * It traces every move of a short window of ticks, and walks backward through them from location to
 * location. Then it replays the window once more, to describe the steps that it found while their
 * frames are there. When the walk leaves the window, a search finds the window that has the latest
 * write of the location. */
#include "../questions/questions.h"

#include "../arrival.h"
#include "../expression/arithmetic.h"
#include "../expression/expression.h"
#include "../request.h"
#include "../sites.h"
#include "search.h"
#include "steps.h"
#include "vitro/base/utf8.h"
#include "vitro/heap/heap.h"
#include "vitro/history/revisit.h"
#include "vitro/thread/thread.h"

#include <stdlib.h>

enum { LONGEST_REPEATED_VALUE = 200 };

/* A step that is to become a row. */
typedef struct Finding {
    size_t index; /* of its entry */
    Told told;
    Row *row;
} Finding;

static const char *expression;
static Buffer entries = {.outside = true};
static Buffer findings = {.outside = true}; /* of the window, the latest first */
static size_t untold_count;
static size_t replayed_count;

static struct {
    Location location;
    Told told; /* once the walk only seeks the program's call of the JDK, what happened within it */
    bool has_ended;
    /* The row of a return from the JDK waits, since the next row may say more about that call. */
    Row *held_row;
} walk;

static const Entry *entry_at(size_t index) {
    return (const Entry *)entries.data + index;
}

static Finding *finding_at(size_t index) {
    return (Finding *)findings.data + index;
}

/* ---- Tracing a window ---- */

static bool wants_method(__attribute__((unused)) const Method *method) {
    return true;
}

static bool wants_bytecode(__attribute__((unused)) const Method *method,
                           __attribute__((unused)) int bytecode_index) {
    return true;
}

/* Of the JDK's steps, the program sees a return to it, a copy, and reflection on its fields. */
static bool is_shown(const Move *move, const Frame *frame, const Frame *own) {
    if (move->step <= STEP_SHUFFLE) return false;
    if (own == frame || query.shows_jdk) return true;
    if (!own || frame->method->is_hidden) return false;
    if (move->step == STEP_RETURN || frame_is_native(frame))
        return own == frame_caller(frame) || move->is_of_program;
    return false;
}

static void add_entry(const Move *move, Thread *thread, Frame *frame) {
    const Frame *own = frame_outside(frame, AUTHOR_JDK);
    Entry entry = {*move, heap_next_number(), own ? frame_depth(thread, own) : 0, own != frame,
                   is_shown(move, frame, own)};
    buffer_append(&entries, &entry, sizeof entry);
}

/* ---- Walking through it ---- */

static void add_finding(size_t index, Told told) {
    buffer_append(&findings, &(Finding){index, told, NULL}, sizeof(Finding));
}

/* A value that the JDK made is shown at the program's call, which is that frame's latest bytecode.
 */
static void end_at(size_t index, Step step) {
    const Entry *entry = entry_at(index);
    walk.told.step = step;
    walk.told.location = walk.location;
    if (entry->is_in_jdk && entry->own_depth && !query.shows_jdk) {
        walk.told.is_folded = true;
        walk.location = entry->move.frame;
        walk.location.offset = entry->own_depth;
    } else {
        add_finding(index, walk.told);
        walk.has_ended = true;
    }
}

static Location source_of(const Move *move, Location location) {
    int64_t shift = location.offset - move->target.offset;
    if (move->source.kind != move->target.kind) return move->source;
    if (move->step == STEP_SHUFFLE) {
        const char *order = shuffle_of_opcode(move->method->code[move->bytecode_index]).order;
        shift = (order[shift / (int64_t)sizeof(Slot)] - '0') * (int64_t)sizeof(Slot);
    }
    location.owner = move->source.owner;
    location.offset = move->source.offset + shift;
    return location;
}

static void pass(size_t index) {
    const Entry *entry = entry_at(index);
    const Move *move = &entry->move;
    Location location = walk.location;
    if (location.kind == LOCATION_POSITION) {
        walk.has_ended = move->starts_bytecode && location_is_within(location, move->frame, 1);
        if (walk.has_ended) add_finding(index, walk.told);
    } else if (location.kind == LOCATION_HEAP && entry->next_object <= location.owner) {
        end_at(index, STEP_UNWRITTEN);
    } else if (!location_is_within(location, move->target, move->size)) {
        return;
    } else if (move->step >= STEP_COMPUTED) {
        end_at(index, move->step);
    } else if (move->step == STEP_WRITE && move->size != (int64_t)type_size(location.type)) {
        end_at(index, STEP_COMPUTED);
    } else {
        if (entry->is_shown) add_finding(index, (Told){move->step, .value = walk.told.value});
        walk.location = source_of(move, location);
    }
}

/* ---- Telling its steps ---- */

static void tell_if_found(__attribute__((unused)) const Move *move, Thread *thread, Frame *frame) {
    size_t index = replayed_count++;
    if (untold_count == 0 || finding_at(untold_count - 1)->index != index) return;
    Finding *finding = finding_at(--untold_count);
    finding->row = tell_step(finding->told, entry_at(0), index, thread, frame);
}

static void release_held_row(void) {
    if (walk.held_row) row_print(walk.held_row);
    walk.held_row = NULL;
}

static void print_finding(const Finding *finding) {
    const Entry *entry = entry_at(finding->index);
    if (walk.held_row && finding->told.is_folded && finding->told.step != STEP_UNWRITTEN &&
        row_has_same_place(walk.held_row, finding->row)) {
        row_free(walk.held_row);
        walk.held_row = NULL;
    }
    release_held_row();
    if (finding->told.step == STEP_RETURN && entry->is_in_jdk && !query.shows_jdk) {
        walk.held_row = finding->row;
    } else {
        row_print(finding->row);
    }
}

static void walk_through_window(uint64_t start, uint64_t end, uint64_t stop) {
    entries.length = findings.length = 0;
    replay_return_to(start);
    moves_trace(end, stop, wants_method, wants_bytecode, add_entry);
    for (size_t index = entries.length / sizeof(Entry); index > 0 && !walk.has_ended; index--)
        pass(index - 1);
    untold_count = findings.length / sizeof(Finding);
    if (untold_count == 0) return;
    replayed_count = 0;
    replay_return_to(start);
    moves_trace(end, stop, wants_method, wants_bytecode, tell_if_found);
    for (size_t i = 0; i < findings.length / sizeof(Finding); i++)
        print_finding(finding_at(i));
}

/* ---- The question ---- */

/* The last row repeats the value, so a long one is cut. */
static const char *shortened(Buffer *value) {
    Bytes rest = buffer_bytes(value);
    while (rest.length > 0 && value->length - rest.length < LONGEST_REPEATED_VALUE)
        utf8_take(&rest);
    value->length -= rest.length;
    if (rest.length > 0) buffer_format(value, "...");
    return value->data;
}

static void print_start(Arrival arrival, Subject subject) {
    Row *row = row_create(arrival.thread, subject.frame, arrival.name);
    buffer_format(&row->text, "%s is %s", subject.name.data, subject.value.data);
    row_set(row, "step", step_name(STEP_NONE));
    row_set(row, "value", subject.value.data);
    row_set(row, "name", expression);
    row_print(row);
}

static void follow(Arrival arrival) {
    if (arrival_is_final()) refuse("no value can be followed from the end of the recording");
    Subject subject = find_subject(arrival.thread, expression);
    print_start(arrival, subject);
    walk.location = subject.location;
    walk.told = (Told){.value = shortened(&subject.value), .is_zero = subject.is_zero};
    for (uint64_t end = moment_name_tick(arrival.name); revisit_before(end);) {
        uint64_t start = larger_size(end - smaller_size(end, WINDOW_TICKS), revisit_first());
        walk_through_window(start, end, arrival.name);
        if (walk.has_ended || start < moment_name_tick(query.from)) break;
        replay_return_to(start);
        end = find_write(walk.location);
    }
    release_held_row();
    if (!walk.has_ended && !query.from) remark("the value was made while the VM started");
}

void answer_why(char **arguments) {
    expression = arguments[1];
    if (expression) {
        Expression checked = expression_require(expression);
        expression_free(&checked);
    }
    replay_keep_checkpoints(moment_name_tick(strtoull(arguments[0], NULL, 10)));
    arrive_at(arguments[0], follow);
}
