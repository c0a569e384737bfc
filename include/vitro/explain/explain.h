/* Says what a method's code does, and what its slots hold. The code is verified or trusted, and the
 * rows given out are in the store. Nothing here loads a class, collects or switches threads. */
#ifndef VITRO_EXPLAIN_EXPLAIN_H
#define VITRO_EXPLAIN_EXPLAIN_H

#include "vitro/base/table.h"
#include "vitro/classfile/classfile.h"

/* Appends the message of a NullPointerException that the bytecode threw, as 'Cannot read field "x"
 * because "p" is null', in modified UTF-8. False for a bytecode that throws none by itself, such as
 * the call of a constructor. */
bool explain_null_pointer(Buffer *text, const MethodInfo *method, int bytecode_index);

/* Both append what javap shows, on one line and in modified UTF-8: "getfield #7 // Field x:I" for
 * an instruction, and "p/A.x:I" for a constant. Long strings are cut. */
void explain_instruction(Buffer *text, const MethodInfo *method, int bytecode_index);
void explain_constant(Buffer *text, const ClassFile *file, int index);
/* "Fieldref" for CONSTANT_FIELD. */
const char *explain_constant_tag(ConstantTag tag);

/* A variable table made from the code alone: `this`, the arguments (arg0, arg1, ... unless the file
 * names them), and local3 for slot 3. Gives the number of rows. */
int explain_inferred_variables(const MethodInfo *method, const LocalVariable **rows);
/* A variable table for the operand stack: $op0, $op1, ... from the bottom, with a long or a double
 * counting once. Operands' slot numbers continue after the locals'. */
int explain_operand_variables(const MethodInfo *method, const LocalVariable **rows);
/* The method's own table, or else the inferred one. */
int explain_variables(const MethodInfo *method, const LocalVariable **rows);
/* The row of explain_variables for the slot at that bytecode, or NULL. */
const LocalVariable *explain_variable_at(const MethodInfo *method, int slot, int bytecode_index);
/* The descriptor of the class that the code expects in a local's or an operand's slot. Returns NULL
 * if that is unknown, in which case only null is safe to store there. */
const Symbol *explain_reference_type(const MethodInfo *method, int bytecode_index, int slot);

#endif
