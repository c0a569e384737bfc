/* A resource is a file of the JDK that the VM itself read, such as a class of the boot loader. A
 * recording carries each by name, so that its replay needs no JDK. */
#ifndef VITRO_RECORDING_RESOURCE_H
#define VITRO_RECORDING_RESOURCE_H

#include "vitro/base/table.h"

typedef struct Resource {
    const char *name; /* "java.base/java/lang/String.class" */
    Bytes contents;   /* absent if the VM looked for it, and the JDK had none */
} Resource;

void resource_write(Buffer *resources, Resource resource);
/* Takes the first one off `resources`, into which it then points. False if no whole one is left. */
bool resource_take(Bytes *resources, Resource *resource);

#endif
