/* A compiler numbers anonymous and local classes as it meets them, so one more renames the later
 * ones. This tells whether a new file is an edit of the class of its name, or a stranger: another
 * class that has come by that name.
 *
 * A debugger sends only the classes that it knows of, and jdb sends them one at a time. So the rest
 * of what the compiler wrote is read through the class loader, if the files there are the new ones.
 */
#ifndef VITRO_RUNTIME_REDEFINE_LOCAL_CLASSES_H
#define VITRO_RUNTIME_REDEFINE_LOCAL_CLASSES_H

#include "batch.h"

/* Has each class retire whose file is a stranger, or may be one. If an outer class's anonymous
 * classes came or went, it first adds the others to the batch. It may run Java code. */
void local_classes_find_strangers(Batch *batch);

#endif
