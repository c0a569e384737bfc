/* JniRepeatedCalls' library. */
#include "report.h"

#include <fcntl.h>
#include <fenv.h>
#include <sched.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <sys/stat.h>
#include <unistd.h>

static sem_t permits;
static atomic_bool is_stopped;

__attribute__((constructor)) static void create_permits(void) {
    sem_init(&permits, 0, 0);
}

/* Whether this OS thread has always served the caller, and no other Java thread. */
JNIEXPORT jboolean Java_JniRepeatedCalls_isOnFirstOsThread(JNIEnv *env, jclass class,
                                                           jobject caller) {
    static __thread jobject first_caller;
    static __thread JNIEnv *first_env;
    static __thread pid_t first_id;
    (void)class;
    if (!first_caller) {
        first_caller = JNI(NewGlobalRef, caller);
        first_env = env;
        first_id = gettid();
    }
    JavaVM *vm;
    JNIEnv *found = NULL;
    JNI(GetJavaVM, &vm);
    (*vm)->GetEnv(vm, (void **)&found, JNI_VERSION_1_8);
    return JNI(IsSameObject, first_caller, caller) && first_id == gettid() && env == first_env &&
           env == found;
}

JNIEXPORT void Java_JniRepeatedCalls_roundUpward(JNIEnv *env, jclass class, jboolean is_upward) {
    (void)env, (void)class;
    fesetround(is_upward ? FE_UPWARD : FE_TONEAREST);
}

JNIEXPORT jboolean Java_JniRepeatedCalls_roundsUpward(JNIEnv *env, jclass class) {
    (void)env, (void)class;
    return fegetround() == FE_UPWARD;
}

JNIEXPORT void Java_JniRepeatedCalls_acquire(JNIEnv *env, jclass class) {
    (void)env, (void)class;
    while (sem_wait(&permits) != 0) {
    }
}

JNIEXPORT void Java_JniRepeatedCalls_release(JNIEnv *env, jclass class) {
    (void)env, (void)class;
    sem_post(&permits);
}

JNIEXPORT void Java_JniRepeatedCalls_spinUntilStopped(JNIEnv *env, jclass class) {
    (void)env, (void)class;
    while (!is_stopped) {
    }
}

JNIEXPORT void Java_JniRepeatedCalls_stopSpinning(JNIEnv *env, jclass class) {
    (void)env, (void)class;
    is_stopped = true;
}

JNIEXPORT jint Java_JniRepeatedCalls_callBack(JNIEnv *env, jclass class, jint depth) {
    jmethodID method = JNI(GetStaticMethodID, class, "calledBack", "(I)I");
    return JNI(CallStaticIntMethod, class, method, depth);
}

JNIEXPORT void Java_JniRepeatedCalls_confineOwnThread(JNIEnv *env, jclass class) {
    (void)env, (void)class;
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGUSR1);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    sched_setaffinity(0, sizeof one, &one);
}

JNIEXPORT jboolean Java_JniRepeatedCalls_isConfined(JNIEnv *env, jclass class) {
    (void)env, (void)class;
    sigset_t signals;
    sigprocmask(SIG_BLOCK, NULL, &signals);
    return sigismember(&signals, SIGUSR1) == 1;
}

/* What C++ registers a thread_local's destructor with. */
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the name is glibc's.
int __cxa_thread_atexit_impl(void (*destructor)(void *), void *object, void *in_library);

static void say_text(void *text) {
    puts(text);
}

JNIEXPORT void Java_JniRepeatedCalls_sayWhenOwnThreadEnds(JNIEnv *env, jclass class) {
    (void)env, (void)class;
    __cxa_thread_atexit_impl(say_text, "the thread has ended", &permits);
}

JNIEXPORT void Java_JniRepeatedCalls_makePipe(JNIEnv *env, jclass class, jstring path) {
    (void)class;
    const char *text = JNI(GetStringUTFChars, path, NULL);
    if (mkfifo(text, S_IRUSR | S_IWUSR) != 0) SAY("the pipe cannot be made");
    JNI(ReleaseStringUTFChars, path, text);
}

JNIEXPORT void Java_JniRepeatedCalls_writeToPipe(JNIEnv *env, jclass class, jstring path) {
    (void)class;
    const char *text = JNI(GetStringUTFChars, path, NULL);
    int pipe = open(text, O_WRONLY);
    if (write(pipe, "A", 1) != 1) SAY("the pipe cannot be written");
    close(pipe);
    JNI(ReleaseStringUTFChars, path, text);
}
