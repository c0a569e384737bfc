/* A program that embeds the VM whose libjvm.so it is given, for embedding.sh. */
#include "../../programs/native/report.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>

static void *library;
static JavaVM *vm;

#define CALL(function, ...) ((__typeof__(function) *)dlsym(library, #function))(__VA_ARGS__)

static void say(const char *label, jint value) {
    printf("%s: %d\n", label, value);
    (void)fflush(stdout);
}

static void say_count(void) {
    JavaVM *found = NULL;
    jsize count = -1;
    CALL(JNI_GetCreatedJavaVMs, &found, 1, &count);
    say("VMs", count == 1 && found != vm ? -1 : count);
}

static jint create(JNIEnv **env, jint version, jboolean ignores_unknown) {
    JavaVMOption options[] = {{"-Djava.class.path=.", NULL}, {"-Xunknown", NULL}};
    JavaVMInitArgs arguments = {version, 2, options, ignores_unknown};
    JavaVM *created;
    jint status = CALL(JNI_CreateJavaVM, &created, (void **)env, &arguments);
    if (status == JNI_OK) vm = created;
    return status;
}

static void call_guest(JNIEnv *env, const char *method) {
    jclass guest = JNI(FindClass, "Guest");
    JNI(CallStaticVoidMethod, guest, JNI(GetStaticMethodID, guest, method, "()V"));
    SAY("called %s", method);
}

static void *visit(void *unused) {
    JNIEnv *env;
    say("attach", (*vm)->AttachCurrentThread(vm, (void **)&env, NULL));
    call_guest(env, "greet");
    say("detach", (*vm)->DetachCurrentThread(vm));
    return unused;
}

static void *destroy(void *unused) {
    say("destroy", (*vm)->DestroyJavaVM(vm));
    return unused;
}

static void in_other_thread(void *(*body)(void *unused)) {
    pthread_t thread;
    if (pthread_create(&thread, NULL, body, NULL) == 0) pthread_join(thread, NULL);
}

int main(int count, char **arguments) {
    library = count == 2 ? dlopen(arguments[1], RTLD_NOW | RTLD_GLOBAL) : NULL;
    if (!library) return EXIT_FAILURE;
    JNIEnv *env;
    say_count();
    say("defaults",
        CALL(JNI_GetDefaultJavaVMInitArgs, &(JavaVMInitArgs){.version = JNI_VERSION_9}));
    say("later version", create(&env, 0x7fff0000, JNI_TRUE));
    say("unknown option", create(&env, JNI_VERSION_10, JNI_FALSE));
    say("create", create(&env, JNI_VERSION_10, JNI_TRUE));
    say_count();
    call_guest(env, "greet");
    call_guest(env, "fail");
    say("create again", create(&(JNIEnv *){NULL}, JNI_VERSION_10, JNI_TRUE));

    /* Java's threads, and others that attach, run while this one is away from the VM. */
    in_other_thread(visit);
    call_guest(env, "startWorker");
    FILE *pipe = fopen("pipe", "r");
    say("from the worker", pipe ? fgetc(pipe) : EOF);

    say("detach", (*vm)->DetachCurrentThread(vm));
    say("environment", (*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_10));
    visit(NULL);
    in_other_thread(destroy);
    return EXIT_SUCCESS;
}
