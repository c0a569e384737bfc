/* Says in words what a method's code does. Nothing here loads a class, collects or switches
 * threads.
 */
#ifndef VITRO_EXPLAIN_H
#define VITRO_EXPLAIN_H

#include "vitro/classfile.h"
#include "vitro/table.h"

/* Appends the message of a NullPointerException that the bytecode threw, as 'Cannot read field "x"
 * because "p" is null', in modified UTF-8. False for a bytecode that throws none by itself, such as
 * the call of a constructor. */
bool explain_null_pointer(Buffer *text, const MethodInfo *method, int bytecode_index);

#endif
