/* The invocation interface: creating the VM, attaching to it, and destroying it. */
#include "services.h"

#include "vitro/base/world.h"
#include "vitro/heap/heap.h"
#include "vitro/history/history.h"
#include "vitro/jdk/java_thread.h"
#include "vitro/jdk/jdk.h"
#include "vitro/jdk/outcomes.h"
#include "vitro/jdwp/agent.h"
#include "vitro/options/options.h"
#include "vitro/outside/fd_wait.h"
#include "vitro/outside/journal.h"
#include "vitro/outside/loop.h"
#include "vitro/outside/recorder.h"
#include "vitro/outside/signals.h"
#include "vitro/trace/trace.h"

#include <dlfcn.h>
#include <stdlib.h>

Functions jni_functions;

static JavaVM java_vm;
/* The launcher keeps its green thread when it detaches. */
static __thread bool is_detached;

SERVICE(start_vm) {
    return jdk_start(thread);
}

SERVICE(attach) {
    return java_thread_attach(thread, OBJECT_AT(0), TEXT_AT(0), request->numbers[1]);
}

SERVICE(detach) {
    thread->exception = activation_current(thread)->exception;
    activation_current(thread)->exception = NULL;
    java_thread_end(thread);
    return 0;
}

SERVICE(shut_down) {
    jdk_shut_down(thread);
    return 0;
}

JNIEXPORT jboolean JVM_IsSupportedJNIVersion(jint version) {
    return version == JNI_VERSION_1_1 || version == JNI_VERSION_1_2 || version == JNI_VERSION_1_4 ||
           version == JNI_VERSION_1_6 || version == JNI_VERSION_1_8 || version == JNI_VERSION_9 ||
           version == JNI_VERSION_10;
}

static JNIEnv *attached_environment(void) {
    if (!carriers_are_served()) return NULL;
    JNIEnv *environment = foreign_environment();
    return is_detached && !foreign_is_inline(environment) ? NULL : environment;
}

static jint get_environment(JavaVM *vm, void **environment, jint version) {
    (void)vm;
    *environment = (void *)attached_environment();
    if (!*environment) return JNI_EDETACHED;
    if (JVM_IsSupportedJNIVersion(version)) return JNI_OK;
    *environment = NULL;
    return JNI_EVERSION;
}

static jint attach(void **result, const JavaVMAttachArgs *arguments, bool is_daemon) {
    *result = (void *)attached_environment();
    if (*result) return JNI_OK;
    if (!carriers_are_served()) return JNI_ERR;
    JNIEnv *environment = foreign_environment();
    if (!environment) environment = carrier_attach();
    if (!environment) return JNI_ENOMEM;
    bool has_arguments = arguments && JVM_IsSupportedJNIVersion(arguments->version);
    jobject group = has_arguments ? arguments->group : NULL;
    if (!REQUEST(environment, ATTACH, .numbers = {number_of(group), is_daemon},
                 .texts = {text_of(has_arguments ? arguments->name : NULL)})) {
        carrier_detach();
        return JNI_ERR;
    }
    is_detached = false;
    *result = (void *)environment;
    return JNI_OK;
}

static jint attach_thread(JavaVM *vm, void **environment, void *arguments) {
    (void)vm;
    return attach(environment, arguments, false);
}

static jint attach_daemon(JavaVM *vm, void **environment, void *arguments) {
    (void)vm;
    return attach(environment, arguments, true);
}

static jint detach_thread(JavaVM *vm) {
    (void)vm;
    JNIEnv *environment = attached_environment();
    if (!environment) return JNI_OK;
    if (!carrier_can_detach()) return JNI_ERR;
    ASK(environment, DETACH, 0);
    carrier_detach();
    is_detached = true;
    return JNI_OK;
}

static jint destroy_vm(JavaVM *vm) {
    void *environment;
    JavaVMAttachArgs arguments = {JNI_VERSION_10, "DestroyJavaVM", NULL};
    jint status = carriers_are_served() ? attach_thread(vm, &environment, &arguments) : JNI_ERR;
    if (status != JNI_OK) return status;
    ASK(environment, SHUT_DOWN, 0);
    carriers_set_served(false);
    loop_end_thread();
    return JNI_OK;
}

static jint get_version(JNIEnv *environment) {
    (void)environment;
    return JNI_VERSION_10;
}

static jint get_java_vm(JNIEnv *environment, JavaVM **vm) {
    (void)environment;
    *vm = &java_vm;
    return JNI_OK;
}

static void install_functions(void) {
    static const struct JNIInvokeInterface_ invocation_functions = {
        .DestroyJavaVM = destroy_vm,
        .AttachCurrentThread = attach_thread,
        .DetachCurrentThread = detach_thread,
        .GetEnv = get_environment,
        .AttachCurrentThreadAsDaemon = attach_daemon,
    };
    java_vm = &invocation_functions;
    jni_functions.GetVersion = get_version;
    jni_functions.GetJavaVM = get_java_vm;
    install_array_functions(&jni_functions);
    install_call_functions(&jni_functions);
    install_class_functions(&jni_functions);
    install_exception_functions(&jni_functions);
    install_object_functions(&jni_functions);
    install_reference_functions(&jni_functions);
    install_string_functions(&jni_functions);
}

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

/* What goes wrong from here on has been printed. HotSpot then exits too, without the launcher's
 * advice about options. */
static JNIEnv *start_vm(void) {
    fds_fill_standard();
    if (!journal_start()) exit(EXIT_FAILURE);
    world_create(options.maximum_heap_size);
    heap_create();
    references_create();
    loop_create();
    fds_create();
    signals_create();
    /* The java command never leaves the VM for long, so its thread can run the loop. Any other
     * program may, and Java's threads must go on meanwhile. A replay never leaves the VM. */
    bool is_embedded = !options.replay_file && !dlsym(RTLD_DEFAULT, "JLI_Launch");
    JNIEnv *environment = carrier_create_launcher(!is_embedded);
    if (!environment) fatal("the main thread's stacks cannot be allocated");
    if (options.record_file) mark_outcomes();
    history_create();
    if (options.jdwp && !agent_create(options.jdwp)) exit(EXIT_FAILURE);
    if (!trace_create()) exit(EXIT_FAILURE);
    history_finish_creating();
    if (is_embedded && !loop_start_thread()) fatal("the loop's thread cannot be started");
    carriers_set_served(true);
    /* A replay has the launcher's requests, so it never replies to this one, and exits by itself.
     */
    if (!ASK(environment, START_VM, 0)) exit(EXIT_FAILURE);
    return environment;
}

JNIEXPORT jint JNI_CreateJavaVM(JavaVM **vm, void **environment, void *arguments) {
    if (java_vm) return JNI_EEXIST;
    if (!JVM_IsSupportedJNIVersion(((JavaVMInitArgs *)arguments)->version)) return JNI_EVERSION;
    if (!parse_options(arguments)) return JNI_ERR;
    install_functions();
    *environment = (void *)start_vm();
    *vm = &java_vm;
    return JNI_OK;
}

JNIEXPORT jint JNI_GetCreatedJavaVMs(JavaVM **vms, jsize capacity, jsize *count) {
    if (carriers_are_served() && capacity > 0) vms[0] = &java_vm;
    if (count) *count = carriers_are_served();
    return JNI_OK;
}

JNIEXPORT jint JNI_GetDefaultJavaVMInitArgs(void *arguments) {
    jint version = ((JavaVMInitArgs *)arguments)->version;
    return version != JNI_VERSION_1_1 && JVM_IsSupportedJNIVersion(version) ? JNI_OK : JNI_ERR;
}
