/* Builtins: native methods of the class library that are C functions of the VM, bound by name
 * and descriptor.
 *
 * A builtin runs with its own native frame on top. `arguments` are that frame's locals: `this`
 * first, and two slots for a long or a double. The collector updates them, so read them again after
 * anything that may collect. A builtin throws by leaving thread->exception set. */
#ifndef VITRO_EXEC_BUILTIN_H
#define VITRO_EXEC_BUILTIN_H

#include "vitro/base/types.h"

typedef Slot (*Builtin)(Thread *thread, Slot *arguments);

#endif
