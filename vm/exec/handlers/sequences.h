/* The runs of operations that have a handler of their own, which saves the dispatches between them.
 * A triple needs its last two as a pair, and so on. */
#ifndef VITRO_EXEC_HANDLERS_SEQUENCES_H
#define VITRO_EXEC_HANDLERS_SEQUENCES_H

/* clang-format off */
#define PAIRS(X) X(MOVE, MOVE) X(MOVE, CALL_STATIC) X(JUMP_BACK, IF_AT_LEAST) X(MOVE, CALL_DIRECT)
#define TRIPLES(X) X(MOVE, MOVE, CALL_STATIC) X(ADD_INT_CONSTANT, JUMP_BACK, IF_AT_LEAST)
#define QUADRUPLES(X) X(MOVE, MOVE, MOVE, CALL_STATIC)
/* clang-format on */

#endif
