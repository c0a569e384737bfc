/* Sees a running program as a series of moves: each says which location got a value, and from which
 * other location. `why` follows them backward. */
#ifndef VITRO_ASK_MOVES_H
#define VITRO_ASK_MOVES_H

#include "../location.h"
#include "../replay.h"
#include "vitro/classfile/opcodes.h"

/* Each kind, with its name in JSON. From COMPUTED on they make a value, and have no source. */
#define STEPS(X)                                                                                   \
    X(NONE, "start")                                                                               \
    X(SILENT, "")                                                                                  \
    X(SHUFFLE, "")                                                                                 \
    X(STORE, "local")                                                                              \
    X(ARGUMENT, "argument")                                                                        \
    X(RETURN, "return")                                                                            \
    X(READ, "read")                                                                                \
    X(WRITE, "write")                                                                              \
    X(COPY, "copy")                                                                                \
    X(THROW, "throw")                                                                              \
    X(CATCH, "catch")                                                                              \
    X(COMPUTED, "computed")                                                                        \
    X(CONSTANT, "constant")                                                                        \
    X(ALLOCATED, "allocated")                                                                      \
    X(INPUT, "input")                                                                              \
    X(FROM_VM, "vm")                                                                               \
    X(UNWRITTEN, "never written")

#define STEP_ENUMERATOR(step, name) STEP_##step,
typedef enum Step { STEPS(STEP_ENUMERATOR) } Step;

/* A move holds no pointer into the world. */
typedef struct Move {
    Step step;
    Progress progress;
    Location target;
    int64_t size; /* of the target, in bytes */
    /* If it is of the target's kind and the move is of many values, each keeps its place among
     * them. */
    Location source;
    Location frame; /* the position of the frame that makes the move */
    const MethodInfo *method;
    int bytecode_index;
    bool starts_bytecode;
    const Symbol *class_name; /* of the field that is read or written, or NULL */
    bool is_of_program;       /* that field is not one of the JDK's */
} Move;

/* It is called before the move takes effect, with the frames exact. */
typedef void (*MoveSink)(const Move *move, Thread *thread, Frame *frame);

/* Replays to the end of that tick, or else to the moment `stop` if that is not 0, and gives the
 * sink the moves of the code that the two functions ask for. */
void moves_trace(uint64_t tick, uint64_t stop, bool (*wants_method)(const Method *method),
                 bool (*wants_bytecode)(const Method *method, int bytecode_index), MoveSink sink);

/* Whether the method boxes or unboxes. A box stands for its value, so such calls are not steps. */
bool is_boxing(const Symbol *class_name, const Symbol *name, const Symbol *descriptor);

/* ---- For moves.c and native_moves.c ---- */

typedef struct Mover {
    Thread *thread;
    Frame *frame;
    Progress progress;
} Mover;

void emit_move(Mover mover, Move move);
Move move_to_slot(Mover mover, Step step, const Slot *target, Location source);
/* Marks the move as one of that field, which may be NULL. */
Move with_field(Move move, const Field *field);

/* Whether the native method can write to the heap location of that type. */
bool native_may_write(const Method *method, Location location);
void emit_native_entry(Mover mover);
void emit_native_exit(Mover mover, Slot result);
/* For a frame that C code has called. */
void emit_arguments_from_c(Mover mover);
/* Where the frame's result goes. */
Location result_location(const Thread *thread, const Frame *frame);

#endif
