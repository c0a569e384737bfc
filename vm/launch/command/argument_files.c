/* Looks into @files with the launcher's own reader, in libjli, so that both see the same words. */
#include "command.h"

#include <dlfcn.h>
#include <err.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/stat.h>

/* The start of libjli's JLI_List. */
typedef struct LauncherList {
    char **elements;
    size_t size;
} LauncherList;

typedef void StartFunction(bool has_own_arguments, bool ignores_files);
/* NULL if the argument stands for itself, as all do after the main class. */
typedef LauncherList *ExpandFunction(const char *argument, bool splits_source_option);

/* A pipe can be read only once, which has to be left to the launcher. */
static bool names_only_regular_files(char **arguments) {
    bool names_file = false;
    for (; *arguments; arguments++) {
        struct stat status;
        if (**arguments != '@' || stat(*arguments + 1, &status) != 0) continue;
        if (!S_ISREG(status.st_mode)) return false;
        names_file = true;
    }
    return names_file;
}

char **expand_argument_files(const char *java_home, char **arguments) {
    if (!names_only_regular_files(arguments)) return arguments;
    void *library = dlopen(join_path(java_home, "lib/libjli.so"), RTLD_LAZY);
    StartFunction *start = library ? dlsym(library, "JLI_InitArgProcessing") : NULL;
    ExpandFunction *expand = start ? dlsym(library, "JLI_PreprocessArg") : NULL;
    if (!expand) errx(EXIT_FAILURE, "%s", dlerror());

    start(false, false);
    Words expanded = {0};
    for (char **next = arguments; *next; next++) {
        const LauncherList *words = expand(*next, false);
        if (!words) words_add(&expanded, *next);
        for (size_t i = 0; words && i < words->size; i++)
            words_add(&expanded, words->elements[i]);
    }
    return expanded.items ? expanded.items : arguments;
}
