/* Translated code. An instruction names frame slots as registers, by their distance in bytes from
 * the frame data: locals lie below it, operands above.
 *
 * Handlers jump from one to the next by tail calls, with the interpreter's state in registers. They
 * never collect, throw or switch threads. For all that, a handler stores the state and returns a
 * slow path, which `interpret` runs as ordinary C with the frame made exact. */
#ifndef VITRO_EXEC_INSTRUCTION_H
#define VITRO_EXEC_INSTRUCTION_H

#include "operations.h"
#include "vitro/exec/frame.h"
#include "vitro/exec/intrinsic.h"

typedef struct Resumption Resumption;

/* Gets the top frame, and says how to go on from whatever its position is afterwards. */
typedef Resumption (*SlowPath)(Thread *thread, Frame *frame);
/* Returns NULL when the frame that C called has returned. `last` is the result of the instruction
 * before, if that was arithmetic on doubles. */
typedef SlowPath HandlerFunction(const Instruction *instruction, Frame *frame, Thread *thread,
                                 int64_t ticks, double last);
typedef HandlerFunction *Handler;

struct Resumption {
    Handler handler; /* not used if the slow path has thrown */
};

typedef struct SwitchRow {
    int32_t key;
    const Instruction *target;
} SwitchRow;

typedef struct SwitchTable {
    const Instruction *otherwise;
    uint32_t count;
    SwitchRow rows[]; /* by ascending key */
} SwitchTable;

typedef struct Adapter {
    Method *method;
    Handle appendix;
} Adapter;

struct Instruction {
    /* Its operation's; or the probe; or, in the fast form, one that runs the next few too. */
    Handler handler;
    uint16_t operation;
    uint16_t bytecode_index;
    int32_t result; /* where the result goes; for a write, where the value comes from */
    int32_t left;
    int32_t right;
    union {
        Slot constant;
        Handle reference;
        const Instruction *target;
        const SwitchTable *table;
        Class *class;
        Method *method;
        const Adapter *adapter;
        Substitute substitute;
        struct {
            uint32_t field_offset;
            uint32_t class_mask; /* 0 where any receiver will do */
        } getter;
    };
};

extern const Handler operation_handlers[OPERATION_COUNT];

/* These take the place of an operation's handler, in the exact form. */
HandlerFunction handle_probe;
HandlerFunction handle_entry_probe;

/* The entries of methods that have no translation: not yet, or not ever. */
extern const Instruction unplanned_entry;
extern const Instruction native_entry;
/* Tries the intrinsic first, for the calls that could not know their callee. */
extern const Instruction intrinsic_entry;

static inline Slot *frame_slot(const Frame *frame, int32_t offset) {
    return (Slot *)((char *)frame + offset);
}

/* What tells one class or method from another in 32 bits; see world_allocate. */
static inline uint32_t short_address(const void *block) {
    return (uint32_t)(uintptr_t)block;
}

#endif
