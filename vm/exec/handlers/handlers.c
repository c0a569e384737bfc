/* Makes the handlers: one for each operation, and one for each sequence. This file is always
 * optimised, because handlers must reach one another by jumps, not by calls. */
#include "../fusion.h"
#include "arithmetic.h"
#include "arrays.h"
#include "calls.h"
#include "control.h"
#include "fields.h"
#include "monitors.h"
#include "moves.h"
#include "objects.h"
#include "replaced_calls.h"

/* `make sequences`, which measures which sequences are worth fusing, defines its own versions of
 * these macros. */
#ifndef SEQUENCES
#define SEQUENCES "sequences.inc"
#define BEFORE_OPERATION(instruction)
#endif

#define HANDLER(name)                                                                              \
    SlowPath name(const Instruction *instruction, Frame *frame, Thread *thread, int64_t ticks,     \
                  double last)
#define MACHINE(following) ((Machine){instruction, frame, thread, ticks, last, following})

/* Runs `first`, and then, inlined, the handler `rest`. */
#define DEFINE_HANDLER(name, first, rest)                                                          \
    __attribute__((flatten)) static inline HANDLER(name) {                                         \
        BEFORE_OPERATION(instruction);                                                             \
        return run_##first(MACHINE(rest));                                                         \
    }

#define SINGLE_HANDLER(name) DEFINE_HANDLER(handle_##name, name, NULL)
OPERATIONS(SINGLE_HANDLER)

#define SINGLE_ROW(name) handle_##name,
Handler operation_handlers[OPERATION_COUNT] = {OPERATIONS(SINGLE_ROW)};

#define SEQUENCE(first, rest) DEFINE_HANDLER(handle_##first##__##rest, first, handle_##rest)
#include SEQUENCES
#undef SEQUENCE

#define SINGLE_KEY(name) KEY_##name = OP_##name,
#define SEQUENCE(first, rest)                                                                      \
    KEY_##first##__##rest = (uint64_t)KEY_##rest << OPERATION_BITS | OP_##first,
enum {
    OPERATIONS(SINGLE_KEY)
#include SEQUENCES
};
#undef SEQUENCE

#define SEQUENCE(first, rest) {KEY_##first##__##rest, handle_##first##__##rest},
const Sequence sequences[] = {
#include SEQUENCES
    {0, NULL},
};

HANDLER(handle_probe) {
    return leave_for(MACHINE(NULL), slow_probe);
}

HANDLER(handle_entry_probe) {
    return leave_for(MACHINE(NULL), slow_entry_probe);
}

static HANDLER(handle_unplanned) {
    return leave_for(MACHINE(NULL), slow_plan);
}

static HANDLER(handle_native) {
    return leave_for(MACHINE(NULL), slow_native);
}

static HANDLER(handle_intrinsic) {
    return try_intrinsic(MACHINE(NULL));
}

const Instruction intrinsic_entry = {.handler = handle_intrinsic};
const Instruction unplanned_entry = {.handler = handle_unplanned};
const Instruction native_entry = {.handler = handle_native};
