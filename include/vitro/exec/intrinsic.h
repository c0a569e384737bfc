/* Intrinsics: C functions that the fast form runs in place of hot methods of the class library.
 *
 * A program cannot tell. A method that has a row here takes one tick, on entry, and runs on the
 * stack's reserve, whether its body runs or not: its loops take none, nor do its calls of the
 * helpers that the row lists. The body runs whenever it would throw, and whenever an observer wants
 * it or one of its helpers. Nothing here collects or switches threads. */
#ifndef VITRO_EXEC_INTRINSIC_H
#define VITRO_EXEC_INTRINSIC_H

#include "vitro/base/release.h"
#include "vitro/base/table.h"
#include "vitro/classfile/opcodes.h"
#include "vitro/exec/builtin.h"

/* False, with nothing changed, if the body must run. It may take only paths on which the body would
 * call nothing but its helpers, load no class, and not come to outside_check_slice_timeout.
 * `result` may be one of the arguments, so it is written last. `builtin` is a native method's own.
 */
typedef bool (*IntrinsicFunction)(Thread *thread, Slot *arguments, Slot *result, Builtin builtin);

enum { MOST_HELPERS = 8 };

typedef struct Intrinsic {
    const char *method;                /* as "charAt(I)C" */
    IntrinsicFunction function;        /* NULL for one that is only a helper */
    const char *helpers[MOST_HELPERS]; /* as "java/lang/String.coder()B"; each has a row too */
    Releases releases;                 /* whose bodies the function and the helpers are true to */
} Intrinsic;

/* Takes an invoke instruction of the intrinsic's own method. */
bool intrinsic_calls_helper(const Intrinsic *intrinsic, const MethodInfo *method, Bytecode call);
/* NULL until the helper's class is initialised. */
Method *intrinsic_helper(const char *helper);

/* A substitute is run instead of its method's body in every form, so its result may differ from the
 * body's. The method stops only at its first bytecode and at its first return. */
typedef Slot (*Substitute)(const Slot *arguments);

/* Whether `method`, which is written as Intrinsic.method is, has that name and descriptor. */
bool spells_method(const char *method, const Symbol *name, const Symbol *descriptor);

#endif
