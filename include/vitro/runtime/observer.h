/* How the debugger, the tracer and history watch the program. Observers are outside the world, and
 * change nothing that the program can see, but for the one that puts locals in stack traces.
 *
 * Code is watched through probes, which exist only in the methods that some observer wants, so
 * everything else runs at full speed. Any member may be NULL. */
#ifndef VITRO_RUNTIME_OBSERVER_H
#define VITRO_RUNTIME_OBSERVER_H

#include "vitro/base/types.h"

typedef struct Observer {
    /* Planning. These only answer: they must not collect or switch threads. */

    /* Whether the method needs probes. It then runs in the exact form, and no shortcut replaces it.
     * Asked at the first call after probes_replan. */
    bool (*wants_method)(const Method *method);
    /* Asked for each bytecode of a wanted method. */
    bool (*wants_bytecode)(const Method *method, int bytecode_index);
    /* Whether this one frame needs a probe at every bytecode, as a frame being stepped does. Other
     * calls of its method stay fast. */
    bool (*wants_frame)(const Thread *thread, const Frame *frame);

    /* Reports, on the thread that they concern. These may call thread_honour_suspension. Every
     * observer gets every report, so each checks for itself that it cares. */

    /* Of a wanted method, native ones too, before its first bytecode's probe. */
    void (*method_entered)(Thread *thread, Frame *frame);
    /* Before the bytecode runs. Returns are seen here too. */
    void (*bytecode_reached)(Thread *thread, Frame *frame);
    /* A probed field instruction has resolved its field, and is about to use it. */
    void (*field_reached)(Thread *thread, Frame *frame, Field *field);
    /* Foreign code is about to use a field. `object` is NULL for a static one, and `new_value` for
     * a read. */
    void (*foreign_field_reached)(Thread *thread, const Field *field, Object *object,
                                  const Slot *new_value);
    /* A wanted native method returns, or frames_force_return takes effect. */
    void (*method_leaving)(Thread *thread, Frame *frame, Slot result);
    /* thread->exception reaches the top frame, with every frame still whole. It is reported once in
     * each run of Java frames: again after it has passed through C. `catcher` is the nearest frame
     * with a handler, beyond C code too, or NULL. */
    void (*exception_thrown)(Thread *thread, Frame *catcher, int handler_index);
    /* thread->exception leaves the frame, or is caught by that row of its exception table. These
     * two must not suspend. */
    void (*frame_unwound)(Thread *thread, Frame *frame);
    void (*exception_caught)(Thread *thread, Frame *frame, int row);

    void (*class_prepared)(Thread *thread, Class *class);
    /* A debugger or an agent has given it a new class file. This must not suspend. */
    void (*class_redefined)(Thread *thread, Class *class);
    void (*thread_started)(Thread *thread);
    void (*thread_ending)(Thread *thread);
    /* A virtual thread's frames have moved, and thread->stack_base with them. thread->carrier is
     * set in both reports, and the first comes from that carrier. They must not suspend. */
    void (*thread_mounted)(Thread *thread);
    void (*thread_unmounted)(Thread *thread);
    void (*monitor_contended)(Thread *thread, Object *object);
    void (*monitor_entered)(Thread *thread, Object *object); /* after contention only */
    void (*monitor_waiting)(Thread *thread, Object *object, int64_t milliseconds);
    void (*monitor_waited)(Thread *thread, Object *object, bool timed_out);
    /* The class library is up, and no agent or application code has run. */
    void (*vm_started)(Thread *thread);
    /* The process is about to end; shutdown hooks have run. */
    void (*vm_dying)(Thread *thread);

    /* From within a collection: it must not touch the heap. */
    void (*class_unloaded)(Class *class);
} Observer;

enum { MAXIMUM_OBSERVERS = 16 };

/* Ends with NULL. */
extern const Observer *observers[MAXIMUM_OBSERVERS + 1];

void observer_add(const Observer *observer);

/* The arguments are evaluated for each observer, so a held object is up to date for each. */
#define NOTIFY(report, ...)                                                                        \
    do {                                                                                           \
        for (const Observer **observer = observers; *observer; observer++) {                       \
            if ((*observer)->report) (*observer)->report(__VA_ARGS__);                             \
        }                                                                                          \
    } while (0)

#endif
