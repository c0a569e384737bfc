/* The invocation interface: the JavaVM through which OS threads attach to the VM, and destroy it.
 */
#include "services.h"

#include "vitro/jdk/java_thread.h"
#include "vitro/jdk/jdk.h"
#include "vitro/jni/invocation.h"
#include "vitro/outside/loop.h"

FunctionTable jni_functions;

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

static JNIEnv *attached_environment(void) {
    if (!loop_is_serving()) return NULL;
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
    if (!loop_is_serving()) return JNI_ERR;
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
    jint status = loop_is_serving() ? attach_thread(vm, &environment, &arguments) : JNI_ERR;
    if (status != JNI_OK) return status;
    ASK(environment, SHUT_DOWN, 0);
    loop_set_serving(false);
    loop_end_thread();
    return JNI_OK;
}

static jint get_java_vm(JNIEnv *environment, JavaVM **vm) {
    (void)environment;
    *vm = &java_vm;
    return JNI_OK;
}

void jni_install_functions(void) {
    static const struct JNIInvokeInterface_ invocation_functions = {
        .DestroyJavaVM = destroy_vm,
        .AttachCurrentThread = attach_thread,
        .DetachCurrentThread = detach_thread,
        .GetEnv = get_environment,
        .AttachCurrentThreadAsDaemon = attach_daemon,
    };
    java_vm = &invocation_functions;
    install_version_functions(&jni_functions);
    jni_functions.named.GetJavaVM = get_java_vm;
    install_array_functions(&jni_functions.named);
    install_call_functions(&jni_functions.named);
    install_class_functions(&jni_functions.named);
    install_exception_functions(&jni_functions.named);
    install_object_functions(&jni_functions.named);
    install_reference_functions(&jni_functions.named);
    install_string_functions(&jni_functions.named);
}

JavaVM *jni_java_vm(void) {
    return java_vm ? &java_vm : NULL;
}

bool jni_start_library(JNIEnv *environment) {
    return ASK(environment, START_VM, 0);
}

JNIEXPORT jint JNI_GetCreatedJavaVMs(JavaVM **vms, jsize capacity, jsize *count) {
    if (loop_is_serving() && capacity > 0) vms[0] = &java_vm;
    if (count) *count = loop_is_serving();
    return JNI_OK;
}
