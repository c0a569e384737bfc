/* Replays a recording where there is no JDK, and so no launcher to load the VM. */
#include "command.h"

#include <dlfcn.h>
#include <err.h>
#include <jni.h>
#include <stdlib.h>
#include <string.h>

typedef jint CreateFunction(JavaVM **vm, void **environment, void *arguments);

bool asks_for_replay(char **arguments) {
    for (char **end = find_program(arguments); arguments < end; arguments++) {
        if (starts_with(*arguments, "-XX:Replay=")) return true;
    }
    return false;
}

/* The VM takes the program and its paths from the file, so the launcher's options are dropped. */
static JavaVMInitArgs options_for_vm(char **arguments) {
    Buffer all = {.outside = true};
    for (char **end = find_program(arguments); arguments < end; arguments++) {
        if (**arguments == '@') errx(EXIT_FAILURE, "cannot read %s without a JDK", *arguments);
        if (takes_value(*arguments)) {
            arguments++;
        } else if (!chooses_vm(*arguments) && strcmp(*arguments, "-jar") != 0) {
            buffer_append(&all, &(JavaVMOption){.optionString = *arguments}, sizeof(JavaVMOption));
        }
    }
    return (JavaVMInitArgs){.version = JNI_VERSION_1_8,
                            .nOptions = (jint)(all.length / sizeof(JavaVMOption)),
                            .options = (JavaVMOption *)all.data};
}

_Noreturn void run_replay(char **arguments) {
    void *library =
        dlopen(join_path(find_library_directory(), "libjvm.so"), RTLD_NOW | RTLD_GLOBAL);
    CreateFunction *create = library ? dlsym(library, "JNI_CreateJavaVM") : NULL;
    if (!create) errx(EXIT_FAILURE, "%s", dlerror());
    JavaVMInitArgs options = options_for_vm(arguments);
    JavaVM *vm;
    void *environment;
    /* A replay ends the process itself. This returns only after an option was refused. */
    create(&vm, &environment, &options);
    exit(EXIT_FAILURE);
}
