/* Boxes and unboxes primitive values. Boxing may collect, and runs no Java code. Unboxing gives
 * TYPE_VOID for NULL and for an object that is not a box. */
#ifndef VITRO_CORELIB_BOXES_H
#define VITRO_CORELIB_BOXES_H

#include "vitro/class/class.h"
#include "vitro/heap/object.h"

Object *box_value(Thread *thread, Type type, Slot value);
Type unbox_value(const Object *box, Slot *value);

#endif
