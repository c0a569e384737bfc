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

/* A slow path is given the top frame, and returns the handler to run at the position that the top
 * frame has afterwards. */
typedef Resumption (*SlowPath)(Thread *thread, Frame *frame);
/* A handler returns the slow path to run, or NULL when the frame that C called has returned. `last`
 * is the previous instruction's result, if that was arithmetic on doubles. */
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

/* What the compiler has noted on an instruction of the fast form. The first two replace its
 * handler, and no fused handler runs through them. */
enum {
    MARK_ENTRY_POINT = 1,
    MARK_PROFILED = 2,
    MARK_DECLINED = 4, /* the intrinsic that it calls has declined at least once */
};

struct Instruction {
    /* The operation's own handler, or a probe, or in the fast form a fused handler that also runs
     * the next few instructions. */
    Handler handler;
    uint8_t operation;
    uint8_t marks;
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
        const Field *field; /* see note_watched_field */
        const Adapter *adapter;
        Substitute substitute;
        struct {
            uint32_t field_offset;
            uint32_t class_mask; /* 0 where any receiver will do */
        } getter;
    };
};

/* Changed only at start-up, and only if actions are watched. */
extern Handler operation_handlers[OPERATION_COUNT];

/* Probes, which take the place of an operation's handler in the exact form. */
HandlerFunction handle_probe;
HandlerFunction handle_entry_probe;

/* Entry instructions for methods that have no translation: one not yet planned, and a native
 * one. */
extern const Instruction unplanned_entry;
extern const Instruction native_entry;
/* The entry of a method with an intrinsic, for calls that did not replace it at the call site. It
 * tries the intrinsic, and falls back to the body. */
extern const Instruction intrinsic_entry;

static inline Slot *frame_slot(const Frame *frame, int32_t offset) {
    return (Slot *)((char *)frame + offset);
}

/* Identifies a class or a method in 32 bits, which works because all of world_allocate's blocks lie
 * within 4 GB. */
static inline uint32_t short_address(const void *block) {
    return (uint32_t)(uintptr_t)block;
}

#endif
