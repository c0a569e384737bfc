/* Under -XX:StartAt the replay goes to that moment first, and a debugger is greeted there.
 *
 * jdb stays where the VM's start finds it. An IDE resumes at once, so for an IDE the program comes
 * to the same moment again, and stops there. Only jdb asks for the frames before it resumes. */
#ifndef JDWP_OPENING_H
#define JDWP_OPENING_H

#include "vitro/debug/debug.h"

/* Follows the greeting. */
void opening_begin(const Event *stop);
/* A debugger has asked for a thread's frames. */
void opening_note_look(void);

#endif
