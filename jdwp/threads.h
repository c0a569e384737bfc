/* What the debugger has done to each thread: its suspend count, the frames that have been listed,
 * and the invocation that it is running. A thread is identified by its java.lang.Thread, since it
 * may be suspended before it starts.
 *
 * When every thread is suspended the VM is simply paused, which leaves no trace in its history.
 * Threads are suspended one by one only when some are to run and others not. */
#ifndef JDWP_THREADS_H
#define JDWP_THREADS_H

#include "ids.h"

typedef struct PendingInvoke {
    bool is_running;
    bool is_single_threaded;
    int32_t reply_id;
} PendingInvoke;

typedef struct DebuggedThread {
    uint64_t id;
    int32_t suspend_count;
    bool is_at_event; /* only such a thread can invoke methods */
    uint64_t
        stop_moment;     /* the name of the event's moment; 0 without an event or without history */
    bool has_moved;      /* time has moved, and the thread with it, although it is suspended */
    uint32_t generation; /* part of its frames' ids; 0 until they are listed */
    List frames;
    PendingInvoke invoke;
} DebuggedThread;

/* The result is valid until any thread is resumed. */
DebuggedThread *debugged_thread(const Object *thread_object);
int32_t threads_suspend_count(Object *thread_object);

/* Precedes suspending the thread for an event. True if it needs no further suspension: the debugger
 * has not resumed it since its last event, and it has only moved because all threads did. */
bool threads_note_event(const Object *thread_object, bool can_invoke);
void threads_suspend(Object *thread_object);
void threads_resume(Object *thread_object);
void threads_suspend_all(void);
void threads_resume_all(void);
/* Call this after a Resume command. Unless the VM is still suspended, it lets the collector free
 * the objects that the debugger has created. */
void threads_go_on(void);
/* Call this after creating an object. If no thread is suspended, no Resume will come, so the object
 * is released at once. */
void threads_release_unless_stopped(void);
/* Brings every suspend count to zero. */
void threads_release_all(void);
/* A new thread takes on the suspensions that are in force. */
void threads_admit(Thread *thread);

/* Why the VM may be paused, apart from suspend counts. */
typedef enum PauseReason {
    PAUSE_NO_DEBUGGER = 1, /* no debugger has attached yet */
    PAUSE_CONGESTION = 2,
    PAUSE_HELD_EVENTS = 4,
} PauseReason;

void threads_pause_for(PauseReason reason, bool applies);
/* While the VM works for the debugger on a thread of its own, it must not be paused. */
void threads_let_service_run(bool is_running);

/* The VM calls these two through the Listener: before time moves, and on reaching the present. */
void threads_note_time_moves(void);
void threads_apply_counts(void);
/* Where threads move together, they stand still until the debugger resumes this suspended thread,
 * or another that stands at an event or has a step. */
void threads_hold_time_for(const Object *thread_object);
/* Stops the program without suspending any thread, until the debugger next asks for a resumption.
 */
void threads_hold_until_resumed(void);
/* Whether the event is the one at which a thread stopped that the debugger still has suspended. */
bool threads_have_stopped_at(const Event *event);

Thread *read_suspended_thread(Reader *in);

/* The frames of a suspended thread, the top one first. */
const List *threads_frames(const Thread *thread);
void threads_forget_frames(const Thread *thread);
/* Writes the id of a frame from threads_frames. The top frame has depth 0. */
void write_frame_id(Writer *out, const Thread *thread, int32_t depth);
int32_t read_frame_depth(Reader *in, const Thread *thread);

#endif
