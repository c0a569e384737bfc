/* Frames on a JVM stack. From low addresses to high, a frame is its local slots, the frame data
 * (struct Frame), and its operand stack with one spare slot. A callee's first locals are its
 * caller's top operands. Nothing here collects or switches threads.
 *
 * Whenever other code than the interpreter's handlers runs, every frame is exact: its locals and
 * operands are what the class file says they are before the bytecode at frame_bytecode_index. */
#ifndef VITRO_EXEC_FRAME_H
#define VITRO_EXEC_FRAME_H

#include "vitro/base/area.h"
#include "vitro/class/class.h"
#include "vitro/classfile/typeflow.h"

struct Frame {
    Method *method; /* NULL in an entry frame, which marks a call from C */
    Frame *caller;
    const Instruction *position; /* the running instruction, and so the callee's return address */
};

static inline Slot *frame_locals(const Frame *frame) {
    return (Slot *)((char *)frame - frame->method->callable.locals_size);
}

static inline Slot *frame_operands(const Frame *frame) {
    return (Slot *)(frame + 1);
}

static inline bool frame_is_native(const Frame *frame) {
    return frame->method->access & ACCESS_NATIVE;
}

/* These pass over entry frames, and give NULL when no frame is left. */
Frame *frame_top(const Thread *thread);
Frame *frame_caller(const Frame *frame);

/* Whether C code called the method: the VM, reflection or JNI. */
static inline bool frame_called_from_c(const Frame *frame) {
    return frame->caller->method == NULL;
}

/* Whether an intrinsic called the method as its helper, which takes no tick. */
bool frame_is_helper(const Frame *frame);

/* -1 in a native method. */
int frame_bytecode_index(const Frame *frame);

/* The kinds of a Java method's slots. `callee` is the frame that it called, or NULL. Operands that
 * have become the callee's locals are left out of the depth. */
FrameKinds frame_kinds(const Frame *frame, const Frame *callee);

/* Precedes a write to the frame's locals or operands: the fast form may be counting on an operand
 * being the same as a local or a constant. */
void frame_leave_fast_form(Frame *frame);

/* Whether the thread is stopped where its top frames can be dropped: in a probe, in the report of
 * a throw, or at the end of a slice. */
bool frames_can_redirect(const Thread *thread);
/* Drops the frames down to and with `frame`, and releases their monitors. The caller then stands
 * before its invoke again, whose probes do not fire again. None of the frames may be native or
 * called from C. */
void frames_pop(Thread *thread, Frame *frame);
/* Whether that has happened at this stop, so that the call is still to be made again. */
bool frames_were_popped(const Thread *thread);
/* When the thread goes on, its top frame returns this value at once. */
void frames_force_return(Thread *thread, Slot value);

/* The end of the used part of the thread's JVM stack. */
char *frames_end(const Thread *thread);
/* For checkpoints, on the loop: shows the used part of both stacks of each thread. */
void threads_visit_used_stacks(AreaVisitor visit, void *context);

#endif
