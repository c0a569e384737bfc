/* The objects in which StackWalker describes frames. */
#ifndef VITRO_JDK_FRAME_INFO_H
#define VITRO_JDK_FRAME_INFO_H

#include "vitro/exec/frame.h"

/* Describes the frame in an element of the walker's batch, or only its class. May collect. */
void frame_info_fill(Thread *thread, Array *batch, int32_t index, const Frame *frame,
                     bool is_class_only);

#endif
