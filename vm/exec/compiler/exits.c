/* Writes the frames of a compiled function that leaves for the interpreter. */
#include "runtime.h"
#include "vitro/heap/heap.h"
#include "vitro/thread/thread.h"

Crossing crossing;

static void fill_slots(const Exit *exit, Slot *locals) {
    for (const Fill *fill = exit->fills; fill < exit->fills + exit->fill_count; fill++) {
        locals[fill->slot].bits = fill->is_copy ? locals[fill->bits].bits : fill->bits;
    }
}

/* Returns the top one. Whoever called the unit links the lowest. */
static Frame *write_frames(const Exit *exit, Slot *locals) {
    Frame *top = (Frame *)(locals + exit->frame->slot);
    const Instruction *position = exit->position;
    for (const InlinedFrame *inlined = exit->frame; inlined; inlined = inlined->caller) {
        Frame *frame = (Frame *)(locals + inlined->slot);
        Frame *caller = inlined->caller ? (Frame *)(locals + inlined->caller->slot) : NULL;
        *frame = (Frame){inlined->method, caller, position};
        position = inlined->call;
        crossing.lowest = frame;
    }
    return top;
}

/* Many checks share an exit, so the cause is guessed from what has run out. */
static bool is_surprise(const Exit *exit, int64_t spare_ticks) {
    enum { LARGEST_USUAL_OBJECT = 256 };
    return (exit->kind == EXIT_GUARD || exit->kind == EXIT_CALL) && spare_ticks >= TICK_MARGIN &&
           allocator->limit - allocator->top > LARGEST_USUAL_OBJECT;
}

static void begin_leaving(Unit *unit, const Exit *exit, ExitNote note, Frame *top) {
    crossing.top = top;
    crossing.slow_path = NULL;
    crossing.may_reenter = exit->kind == EXIT_OF_LOOP;
    crossing.thread->ticks_left = note.spare_ticks + exit->tick_change + TICK_MARGIN;
    if (exit->kind == EXIT_CALL) {
        *frame_slot(top, top->position->result) = note.result;
        top->position++;
    }
    if (is_surprise(exit, note.spare_ticks) && ++unit->surprises >= unit->patience) {
        crossing.surprised = unit;
    }
}

Outcome leave(Unit *unit, Slot *locals, const ExitNote *note) {
    ExitNote kept = *note;
    const Exit *exit = unit->exits.items[kept.exit];
    Frame *callee = crossing.lowest;
    fill_slots(exit, locals);
    Frame *top = write_frames(exit, locals);
    if (kept.spare_ticks != HAS_LEFT) {
        begin_leaving(unit, exit, kept, top);
    } else if (crossing.top) {
        callee->caller = top;
    } else {
        crossing.top = top;
    }
    return (Outcome){0, HAS_LEFT};
}
