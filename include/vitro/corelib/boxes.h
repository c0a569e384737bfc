/* Boxes and unboxes primitive values. Boxing may collect, and runs no Java code. Unboxing gives
 * TYPE_VOID for NULL and for an object that is not a box. */
#ifndef VITRO_CORELIB_BOXES_H
#define VITRO_CORELIB_BOXES_H

#include "vitro/base/object.h"
#include "vitro/class/class.h"

/* The name of one of the classes that box; NULL past the last. */
const char *box_class_name(size_t index);
/* Follows the initialisation of those classes, and precedes any boxing. */
void boxes_start(void);

Object *box_value(Thread *thread, Type type, Slot value);
Type unbox_value(const Object *box, Slot *value);

#endif
