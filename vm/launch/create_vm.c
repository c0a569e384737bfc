/* JNI_CreateJavaVM, which the JDK's launcher or an embedding program calls. It parses the options,
 * and creates the parts of the VM from the lowest up. */
#include "tools.h"
#include "vitro/ask/ask.h"
#include "vitro/base/world.h"
#include "vitro/heap/heap.h"
#include "vitro/history/history.h"
#include "vitro/hunt/hunt.h"
#include "vitro/jdk/outcomes.h"
#include "vitro/jdwp/agent.h"
#include "vitro/jni/carrier.h"
#include "vitro/jni/invocation.h"
#include "vitro/jni/references.h"
#include "vitro/options/options.h"
#include "vitro/outside/fd_wait.h"
#include "vitro/outside/journal.h"
#include "vitro/outside/log.h"
#include "vitro/outside/loop.h"
#include "vitro/outside/recorder.h"
#include "vitro/outside/signals.h"
#include "vitro/trace/trace.h"

#include <dlfcn.h>
#include <stdlib.h>

static bool parse_options(const JavaVMInitArgs *arguments) {
    List strings = {.outside = true};
    for (jint i = 0; i < arguments->nOptions; i++) {
        list_add(&strings, arguments->options[i].optionString);
    }
    bool are_valid = options_parse((const char *const *)strings.items, strings.count,
                                   arguments->ignoreUnrecognized);
    list_clear(&strings);
    return are_valid;
}

static void mark_outcomes(void) {
    outcomes_watch(recorder_add_mark);
    recorder_set_inspector(outcomes_look_for_deadlocks);
}

static void act_on_fatal_error(void) {
    if (options.error_file) {
        Buffer path = {.outside = true};
        append_expanded_name(&path, options.error_file);
        fatal_write_report(path.data);
    }
    if (options.on_error) run_commands_of_option("OnError", options.on_error);
}

/* What goes wrong from here on has been printed. HotSpot then exits too, without the launcher's
 * advice about options. */
static JNIEnv *start_vm(void) {
    fds_fill_standard();
    if (!journal_start()) exit(EXIT_FAILURE);
    world_create(options.maximum_heap_size);
    if (!log_create()) exit(EXIT_FAILURE);
    if (!options.replay_file) fatal_set_last_step(act_on_fatal_error);
    hunt_create();
    heap_create();
    references_create();
    loop_create();
    fds_create();
    signals_create();
    tools_create();
    /* The java command never leaves the VM for long, so the loop need turn only within it. Any
     * other program may, and Java's threads must go on meanwhile. A replay never leaves the VM. */
    bool is_embedded = !options.replay_file && !dlsym(RTLD_DEFAULT, "JLI_Launch");
    JNIEnv *environment = carrier_create_launcher(!is_embedded);
    if (!environment) fatal("the main thread's stacks cannot be allocated");
    if (options.record_file) mark_outcomes();
    history_create();
    if (options.jdwp && !agent_create(options.jdwp)) exit(EXIT_FAILURE);
    if (!trace_create()) exit(EXIT_FAILURE);
    history_finish_creating();
    ask_create();
    if (is_embedded && !loop_start_thread()) fatal("the loop's thread cannot be started");
    loop_set_serving(true);
    if (!jni_start_library(environment)) exit(EXIT_FAILURE);
    return environment;
}

JNIEXPORT jint JNI_CreateJavaVM(JavaVM **vm, void **environment, void *arguments) {
    if (jni_java_vm()) return JNI_EEXIST;
    options_note_release();
    if (!JVM_IsSupportedJNIVersion(((JavaVMInitArgs *)arguments)->version)) return JNI_EVERSION;
    if (!parse_options(arguments)) return JNI_ERR;
    jni_install_functions();
    *environment = (void *)start_vm();
    *vm = jni_java_vm();
    return JNI_OK;
}

JNIEXPORT jint JNI_GetDefaultJavaVMInitArgs(void *arguments) {
    if (!jni_java_vm()) options_note_release();
    jint version = ((JavaVMInitArgs *)arguments)->version;
    return version != JNI_VERSION_1_1 && JVM_IsSupportedJNIVersion(version) ? JNI_OK : JNI_ERR;
}
