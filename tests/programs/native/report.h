/* How the tests' libraries print: through System.out, so that a replay prints it too. */
#ifndef TESTS_NATIVE_REPORT_H
#define TESTS_NATIVE_REPORT_H

#include <jni.h>
#include <stdarg.h>
#include <stdio.h>

/* Calls a JNI function with the `env` that is in scope. */
#define JNI(function, ...) (*env)->function(env __VA_OPT__(, ) __VA_ARGS__)

enum { LONGEST_LINE = 1024 };

static inline void print_object(JNIEnv *env, const char *method, jobject object) {
    jclass system = JNI(FindClass, "java/lang/System");
    jfieldID out = JNI(GetStaticFieldID, system, "out", "Ljava/io/PrintStream;");
    jobject stream = JNI(GetStaticObjectField, system, out);
    jclass class = JNI(GetObjectClass, stream);
    JNI(CallVoidMethod, stream, JNI(GetMethodID, class, method, "(Ljava/lang/Object;)V"), object);
}

/* Prints the text and then the object; or, in its place, the pending exception, which it clears. */
__attribute__((format(printf, 3, 4))) static inline void show(JNIEnv *env, jobject object,
                                                              const char *format, ...) {
    char text[LONGEST_LINE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    JNI(PushLocalFrame, 16);
    jthrowable pending = JNI(ExceptionOccurred);
    JNI(ExceptionClear);
    print_object(env, "print", JNI(NewStringUTF, text));
    print_object(env, "print", JNI(NewStringUTF, pending ? " throws " : object ? " " : ""));
    print_object(env, "println", pending ? pending : object ? object : JNI(NewStringUTF, ""));
    JNI(PopLocalFrame, NULL);
}

#define SAY(...) show(env, NULL, __VA_ARGS__)

#endif
