/* The library of recordings/support/Crash.java. */
#include "report.h"

#include <signal.h>
#include <string.h>

JNIEXPORT void Java_Crash_crash(JNIEnv *env, jclass class, jstring way) {
    const char *name = JNI(GetStringUTFChars, way, NULL);
    if (strcmp(name, "fault") == 0) (void)raise(SIGSEGV);
    if (strcmp(name, "abort") == 0) (void)raise(SIGABRT);
    if (strcmp(name, "misuse") == 0) JNI(Throw, class);
    JNI(FatalError, name);
}
