#include "threads.h"

#include <stdlib.h>

#include "requests.h"

/* The DebuggedThreads, by id. A thread without an entry has the suspend count of the whole VM. */
static Table debugged = {.outside = true};
static int32_t vm_suspend_count;
static bool is_all_suspended;
static int pause_reasons;
static bool service_is_running;
static uint32_t last_generation;
/* In the past, either all threads run or none does. None does while the thread with this id is
 * suspended. It is 0 if there is no such thread. */
static uint64_t time_holder;
static bool awaits_resumption;

DebuggedThread *debugged_thread(const Object *thread_object) {
    uint64_t id = debug_object_id(thread_object);
    DebuggedThread *state = table_get(&debugged, id);
    if (state) return state;
    state = calloc(1, sizeof *state);
    state->id = id;
    state->suspend_count = vm_suspend_count;
    state->frames.outside = true;
    table_put(&debugged, id, state);
    return state;
}

static DebuggedThread *state_of(const Thread *thread) {
    return debugged_thread(debug_thread_object(thread));
}

int32_t threads_suspend_count(Object *thread_object) {
    const DebuggedThread *state = table_get(&debugged, debug_object_id(thread_object));
    if (debug_thread(thread_object)) return state ? state->suspend_count : vm_suspend_count;
    bool is_new = debug_thread_status(thread_object) == STATUS_NOT_STARTED;
    return state && is_new ? state->suspend_count : 0;
}

/* ---- From counts to the scheduler ---- */

static void apply_pause(void) {
    bool is_held = (time_holder && debug_threads_move_together()) ||
                   (awaits_resumption && !debug_is_invoking());
    debug_set_paused((is_all_suspended || is_held || pause_reasons) && !service_is_running);
}

static void apply_count(Thread *thread) {
    bool is_suspended = threads_suspend_count(debug_thread_object(thread)) > 0;
    if (is_suspended == debug_is_suspended(thread)) return;
    ChangeKind kind = is_suspended ? CHANGE_SUSPEND : CHANGE_RESUME;
    debug_change(&(Change){.kind = kind, .thread = debug_thread_number(thread)}, NULL);
}

static bool counts_suspend_all(void) {
    if (vm_suspend_count == 0) return false;
    for (TableEntry *entry = NULL; (entry = table_next(&debugged, entry));) {
        const DebuggedThread *state = entry->value;
        Object *object = state->suspend_count == 0 ? debug_find_object(state->id) : NULL;
        if (object && debug_thread(object)) return false;
    }
    return true;
}

void threads_apply_counts(void) {
    is_all_suspended = counts_suspend_all();
    if (!is_all_suspended || service_is_running) {
        for (Thread *thread = NULL; (thread = debug_next_of_all_threads(thread));) {
            apply_count(thread);
        }
    }
    apply_pause();
}

/* A change to one thread's count affects the others only if it pauses or unpauses the whole VM. */
static void apply_count_of(Object *thread_object) {
    Thread *thread = debug_thread(thread_object);
    if (is_all_suspended || counts_suspend_all()) {
        threads_apply_counts();
    } else if (thread) {
        apply_count(thread);
        apply_pause();
    }
}

void threads_admit(Thread *thread) {
    apply_count(thread);
}

void threads_pause_for(PauseReason reason, bool applies) {
    int reasons = applies ? pause_reasons | (int)reason : pause_reasons & ~(int)reason;
    if (reasons == pause_reasons) return;
    pause_reasons = reasons;
    apply_pause();
}

void threads_let_service_run(bool is_running) {
    service_is_running = is_running;
    threads_apply_counts();
}

/* ---- Counting ---- */

static void forget_frames(DebuggedThread *state) {
    state->generation = 0;
    list_clear(&state->frames);
}

/* Frees the entry if the thread is neither suspended nor running an invocation. */
static void prune(DebuggedThread *state) {
    if (state->suspend_count > 0 || vm_suspend_count > 0 || state->invoke.is_running) return;
    table_remove(&debugged, state->id);
    free(state);
}

static void leave_event(DebuggedThread *state) {
    state->is_at_event = false;
    forget_frames(state);
}

static void count_down(DebuggedThread *state) {
    bool was_suspended = state->suspend_count > 0;
    if (was_suspended && --state->suspend_count > 0) return;
    bool is_driven = was_suspended && (state->stop_moment || requests_step_of(state->id));
    if (is_driven || state->id == time_holder) time_holder = 0;
    if (!state->invoke.is_running) state->stop_moment = 0;
    state->has_moved = false;
    leave_event(state);
    prune(state);
}

