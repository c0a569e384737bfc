/* Reading the VM's own files, which the program does not see. */
#ifndef VITRO_BASE_FILES_H
#define VITRO_BASE_FILES_H

#include "vitro/base/table.h"

/* The whole of a regular file, read-only. Absent, with errno set, if it cannot be mapped. */
Bytes map_file(const char *path);
void unmap_file(Bytes bytes);
/* For a file that cannot be mapped, such as one of /proc. False if not all could be read. */
bool read_whole_file(const char *path, Buffer *contents);

#endif
