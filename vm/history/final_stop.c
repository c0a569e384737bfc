/* Holds the program for a debugger where it would otherwise end: at its exit under -XX:+StopAtExit,
 * and at the crash or the cut that ends a recording.
 *
 * The end itself is a poor place to stop. At an exit there may be no frame left, and a thread that
 * has crashed cannot run a debugger's invocations. So the program runs to its end, and then goes
 * back to the last bytecode that is worth showing. From then on it also stops there whenever it
 * passes that bytecode going forward. */
#include "travel.h"

#include "vitro/class/loader_table.h"
#include "vitro/options/options.h"
#include "vitro/outside/ending.h"
#include "vitro/thread/thread.h"

static struct {
    bool is_unattended;
    bool is_exit_due; /* the present is at the exit, which the debugger has not been shown yet */
    StopCause cause;
    uint32_t thread; /* the one that it must be in, or 0 for any */
    bool is_found;
    Moment moment;
    Buffer description;
} final = {.description.outside = true};

void final_stop_set_attended(bool is_attended) {
    final.is_unattended = !is_attended;
    if (!is_attended) final.is_exit_due = false;
}

void history_hold_before_exit(Thread *thread) {
    if (!position.is_kept || history_has_invocations()) return;
    /* A bookmark that lies beyond the end of a recording will never be reached. */
    bookmark_clear();
    travel.stage = STAGE_RUNNING;
    if (!options.stop_at_exit || final.is_unattended) return;
    final.is_exit_due = true;
    thread_return_to_loop(thread);
}

bool final_stop_is_due(void) {
    return !position.is_past && (final.is_exit_due || replay_ending());
}

void final_stop_note_shown(void) {
    final.is_exit_due = false;
}

void final_stop_set_out(void) {
    const Ending *ending = replay_ending();
    if (ending && final.is_unattended) replay_exit_at_ending();
    final.cause = travel.cause = ending ? STOP_END_OF_FILE : STOP_EXIT;
    final.thread = ending ? ending->thread : 0;
    final.is_found = false;
    final.description.length = 0;
    if (ending) replay_describe_ending(&final.description);
    /* A run that was killed may have been hanging, so it is shown as it was at the very end. */
    if (ending && !ending->is_crash && !ending->is_mid_slice) {
        travel_arrive(STOP_END_OF_FILE);
        return;
    }
    hooks->depart();
    search_begin(position.now);
}

void final_stop_describe(Buffer *text) {
    bool is_exit = final.cause == STOP_EXIT;
    buffer_format(text, "%s", is_exit ? "the program is about to exit" : final.description.data);
}

/* An exit is shown in the program's own code, since what follows is the JDK's shutdown. */
bool final_stop_may_be_in(const Method *method) {
    if (final.cause != STOP_EXIT) return true;
    return !method->is_hidden && loader_is_of_program(method->owner->loader);
}

void final_stop_note_report(void) {
    Moment now = position.now;
    if (now.phase != PHASE_BYTECODE || (final.thread && now.thread != final.thread)) return;
    if (!final_stop_may_be_in(method_by_number(now.method))) return;
    final.is_found = true;
    final.moment = now;
}

const Moment *final_stop_moment(void) {
    return final.is_found ? &final.moment : NULL;
}

StopCause final_stop_cause(void) {
    return final.cause;
}
