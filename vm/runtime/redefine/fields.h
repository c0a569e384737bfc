/* Changes the fields of a class that is redefined. A field that stays keeps its number and its
 * offset. An added one lives in annexes (see added_fields.h), and a removed one leaves its room to
 * the old code that may still use it. A field whose type changes is removed and added. Nothing here
 * collects or switches threads. */
#ifndef VITRO_RUNTIME_REDEFINE_FIELDS_H
#define VITRO_RUNTIME_REDEFINE_FIELDS_H

#include "vitro/class/class.h"

/* Gives the class the fields of its file, which has just become its own. */
void fields_install(Class *class);
/* Call this when a method has been given other code. */
void fields_note_new_body(const Method *method);
/* Call this for code that a swap has replaced, but that may still run. */
void fields_note_old_code(const MethodInfo *code);
/* Lets the collector have what only removed fields refer to, unless old code reads those. */
void fields_release_removed(void);

#endif
