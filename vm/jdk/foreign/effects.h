/* What the class library's foreign methods do that JNI does not see, and a replay must repeat. Each
 * function here is a ForeignRule's journal_effects. */
#ifndef VITRO_JDK_FOREIGN_EFFECTS_H
#define VITRO_JDK_FOREIGN_EFFECTS_H

#include "vitro/base/types.h"

void echo_byte(Thread *thread, const Slot *arguments, Slot result);
void echo_bytes(Thread *thread, const Slot *arguments, Slot result);
void echo_buffer(Thread *thread, const Slot *arguments, Slot result);
void echo_vector(Thread *thread, const Slot *arguments, Slot result);
void journal_zlib(Thread *thread, const Slot *arguments, Slot result);
void note_image_buffer(Thread *thread, const Slot *arguments, Slot result);

#endif
