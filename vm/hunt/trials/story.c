/* Tells a failing run as a story: which thread, at which line, read or wrote what.
 *
 * A turn is what one thread does between two switches. Each keeps its first and its last actions on
 * shared data. The story then shows those on the variables that a thread was busy with when it was
 * switched out, because the other switches were not needed for the failure. */
#include "trials.h"

#include "vitro/base/object.h"
#include "vitro/base/symbol.h"
#include "vitro/exec/moment_name.h"
#include "vitro/explain/value_text.h"
#include "vitro/thread/monitor.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    KEPT_AT_EACH_END = 48, /* of a turn */
    SHOWN_AT_EACH_END = 3,
    FOCUS_AROUND_SWITCH = 3,
    MOST_TURNS = 4096,
    MOST_SHOWN_TURNS = 24,
};

typedef struct Event {
    uint64_t moment;
    uint64_t variable; /* 0 for an event that is always shown */
    const Method *method;
    int bytecode_index;
    bool is_in_program; /* rather than in a method of the JDK that the program called */
    Buffer deed;
} Event;

typedef struct Turn {
    Buffer thread_name;
    Event first_events[KEPT_AT_EACH_END];
    Event last_events[KEPT_AT_EACH_END]; /* a ring */
    uint64_t event_count;
    Event ending;
    uint64_t interrupted_variable;
    bool is_preempted;
    bool is_remarkable;
    bool follows_choice;
    bool is_over;
} Turn;

static List turns = {.outside = true};
static Action pending_action;
static bool is_after_choice;

static bool is_told(void) {
    return schedule_settings()->tells_story && trial_is_running();
}

/* ---- Following the run ---- */

static void free_turn(Turn *turn) {
    for (int i = 0; i < KEPT_AT_EACH_END; i++) {
        buffer_clear(&turn->first_events[i].deed);
        buffer_clear(&turn->last_events[i].deed);
    }
    buffer_clear(&turn->ending.deed);
    buffer_clear(&turn->thread_name);
    free(turn);
}

static void drop_a_dull_turn(void) {
    uint32_t index = 0;
    while (index < turns.count / 2 && (((Turn *)turns.items[index])->is_remarkable ||
                                       ((Turn *)turns.items[index])->follows_choice)) {
        index++;
    }
    Turn *dropped = turns.items[index];
    list_remove(&turns, dropped);
    free_turn(dropped);
}

static Turn *turn_of(const Thread *thread) {
    Turn *last = turns.count ? turns.items[turns.count - 1] : NULL;
    if (last && !last->is_over) return last;
    if (turns.count == MOST_TURNS) drop_a_dull_turn();
    Turn *turn = calloc(1, sizeof *turn);
    if (!turn) abort();
    turn->thread_name.outside = true;
    turn->follows_choice = is_after_choice;
    append_quoted_thread(&turn->thread_name, thread);
    list_add(&turns, turn);
    return turn;
}

static Event *event_at(Turn *turn, uint64_t index) {
    if (index < KEPT_AT_EACH_END) return &turn->first_events[index];
    return &turn->last_events[index % KEPT_AT_EACH_END];
}

static void place_event(Event *event, const Thread *thread, Progress progress) {
    Origin origin = origin_of(thread);
    const Frame *frame = origin.program ? origin.program : frame_top(thread);
    event->moment = moment_name(scheduler_ticks(), thread, progress);
    event->variable = 0;
    event->method = frame ? frame->method : NULL;
    event->bytecode_index = frame ? frame_bytecode_index(frame) : 0;
    event->is_in_program = origin.program != NULL;
    event->deed.outside = true;
    event->deed.length = 0;
}

static Event *add_event(const Thread *thread, Progress progress) {
    Turn *turn = turn_of(thread);
    Event *event = event_at(turn, turn->event_count++);
    place_event(event, thread, progress);
    return event;
}

static Slot value_now(const Action *action) {
    const char *place = (const char *)action->object + action->offset;
    switch (action->type) {
    case TYPE_BOOLEAN:
    case TYPE_BYTE: return int_value(*(const int8_t *)place);
    case TYPE_CHAR: return int_value(*(const uint16_t *)place);
    case TYPE_SHORT: return int_value(*(const int16_t *)place);
    case TYPE_INT:
    case TYPE_FLOAT: return int_value(*(const int32_t *)place);
    default: return long_value(*(const int64_t *)place);
    }
}

static void append_value(Buffer *text, const Action *action) {
    Slot value = action->kind == ACTION_READ ? value_now(action) : action->value;
    if (action->type == TYPE_OBJECT) {
        buffer_format(text, " = ");
        value_text_object(text, value.as_object);
    } else if (action->type != TYPE_VOID) {
        buffer_format(text, " = ");
        value_text_primitive(text, action->type, value);
    }
}

