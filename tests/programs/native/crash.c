/* The library of recordings/support/Crash.java. */
#include <jni.h>
#include <signal.h>

JNIEXPORT void Java_Crash_crash(JNIEnv *env, jclass class, jboolean aborts) {
    (void)env, (void)class;
    (void)raise(aborts ? SIGABRT : SIGSEGV);
}
