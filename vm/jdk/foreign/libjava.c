/* Finds functions in the JDK's libjava.so. */
#include "vitro/base/world.h"
#include "vitro/jdk/foreign_rule.h"
#include "vitro/options/options.h"

#include <dlfcn.h>

void *jdk_find_in_libjava(const char *name) {
    static void *libjava;
    if (!libjava) {
        Buffer path = {.outside = true};
        buffer_format(&path, "%s/lib/libjava.so", options.java_home);
        libjava = dlopen(path.data, RTLD_LAZY);
        if (!libjava) fatal("%s", dlerror());
        buffer_clear(&path);
    }
    return dlsym(libjava, name);
}