/* The insides of locks, latches and threads mean nothing to their user. */
static bool is_told_by_call(const Frame *library, const Action *action) {
    const Symbol *name = library->method->owner->name;
    return action->kind == ACTION_CALL || name_starts_with(name, "java/lang/Thread") ||
           name_starts_with(name, "java/io/") ||
           (name_starts_with(name, "java/util/concurrent/") &&
            !name_starts_with(name, "java/util/concurrent/atomic/"));
}

static void append_deed(Buffer *text, const Thread *thread, const Action *action, bool is_done) {
    static const char *const verbs[][2] = {
        [ACTION_READ] = {"read", "reads"},
        [ACTION_WRITE] = {"write", "writes"},
        [ACTION_UPDATE] = {"write", "writes"},
        [ACTION_LOCK] = {"lock", "locks"},
    };
    const Frame *library = origin_of(thread).library;
    if (action->kind == ACTION_CALL || (library && is_told_by_call(library, action))) {
        buffer_format(text, is_done ? "is in " : "go on in ");
        append_short_method(text, library ? library->method : thread->frame->method);
        return;
    }
    const Object *object = action->object;
    bool is_taken = action->kind == ACTION_LOCK && object->header & HEADER_LOCKED &&
                    !monitor_is_owned_by(thread, object);
    buffer_format(text, "%s ", is_taken && is_done ? "wants" : verbs[action->kind][is_done]);
    if (action->kind == ACTION_LOCK) {
        append_lock(text, object);
    } else {
        append_variable(text, action);
        if (is_done) append_value(text, action);
    }
    if (!library) return;
    buffer_format(text, ", in ");
    append_short_method(text, library->method);
}

static bool has_same_text(const Event *first, const Event *second) {
    return first->method == second->method && first->bytecode_index == second->bytecode_index &&
           strcmp(first->deed.data, second->deed.data) == 0;
}

void story_note_action(const Thread *thread, const Action *action, Pending pending) {
    if (!is_told()) return;
    if (schedule_settings()->knowledge.places[pending.place % PLACE_COUNT] == PLACE_PRIVATE) return;
    Event *event = add_event(thread, action->field ? PROGRESS_AT_FIELD : PROGRESS_BEFORE);
    event->variable = pending.variable ? pending.variable : UINT64_MAX;
    append_deed(&event->deed, thread, action, true);
}

void story_note_pending(__attribute__((unused)) const Thread *thread, const Action *action) {
    if (schedule_settings()->tells_story) pending_action = *action;
}

static void append_waiting(Buffer *text, const Thread *thread) {
    const Frame *library = origin_of(thread).library;
    if (thread->state == THREAD_TERMINATED) {
        buffer_format(text, "ends");
    } else if (thread->state == THREAD_BLOCKED) {
        buffer_format(text, "waits for ");
        append_lock(text, thread->awaited);
    } else {
        buffer_format(text, "waits%s", library ? " in " : "");
        if (library) append_short_method(text, library->method);
    }
}

void story_end_turn(const Thread *thread, Occasion occasion, bool is_chosen) {
    if (!is_told()) return;
    Turn *turn = turn_of(thread);
    place_event(&turn->ending, thread, PROGRESS_UNDER_WAY);
    turn->ending.moment = moment_name_at_end_of(scheduler_ticks());
    if (occasion == OCCASION_ACTION) {
        buffer_format(&turn->ending.deed, "is switched out, about to ");
        append_deed(&turn->ending.deed, thread, &pending_action, false);
        turn->interrupted_variable = runner_of(thread)->pending.variable;
        turn->is_preempted = turn->is_remarkable = true;
    } else if (occasion == OCCASION_SPIN) {
        buffer_format(&turn->ending.deed, "lets the others run");
    } else {
        append_waiting(&turn->ending.deed, thread);
    }
    turn->is_remarkable |= is_chosen;
    turn->is_over = true;
    is_after_choice = is_chosen;
}

static Buffer *add_remark(const Thread *thread) {
    Event *event = add_event(thread, PROGRESS_UNDER_WAY);
    turn_of(thread)->is_remarkable = true;
    return &event->deed;
}

void story_note_delay(const Thread *woken) {
    if (!is_told()) return;
    Buffer *text = add_remark(thread_current());
    buffer_format(text, "sees time pass, with others still to run, until ");
    append_quoted_thread(text, woken);
    buffer_format(text, " wakes");
}

