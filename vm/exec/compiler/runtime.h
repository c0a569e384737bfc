/* What compiled code and the interpreter agree on.
 *
 * Compiled code runs on the native stack, and keeps the frames' slots in registers. It never
 * collects, throws or switches threads. For any of that it leaves: each compiled function on the
 * native stack writes its frames to the JVM stack, where the interpreter would have had them, and
 * returns HAS_LEFT. The interpreter then goes on from the top frame. */
#ifndef VITRO_EXEC_COMPILER_RUNTIME_H
#define VITRO_EXEC_COMPILER_RUNTIME_H

#include "../instruction.h"
#include "vitro/base/object.h"

/* Compiled code counts spare ticks: the slice's, less this margin. It checks that they are not
 * negative, and may then spend the margin without another check. The interpreter runs the last
 * ticks, so a slice ends at the same place in both. */
enum { TICK_MARGIN = 32 };
#define HAS_LEFT INT64_MIN

/* The other slots of the arguments are passed in the JVM stack. */
enum { REGISTER_SLOTS = 3 };

typedef struct Outcome {
    uint64_t result;
    int64_t spare_ticks; /* or HAS_LEFT */
} Outcome;

/* The caller has taken the call's tick. `locals` is where the callee's frame would start. */
#define CODE_PARAMETERS                                                                            \
    Slot *locals, int64_t spare_ticks, uint64_t first, uint64_t second, uint64_t third
typedef Outcome (*Code)(Method *method, CODE_PARAMETERS);

/* A frame that a unit stands for. Slots are counted from the first local of the unit's own. */
typedef struct InlinedFrame {
    Method *method;
    const struct InlinedFrame *caller; /* NULL for the unit's own method */
    const Instruction *call;           /* in the caller */
    int32_t slot;                      /* of its Frame */
} InlinedFrame;

/* A slot that the code leaves for `leave` to write: a constant, or a copy of another slot. */
typedef struct Fill {
    uint16_t slot;
    bool is_copy;
    uint64_t bits; /* or the other slot */
} Fill;

typedef enum ExitKind {
    EXIT_GUARD,   /* a check has failed, or ticks or Eden have run out */
    EXIT_CALL,    /* the callee has left; or it has returned, and then a check has failed */
    EXIT_FOR_VM,  /* the instruction always takes a slow path */
    EXIT_OF_LOOP, /* the unit is of one loop, which has ended */
} ExitKind;

typedef struct Exit {
    const InlinedFrame *frame;
    const Instruction *position;
    ExitKind kind;
    int32_t tick_change; /* since the count that the code stores */
    uint32_t fill_count;
    Fill fills[];
} Exit;

/* Before it calls `leave`, the code stores this in place of its own Frame. */
typedef struct ExitNote {
    int32_t exit;
    int64_t spare_ticks;
    Slot result; /* of an EXIT_CALL's callee */
} ExitNote;

_Static_assert(sizeof(ExitNote) == sizeof(Frame), "the note takes the frame data's place");

typedef enum Effort {
    EFFORT_QUICK, /* little is inlined, and LLVM does not optimise it */
    EFFORT_BRISK, /* it is large and others were waiting, so LLVM's costly passes are left out */
    EFFORT_FULL,
} Effort;

/* One compilation of a method or a loop. It lies outside the world, and lasts as long as the
 * process, since a checkpoint may refer to it. */
typedef struct Unit {
    struct EntryPoint *entry;
    Code code;
    uint64_t serial;
    uint64_t hash;        /* of its IR */
    int32_t stack_extent; /* in bytes, from its first local */
    uint32_t size;        /* in instructions of the fast form */
    Effort effort;
    List methods; /* its own and those that it includes */
    List exits;
    List frames;
    uint32_t surprises; /* exits that a newer profile might avoid */
    uint32_t patience;  /* how many of them are put up with */
    uint64_t first_surprise_slice;
} Unit;

/* It has a meaning only between entering compiled code and being back in the interpreter. */
typedef struct Crossing {
    char *stack_limit;
    char *native_stack_limit;
    Thread *thread;
    /* While code is leaving: the frames written so far, or NULL if the callee declined the call. */
    Frame *top;
    Frame *lowest;
    SlowPath slow_path; /* if an interpreted callee wants one */
    bool may_reenter;   /* whether the top frame's position may be entered again at once */
    Unit *surprised;    /* one that has run out of patience */
} Crossing;

extern __attribute__((visibility("hidden"))) Crossing crossing;

/* What compiled code calls. Those that give a bool have changed nothing if it is false. */

/* exits.c */
Outcome leave(Unit *unit, Slot *locals, const ExitNote *note);

/* handlers/compiled_calls.c. A callee that cannot be entered declines: it writes the arguments to
 * the JVM stack, and its caller leaves before the call. */
Outcome call_interpreter(Method *method, CODE_PARAMETERS);
/* Selects by the method cache. */
Outcome call_from_cache(uintptr_t subject, CODE_PARAMETERS);

/* helpers.c */
bool help_is_subtype(const Class *class, const Class *target);
bool help_can_store(const Array *array, const Object *value);
bool help_lock(Object *object, Frame *frame);
bool help_unlock(Object *object);
bool help_unlock_method(const Frame *frame, uint32_t expected);
/* For Unsafe, off the heap. The ticks are those after the call's own. */
bool help_read_memory(int64_t address, Slot *into, size_t size, int64_t spare_ticks);
bool help_write_memory(int64_t address, uint64_t bits, size_t size, int64_t spare_ticks);

#endif
