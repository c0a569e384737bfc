/* JniThreads' library: threads that attach, calls that wait, and recursion. */
#include "report.h"

#include <pthread.h>
#include <semaphore.h>

typedef struct Visit {
    JavaVM *vm;
    jobject task;
    JavaVMAttachArgs arguments;
    jboolean is_daemon;
} Visit;

static sem_t permits;
static __thread int calls_on_this_thread;

JNIEXPORT jint JNI_OnLoad(JavaVM *vm, void *reserved) {
    (void)vm, (void)reserved;
    sem_init(&permits, 0, 0);
    return JNI_VERSION_10;
}

static void run_task(JNIEnv *env, jobject task) {
    JNI(CallVoidMethod, task, JNI(GetMethodID, JNI(GetObjectClass, task), "run", "()V"));
}

/* It detaches with the task's monitor held, and with whatever the task threw. */
static void *visit_vm(void *context) {
    Visit *visit = context;
    JavaVM *vm = visit->vm;
    JNIEnv *env;
    void *again;
    jint before = (*vm)->GetEnv(vm, &again, JNI_VERSION_1_2);
    (visit->is_daemon ? (*vm)->AttachCurrentThreadAsDaemon
                      : (*vm)->AttachCurrentThread)(vm, (void **)&env, &visit->arguments);
    (*vm)->AttachCurrentThread(vm, &again, NULL);
    show(env, JNI(FindClass, "JniThreads"), "before %d, same %d, finds", before, again == env);
    JNI(MonitorEnter, visit->task);
    run_task(env, visit->task);
    (*vm)->DetachCurrentThread(vm);
    return (*vm)->GetEnv(vm, &again, JNI_VERSION_1_2) == JNI_EDETACHED ? visit : NULL;
}

JNIEXPORT jboolean Java_JniThreads_visit(JNIEnv *env, jclass class, jobject task, jstring name,
                                         jobject group, jboolean is_daemon) {
    (void)class;
    char text[LONGEST_LINE];
    if (name) JNI(GetStringUTFRegion, name, 0, JNI(GetStringLength, name), text);
    Visit visit = {NULL,
                   JNI(NewGlobalRef, task),
                   {JNI_VERSION_1_8, name ? text : NULL, JNI(NewGlobalRef, group)},
                   is_daemon};
    JNI(GetJavaVM, &visit.vm);
    pthread_t visitor;
    void *has_detached = NULL;
    if (pthread_create(&visitor, NULL, visit_vm, &visit) == 0) pthread_join(visitor, &has_detached);
    JNI(DeleteGlobalRef, visit.task);
    JNI(DeleteGlobalRef, visit.arguments.group);
    return has_detached != NULL;
}

JNIEXPORT jint Java_JniThreads_detachWithinCall(JNIEnv *env, jclass class) {
    (void)class;
    JavaVM *vm;
    JNI(GetJavaVM, &vm);
    return (*vm)->DetachCurrentThread(vm);
}

JNIEXPORT jint Java_JniThreads_countCall(JNIEnv *env, jclass class) {
    (void)env, (void)class;
    return ++calls_on_this_thread;
}

JNIEXPORT void Java_JniThreads_acquire(JNIEnv *env, jclass class) {
    (void)env, (void)class;
    while (sem_wait(&permits) != 0) {
    }
}

JNIEXPORT void Java_JniThreads_release(JNIEnv *env, jclass class) {
    (void)env, (void)class;
    sem_post(&permits);
}

/* Writes both ends of the array, while another thread may write its middle. */
JNIEXPORT void Java_JniThreads_markEnds(JNIEnv *env, jclass class, jbyteArray array) {
    jsize length = JNI(GetArrayLength, array);
    jbyte *elements = JNI(GetPrimitiveArrayCritical, array, NULL);
    elements[0]++;
    Java_JniThreads_acquire(env, class);
    elements[length - 1]++;
    JNI(ReleasePrimitiveArrayCritical, array, elements, 0);
}

JNIEXPORT void Java_JniThreads_callBack(JNIEnv *env, jclass class, jobject task) {
    (void)class;
    run_task(env, task);
}

/* Recurses with no Java frame but its own, and with a big C frame. */
JNIEXPORT jint Java_JniThreads_descend(JNIEnv *env, jclass class, jint depth) {
    volatile char ballast[16 * 1024];
    ballast[0] = 0;
    jmethodID self = JNI(GetStaticMethodID, class, "descend", "(I)I");
    return depth == 0 ? 0 : JNI(CallStaticIntMethod, class, self, depth - 1) + 1 + ballast[0];
}
