/* An action is something that a thread does and that another thread could notice (JLS 17.4.2): a
 * read or a write of the heap, or the entry into a monitor. A seeded schedule switches threads
 * before actions, and the race detector observes them.
 *
 * Watching them takes no probes, and works in every form. The interpreter's handlers for these
 * operations are exchanged once, before any code is translated, so a run that watches nothing pays
 * nothing. Getters are then not replaced, nor is any intrinsic that a watcher must see into. */
#ifndef VITRO_EXEC_ACTION_H
#define VITRO_EXEC_ACTION_H

#include "vitro/base/types.h"

typedef enum ActionKind {
    ACTION_READ,
    ACTION_WRITE,
    ACTION_UPDATE, /* reads and may write, as one step */
    ACTION_LOCK,
    ACTION_CALL, /* of a native method that acts on something else than the heap */
} ActionKind;

/* It lasts until the next collection. */
typedef struct Action {
    ActionKind kind;
    Type type;          /* of the value */
    Object *object;     /* the mirror, for a static field */
    const Field *field; /* NULL unless a field instruction names it */
    size_t offset;      /* in the object; 0 for its monitor */
    Slot value;         /* that is to be written */
    bool is_volatile;
} Action;

/* In each call the thread's top frame stands at the action, but its operands may not be exact. */
typedef struct ActionScheduler {
    /* Whether another thread is to run first. It must not collect or switch threads. */
    bool (*must_wait)(Thread *thread, const Action *action);
    /* Follows that answer, with the frames exact, and switches threads. */
    void (*wait)(Thread *thread);
    /* Precedes a native method, in its frame. It may switch threads. */
    void (*before_native)(Thread *thread, Frame *frame);
    /* The action happens now. NULL is allowed. */
    void (*performing)(Thread *thread, const Action *action);
} ActionScheduler;

/* None of these may collect or switch threads. A monitor's entry is not reported here, but by
 * monitors_observe, which also knows of the entries that C code makes. */
typedef struct ActionObserver {
    void (*performing)(Thread *thread, const Action *action);
    void (*before_native)(Thread *thread, Frame *frame);
    void (*after_native)(Thread *thread, Frame *frame);
    /* Whether the method's body must run, though it has an intrinsic. */
    bool (*wants_body)(const Method *method);
} ActionObserver;

/* Both precede the first Java code. */
void actions_schedule(const ActionScheduler *chosen);
void actions_observe(const ActionObserver *chosen);

/* Whether either has been called. */
extern bool actions_are_watched;

/* Has the watchers hear of fields, elements and locks from now on. Before that they hear only of
 * native methods, so that start-up stays quick. */
void actions_start(void);

/* While there is an observer: the lowest frame that has made a call since the observer last reset
 * this. The frames below it still stand where they stood then. */
extern const Frame *lowest_calling_frame;

#endif
