/* Reads the files of a jar or a folder, through the JDK's own libraries. Nothing here collects or
 * switches threads. */
#ifndef VITRO_ARCHIVE_H
#define VITRO_ARCHIVE_H

#include "vitro/base/table.h"

/* Appends the file `name` of the jar or folder at `path`. False if there is none such. The answer
 * comes from the outside, so a replay needs neither. */
bool archive_read(const char *path, const char *name, Buffer *content);

/* A function of the JDK's lib/libLIBRARY.so; fatal if it has none such. */
void *jdk_function(const char *library, const char *name);

#endif
