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

/* The build that measures which sequences are worth having defines these two. */
#ifdef WITHOUT_SEQUENCES
#define PAIRS(X) X(UNLINKED, UNLINKED)
#define TRIPLES(X)
#define QUADRUPLES(X)
#else
#include "sequences.h"
#define BEFORE_OPERATION(instruction)
#endif

#define HANDLER(name)                                                                              \
    SlowPath name(const Instruction *instruction, Frame *frame, Thread *thread, int64_t ticks)
#define MACHINE(following) ((Machine){instruction, frame, thread, ticks, following})

/* Runs `first`, and then, inlined, the handler `rest`. */
#define DEFINE_HANDLER(name, first, rest)                                                          \
    __attribute__((flatten)) static inline HANDLER(name) {                                         \
        BEFORE_OPERATION(instruction);                                                             \
        return run_##first(MACHINE(rest));                                                         \
    }

#define SINGLE_HANDLER(a) DEFINE_HANDLER(handle_##a, a, NULL)
#define PAIR_HANDLER(a, b) DEFINE_HANDLER(handle_##a##__##b, a, handle_##b)
#define TRIPLE_HANDLER(a, b, c) DEFINE_HANDLER(handle_##a##__##b##__##c, a, handle_##b##__##c)
#define QUADRUPLE_HANDLER(a, b, c, d)                                                              \
    DEFINE_HANDLER(handle_##a##__##b##__##c##__##d, a, handle_##b##__##c##__##d)

OPERATIONS(SINGLE_HANDLER)
PAIRS(PAIR_HANDLER)
TRIPLES(TRIPLE_HANDLER)
QUADRUPLES(QUADRUPLE_HANDLER)

#define SINGLE_ROW(a) handle_##a,
#define PAIR_ROW(a, b) {handle_##a##__##b, 2, {OP_##a, OP_##b}},
#define TRIPLE_ROW(a, b, c) {handle_##a##__##b##__##c, 3, {OP_##a, OP_##b, OP_##c}},
#define QUADRUPLE_ROW(a, b, c, d)                                                                  \
    {handle_##a##__##b##__##c##__##d, 4, {OP_##a, OP_##b, OP_##c, OP_##d}},

const Handler operation_handlers[OPERATION_COUNT] = {OPERATIONS(SINGLE_ROW)};
const Sequence sequences[] = {PAIRS(PAIR_ROW) TRIPLES(TRIPLE_ROW) QUADRUPLES(QUADRUPLE_ROW)};
const size_t sequence_count = COUNT_OF(sequences);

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
