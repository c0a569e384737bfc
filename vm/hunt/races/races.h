/* The race detector: happens-before with epochs, after FastTrack (Flanagan and Freund, 2009).
 *
 * Each thread has a clock, and knows how far each other thread's clock had come when that thread
 * last synchronised with it. Each variable remembers its latest accesses. Two accesses race if one
 * is a write and the later thread does not know of the earlier one.
 *
 * All of it is outside the world, and nothing here collects or switches threads. Its tables have a
 * fixed size. What falls out of one can hide a race, but can never make a false one. */
#ifndef VITRO_HUNT_RACES_H
#define VITRO_HUNT_RACES_H

#include "../origin.h"
#include "vitro/base/object.h"

/* detector.c */

void races_create(void);

/* clocks.c */

/* Each thread's knowledge has room for every other, so memory grows with the square of this. */
enum { MOST_ACTORS = 1 << 14 };

/* A vector clock. It is shared until one of its users changes it. */
typedef struct Times {
    uint32_t users;
    uint32_t count;
    uint32_t of[]; /* by actor */
} Times;

/* What the detector knows of a thread. It outlasts the thread. */
typedef struct Actor {
    uint16_t index; /* from 1 */
    uint32_t thread_number;
    uint32_t time;
    Times *known; /* of the others */
    Buffer name;
    Buffer owned_locks; /* of Lock: those of java.util.concurrent */
    uint32_t locks;     /* the path of all the locks that it holds */
    bool are_locks_stale;
    bool reads_optimistically;
    bool is_carrier;
    struct Actor *passenger; /* the virtual thread that a carrier carried last */
} Actor;

/* NULL if there are too many. */
Actor *actor_create(const Thread *thread);
/* NULL beyond the last. */
Actor *actor_at(uint16_t index);

static inline bool actor_knows(const Actor *actor, uint16_t other, uint32_t time) {
    return other == actor->index ||
           (other < actor->known->count && actor->known->of[other] >= time);
}

/* A release at a position of an object happens before each later acquire there. A position is an
 * offset, or one of these, which no field has. */
enum { AT_MONITOR, AT_START, AT_PERMIT, AT_INITIALIZATION };
void actor_release(Actor *actor, const Object *object, size_t position);
void actor_acquire(Actor *actor, const Object *object, size_t position);

/* paths.c gives numbers to stacks and to lists of locks, so that an access can remember them. */

typedef struct PathStep {
    uint32_t previous; /* 0 for none */
    uint32_t subject;  /* the number of a method, or of a lock's class */
    uint32_t detail;   /* where the previous frame stands, or the lock's identity hash */
} PathStep;

uint32_t path_extend(PathStep step);
PathStep path_last_step(uint32_t path);
bool paths_are_too_many(void);
void paths_forget(void);

/* contexts.c follows the running thread's frames. */

typedef enum CodeKind {
    CODE_UNKNOWN,
    CODE_PROGRAM,
    CODE_UNSYNCHRONIZED, /* a class of the JDK that leaves locking to its user, as ArrayList does */
    CODE_CONCURRENT,     /* java.util.concurrent */
    CODE_LIBRARY,        /* the rest of the JDK, which races on purpose here and there */
} CodeKind;

CodeKind code_kind(const Class *class);

typedef struct Context {
    const Frame *frame;
    uint32_t path; /* 0 until it is needed */
    bool is_checked;
    /* In a class's initialiser or a finaliser, whose order the VM takes care of. */
    bool is_exempt;
    /* The VM loads a class or links a call. The locks that this takes would order two threads only
     * by accident, and so hide their races. */
    bool is_for_vm;
    bool ends_virtual_thread;
} Context;

/* That of the thread's top frame. */
Context *context_of(const Thread *thread);
uint32_t context_path(Context *context);
void contexts_forget(void);

/* variables.c */

typedef struct Access {
    uint32_t time;
    uint32_t stack;
    uint32_t locks;
    uint16_t actor; /* 0 if there has been no access */
    uint16_t bytecode_index;
} Access;

/* Checks a read or a write of a variable that is not volatile, and remembers it. */
void variable_access(Thread *thread, Actor *actor, const Action *action);
void actor_note_owned_lock(Actor *actor, const Object *object, bool is_owned);

/* reports.c */

/* Prints the race, unless one like it has been printed. */
void report_race(const Action *action, Access later, Access earlier, bool was_write);

#endif
