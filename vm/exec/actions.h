/* The interpreter's side of action.h. */
#ifndef VITRO_EXEC_ACTIONS_H
#define VITRO_EXEC_ACTIONS_H

#include "slow_paths.h"
#include "vitro/exec/action.h"

extern bool actions_have_started;

/* handlers/watching.c */

/* These exchange entries of operation_handlers: those for fields, elements and monitors, and those
 * for calls. */
void watch_action_handlers(void);
void watch_call_handlers(void);
bool operation_is_watched(Operation operation);

/* actions.c. The top frame stands at the instruction, which can be carried out without a throw. */

/* These give true, having told the watchers, if the action happens now. Otherwise the handler must
 * leave for slow_wait_before_action. */
bool field_action_proceeds(Thread *thread, const Field *field, bool is_write);
bool element_action_proceeds(Thread *thread, bool is_write);
bool lock_action_proceeds(Thread *thread, Object *object);
Resumption slow_wait_before_action(Thread *thread, Frame *frame);

/* For a probed instruction that is about to report its field to the observers, and whose frame is
 * exact. A switch comes first, so that a watchpoint shows the value that the access really meets.
 */
bool field_action_must_wait(Thread *thread, const Field *field, bool is_write);

/* Keeps the field in the instruction, in the operand that its own handler does not use. */
void note_watched_field(Instruction *instruction, const Field *field);

static inline const Field *watched_static_field(const Instruction *instruction) {
    uintptr_t span = (uintptr_t)instruction->class & ~(uintptr_t)UINT32_MAX;
    return (const Field *)(span | (uint32_t)instruction->left);
}

bool watcher_wants_body(const Method *method);
void announce_native(Thread *thread, Frame *frame);
void announce_native_result(Thread *thread, Frame *frame);

#endif