void story_note_spurious_wake(const Thread *woken) {
    if (!is_told()) return;
    Buffer *text = add_remark(thread_current());
    buffer_format(text, "sees ");
    append_quoted_thread(text, woken);
    buffer_format(text, " wake up spuriously");
}

void story_note_waiter(const Thread *thread, uint32_t position, uint32_t count) {
    if (!is_told()) return;
    buffer_format(add_remark(thread), "wakes waiter %" PRIu32 " of %" PRIu32 ", not the first",
                  position + 1, count);
}

void story_note_deed(const Thread *thread, const char *deed) {
    if (is_told()) buffer_format(add_remark(thread), "%s", deed);
}

/* ---- Telling ---- */

/* The index of the kept event that follows, or the turn's count of events. */
static uint64_t next_kept(const Turn *turn, uint64_t index) {
    bool is_at_gap = index + 1 == KEPT_AT_EACH_END && turn->event_count > 2 * KEPT_AT_EACH_END;
    return is_at_gap ? turn->event_count - KEPT_AT_EACH_END : index + 1;
}

static void focus_on(Table *focus, uint64_t variable) {
    if (variable) table_put(focus, variable, focus);
}

static void find_focus(Table *focus) {
    for (uint32_t i = 0; i < turns.count; i++) {
        Turn *turn = turns.items[i];
        focus_on(focus, turn->interrupted_variable);
        uint64_t count = turn->event_count;
        for (uint64_t j = 0; j < FOCUS_AROUND_SWITCH && j < count; j++) {
            bool looks_back = turn->is_preempted || i + 1 == turns.count;
            if (looks_back) focus_on(focus, event_at(turn, count - 1 - j)->variable);
            if (turn->follows_choice) focus_on(focus, event_at(turn, j)->variable);
        }
    }
}

static void append_event(Buffer *text, const Turn *turn, const Event *event) {
    Buffer line = {.outside = true};
    buffer_format(&line, "%s", "");
    if (event->method) append_line(&line, event->method, event->bytecode_index);
    buffer_format(text, "%" PRIu64 "\t%s\t%s\t%s\n", event->moment, turn->thread_name.data,
                  line.data, event->deed.data);
    buffer_clear(&line);
}

static List events_to_show(Turn *turn, const Table *focus) {
    List shown = {.outside = true};
    for (uint64_t i = 0; i < turn->event_count; i = next_kept(turn, i)) {
        Event *event = event_at(turn, i);
        if (event->variable && !(event->is_in_program && table_get(focus, event->variable))) {
            continue;
        }
        if (!shown.count || !has_same_text(shown.items[shown.count - 1], event)) {
            list_add(&shown, event);
        }
    }
    return shown;
}

static void append_turn(Buffer *text, Turn *turn, const Table *focus) {
    List shown = events_to_show(turn, focus);
    bool has_gap = false;
    for (uint32_t i = 0; i < shown.count; i++) {
        const Event *event = shown.items[i];
        if (!event->variable || i < SHOWN_AT_EACH_END || i + SHOWN_AT_EACH_END >= shown.count) {
            append_event(text, turn, event);
        } else if (!has_gap) {
            buffer_format(text, "\t%s\t\t...\n", turn->thread_name.data);
            has_gap = true;
        }
    }
    bool is_of_note = shown.count > 0 || turn->is_remarkable || turn->follows_choice;
    if (turn->is_over && is_of_note) append_event(text, turn, &turn->ending);
    list_clear(&shown);
}

/* Of many turns, those at the choices and the last few are shown. */
static bool is_shown(uint32_t index, uint32_t shown_count) {
    const Turn *turn = turns.items[index];
    if (turns.count <= MOST_SHOWN_TURNS || index + SHOWN_AT_EACH_END >= turns.count) return true;
    const Turn *previous = index > 0 ? turns.items[index - 1] : turn;
    return shown_count < MOST_SHOWN_TURNS &&
           (turn->is_remarkable || turn->follows_choice || previous->follows_choice ||
            (turn->event_count > 0 && event_at(turns.items[index], 0)->is_in_program &&
             index + MOST_SHOWN_TURNS / 4 >= turns.count));
}

void story_tell(Buffer *text) {
    Table focus = {.outside = true};
    find_focus(&focus);
    uint32_t shown_count = 0;
    bool is_in_gap = false;
    for (uint32_t i = 0; i < turns.count; i++) {
        bool shows = is_shown(i, shown_count);
        if (shows) append_turn(text, turns.items[i], &focus);
        if (!shows && !is_in_gap) buffer_format(text, "\t\t\t...\n");
        shown_count += shows;
        is_in_gap = !shows;
    }
    table_clear(&focus);
}
