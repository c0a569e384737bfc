#include "opening.h"

#include "threads.h"

static uint64_t moment;

void opening_begin(const Event *stop) {
    if (stop->thread) threads_note_event(debug_thread_object(stop->thread), !stop->cannot_invoke);
    moment = debug_moment();
    debug_set_bookmark(moment);
}

void opening_note_look(void) {
    if (moment && debug_is_at_moment(moment)) debug_set_bookmark(0);
    moment = 0;
}
