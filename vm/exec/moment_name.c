/* A tick has no call and no backward branch in it. So the bytes of code that lie ahead of a thread,
 * summed over its frames, fall with every bytecode that it runs within the tick, and tell those
 * bytecodes apart. */
#include "vitro/exec/moment_name.h"

#include "vitro/exec/frame.h"

/* The last place is that of the tick's end. */
enum { INNER_PLACES = PLACES_PER_TICK - 1 };

static uint64_t code_ahead(const Frame *frame) {
    if (frame_is_native(frame)) return 1;
    return frame->method->info->code_length - (uint64_t)frame_bytecode_index(frame);
}

uint64_t moment_name(uint64_t tick, const Thread *thread, Progress progress) {
    const Frame *frame = frame_top(thread);
    /* An intrinsic's call of a helper takes no tick and yet adds a frame. Adding that frame's code
     * would give the sum of an earlier bytecode, so a hash of it is added instead. */
    uint64_t ahead = 0;
    for (; frame && frame_is_helper(frame); frame = frame_caller(frame)) {
        ahead = (ahead + code_ahead(frame)) * HASH_MULTIPLIER >> 40;
    }
    for (; frame; frame = frame_caller(frame)) {
        ahead += code_ahead(frame);
    }
    uint64_t before_end = ahead * PROGRESS_KINDS + (PROGRESS_KINDS - 1 - progress);
    return tick * PLACES_PER_TICK + (INNER_PLACES - 1 - before_end % INNER_PLACES);
}