/* `action` may free its entry. */
static void for_each_state(void (*action)(DebuggedThread *state)) {
    SCOPED_LIST(states);
    for (TableEntry *entry = NULL; (entry = table_next(&debugged, entry));) {
        list_add(&states, entry->value);
    }
    for (uint32_t i = 0; i < states.count; i++) {
        action(states.items[i]);
    }
}

static void count_up(DebuggedThread *state) {
    state->suspend_count++;
}

bool threads_note_event(const Object *thread_object, bool can_invoke) {
    DebuggedThread *state = debugged_thread(thread_object);
    bool is_still_suspended = state->has_moved && state->stop_moment;
    state->is_at_event = can_invoke;
    state->stop_moment = debug_moment();
    state->has_moved = false;
    return is_still_suspended;
}

void threads_suspend(Object *thread_object) {
    if (!time_holder && debug_thread(thread_object)) time_holder = debug_object_id(thread_object);
    count_up(debugged_thread(thread_object));
    apply_count_of(thread_object);
}

void threads_resume(Object *thread_object) {
    count_down(debugged_thread(thread_object));
    apply_count_of(thread_object);
}

void threads_suspend_all(void) {
    vm_suspend_count++;
    for_each_state(count_up);
    threads_apply_counts();
}

void threads_resume_all(void) {
    if (vm_suspend_count > 0) vm_suspend_count--;
    for_each_state(count_down);
    threads_apply_counts();
}

static void release_objects(void) {
    if (vm_suspend_count == 0) debug_change(&(Change){.kind = CHANGE_RELEASE}, NULL);
}

void threads_go_on(void) {
    release_objects();
    if (!awaits_resumption) return;
    awaits_resumption = false;
    apply_pause();
}

void threads_release_unless_stopped(void) {
    if (debugged.count == 0) release_objects();
}

static void release(DebuggedThread *state) {
    state->suspend_count = 0;
    state->invoke.is_running = false;
    count_down(state);
}

void threads_release_all(void) {
    vm_suspend_count = 0;
    for_each_state(release);
    threads_apply_counts();
    threads_go_on();
}

/* ---- Moving in time ---- */

void threads_hold_time_for(const Object *thread_object) {
    time_holder = debugged_thread(thread_object)->id;
    apply_pause();
}

void threads_hold_until_resumed(void) {
    awaits_resumption = true;
    apply_pause();
}

bool threads_have_stopped_at(const Event *event) {
    const DebuggedThread *state =
        table_get(&debugged, debug_object_id(debug_thread_object(event->thread)));
    return state && state->has_moved && debug_is_at_moment(state->stop_moment);
}

static void move_with_time(DebuggedThread *state) {
    state->has_moved = state->suspend_count > 0;
    leave_event(state);
}

void threads_note_time_moves(void) {
    for_each_state(move_with_time);
}

/* ---- Frames ---- */

Thread *read_suspended_thread(Reader *in) {
    Object *object = read_object_of_kind(in, OBJECT_THREAD);
    if (!object) return NULL;
    Thread *thread = debug_thread(object);
    if (debug_thread_status(object) == STATUS_ZOMBIE) reader_fail(in, ERROR_INVALID_THREAD);
    if (threads_suspend_count(object) == 0) reader_fail(in, ERROR_THREAD_NOT_SUSPENDED);
    if (!thread) reader_fail(in, ERROR_INVALID_THREAD);
    return thread;
}

const List *threads_frames(const Thread *thread) {
    DebuggedThread *state = state_of(thread);
    if (state->generation == 0) {
        last_generation = last_generation % UINT32_MAX + 1;
        state->generation = last_generation;
        debug_frames(thread, &state->frames);
    } else if (debug_is_virtual(debug_thread_object(thread))) {
        /* A carrier may have mounted it since, which moves its frames. */
        state->frames.count = 0;
        debug_frames(thread, &state->frames);
    }
    return &state->frames;
}

void threads_forget_frames(const Thread *thread) {
    forget_frames(state_of(thread));
}

void write_frame_id(Writer *out, const Thread *thread, int32_t depth) {
    write_i32(out, (int32_t)state_of(thread)->generation);
    write_i32(out, depth);
}

int32_t read_frame_depth(Reader *in, const Thread *thread) {
    uint32_t generation = (uint32_t)read_i32(in);
    uint32_t depth = (uint32_t)read_i32(in);
    if (in->error) return 0;
    const DebuggedThread *state = state_of(thread);
    if (generation != state->generation || depth >= state->frames.count) {
        reader_fail(in, ERROR_INVALID_FRAMEID);
    }
    return (int32_t)depth;
}
