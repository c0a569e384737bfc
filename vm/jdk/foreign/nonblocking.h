/* The foreign methods of java.base that are known to return at once. They run inline, on the loop's
 * own thread, which is far quicker than on a carrier. */
#ifndef VITRO_JDK_FOREIGN_NONBLOCKING_H
#define VITRO_JDK_FOREIGN_NONBLOCKING_H

#include <stdbool.h>

typedef struct NonblockingMethods {
    const char *class_name;
    const char *names; /* a space follows each */
} NonblockingMethods;

/* Ends with a zeroed row. */
extern const NonblockingMethods nonblocking_methods[];

bool is_nonblocking(const char *class_name, const char *name);

#endif
