/* The chooser. `vitro --record` names its folder in JDK_ALTERNATE_VM, so the launcher of any JDK
 * loads it as the VM. It looks at what is to be run, loads Vitro or that JDK's own VM, and passes
 * the launcher's call on.
 *
 * Its soname is not libjvm.so, so the JDK's libraries bind to the VM that it loads. It lives in the
 * user's processes: it prints nothing, and whatever goes wrong, the program still runs. */
#include "run_log.h"

#include "vitro/options/installation.h"
#include "vitro/options/options.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <jni.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define RECORD_OPTION "-XX:Record="

typedef jint CreateFunction(JavaVM **vm, void **environment, void *arguments);
typedef jint ListFunction(JavaVM **vms, jsize capacity, jsize *count);

typedef struct Choice {
    LogEntry entry;
    bool is_vitro;
} Choice;

static void *chosen_library;

PRINTF_LIKE(1) static char *text_of(const char *format, ...) {
    Buffer text = {.outside = true};
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&text, format, arguments);
    va_end(arguments);
    return text.data;
}

/* What follows the prefix in the last option that has it, or NULL. */
static const char *find_option(const List *strings, const char *prefix) {
    for (uint32_t i = strings->count; i-- > 0;) {
        const char *option = strings->items[i];
        if (strncmp(option, prefix, strlen(prefix)) == 0) return option + strlen(prefix);
    }
    return NULL;
}

/* The folder `levels` above that of the library in which `address` lies. */
static const char *folder_of_library(const void *address, int levels) {
    Dl_info library;
    char *folder = dladdr(address, &library) ? folder_above(library.dli_fname, levels) : NULL;
    return folder ? folder : "";
}

/* ---- Choosing ---- */

static Choice leave_tool(const char *name) {
    return (Choice){{TREATMENT_BUILD_TOOL, getpid(), name, ""}, false};
}

static Choice leave_unrecorded(const char *program, const char *reason, bool is_vitro) {
    return (Choice){{TREATMENT_UNRECORDED, getpid(), program, reason}, is_vitro};
}

/* A program may start a child with its own options, the one that the chooser added among them. */
static bool has_own_recording(const List *strings, const char *folder) {
    const char *file = find_option(strings, RECORD_OPTION);
    return (file && strncmp(file, folder, strlen(folder)) != 0) ||
           find_option(strings, "-XX:Replay=");
}

static Choice choose_for_program(const char *program, const List *strings, const char *java_home) {
    const char *folder = getenv(FOLDER_VARIABLE);
    Buffer problem = {.outside = true};
    if (!options_check((const char *const *)strings->items, strings->count, java_home, &problem)) {
        return leave_unrecorded(program, problem.data, false);
    }
    if (has_own_recording(strings, folder)) {
        return leave_unrecorded(program, "it has its own -XX:Record or -XX:Replay", true);
    }
    char *path = create_recording_file(folder, text_of("%s-%d", program, (int)getpid()));
    if (!path) {
        return leave_unrecorded(program, text_of("cannot write to %s: %m", folder), false);
    }
    return (Choice){{TREATMENT_RECORDED, getpid(), program, path}, true};
}

static Choice choose(const List *strings, const char *java_home) {
    const char *command = find_option(strings, "-Dsun.java.command=");
    /* Only the launchers of the JDK's tools, such as javac, set this property. */
    if (find_option(strings, "-Dapplication.home=") &&
        strcmp(program_invocation_short_name, "java") != 0) {
        return leave_tool(program_invocation_short_name);
    }
    if (!command) return leave_tool("java without a program");
    char *program = name_of_program(command, find_option(strings, "-Djava.class.path="));
    const char *tool = build_tool_of(program, command);
    return tool ? leave_tool(tool) : choose_for_program(program, strings, java_home);
}

/* A daemon may outlive the command that started it. The log is gone then, and nothing is recorded.
 */
static Choice choose_and_log(const JavaVMInitArgs *arguments, const char *java_home) {
    const char *path = getenv(FOLDER_VARIABLE) ? getenv(LOG_VARIABLE) : NULL;
    int log = path ? open(path, O_WRONLY | O_APPEND | O_CLOEXEC) : -1;
    if (log < 0) return (Choice){0};
    List strings = {.outside = true};
    for (jint i = 0; i < arguments->nOptions; i++)
        list_add(&strings, arguments->options[i].optionString);
    Choice choice = choose(&strings, java_home);
    list_clear(&strings);
    log_append(log, choice.entry);
    close(log);
    return choice;
}

/* ---- Passing the call on ---- */

/* The last two patterns are for JDK 8, whose launcher's library lies deeper. */
static const char *find_own_vm(const char *launcher_folder) {
    static const char *const patterns[] = {"{server,client,zero}", "../server",
                                           "../../../jre/lib/*/server"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        glob_t found;
        char *pattern = text_of("%s/%s/libjvm.so", launcher_folder, patterns[i]);
        if (glob(pattern, GLOB_BRACE, NULL, &found) == 0) return found.gl_pathv[0];
    }
    return text_of("%s/server/libjvm.so", launcher_folder);
}

static void add_option(JavaVMInitArgs *arguments, char *option) {
    Buffer all = {.outside = true};
    buffer_append(&all, arguments->options, (size_t)arguments->nOptions * sizeof(JavaVMOption));
    buffer_append(&all, &(JavaVMOption){.optionString = option}, sizeof(JavaVMOption));
    arguments->options = (JavaVMOption *)all.data;
    arguments->nOptions++;
}

JNIEXPORT jint JNI_CreateJavaVM(JavaVM **vm, void **environment, void *given) {
    const void *launcher = __builtin_return_address(0);
    JavaVMInitArgs arguments = *(JavaVMInitArgs *)given;
    Choice choice = choose_and_log(&arguments, folder_of_library(launcher, 1));
    if (choice.entry.treatment == TREATMENT_RECORDED) {
        add_option(&arguments, text_of(RECORD_OPTION "%s", choice.entry.detail));
    }
    const char *path = choice.is_vitro
                           ? text_of("%s/libjvm.so", folder_of_library(&chosen_library, 1))
                           : find_own_vm(folder_of_library(launcher, 0));
    chosen_library = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
    CreateFunction *create = chosen_library ? dlsym(chosen_library, "JNI_CreateJavaVM") : NULL;
    if (create) return create(vm, environment, &arguments);
    fprintf(stderr, "vitro: %s\n", dlerror());
    return JNI_ERR;
}

JNIEXPORT jint JNI_GetCreatedJavaVMs(JavaVM **vms, jsize capacity, jsize *count) {
    ListFunction *list = chosen_library ? dlsym(chosen_library, "JNI_GetCreatedJavaVMs") : NULL;
    if (list) return list(vms, capacity, count);
    if (count) *count = 0;
    return JNI_OK;
}

/* The launcher asks only for the size of the main thread's stack, and does without an answer. */
JNIEXPORT jint JNI_GetDefaultJavaVMInitArgs(void *arguments) {
    (void)arguments;
    return JNI_ERR;
}
