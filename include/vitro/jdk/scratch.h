/* Keeps the class library usable in a scratch copy of the past, where no JNI method may run: such a
 * method could change the outside, and a replay has not even set up the JDK's native libraries. */
#ifndef VITRO_JDK_SCRATCH_H
#define VITRO_JDK_SCRATCH_H

#include "vitro/base/types.h"

/* Call this when the world has become a scratch copy. It does not collect. */
void jdk_enter_scratch(void);
/* Does what the JNI method would do, if that is only to read the time zone or one of the JDK's data
 * files. Otherwise it returns false, with nothing done. It may collect and throw. */
bool jdk_emulate_in_scratch(Thread *thread, const Method *method, Slot *arguments, Slot *result);

#endif
