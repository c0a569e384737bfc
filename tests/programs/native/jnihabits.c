/* JniHabits' library: what native code takes for granted on HotSpot. */
#include "report.h"

#include <errno.h>

JNIEXPORT void Java_JniHabits_fail(JNIEnv *env, jclass class, jint number) {
    (void)env, (void)class;
    errno = number;
}

JNIEXPORT jint Java_JniHabits_lastError(JNIEnv *env, jclass class) {
    (void)env, (void)class;
    return errno;
}

/* Adds each element to the next, so the result shows whether the two arrays are one. */
JNIEXPORT void Java_JniHabits_accumulate(JNIEnv *env, jclass class, jintArray from, jintArray to,
                                         jint mode) {
    (void)class;
    jsize length = JNI(GetArrayLength, from);
    jint *input = JNI(GetPrimitiveArrayCritical, from, NULL);
    jint *output = JNI(GetPrimitiveArrayCritical, to, NULL);
    for (jsize i = 1; i < length; i++) {
        output[i] += input[i - 1];
    }
    JNI(ReleasePrimitiveArrayCritical, from, input, JNI_ABORT);
    output[0] = -1;
    JNI(ReleasePrimitiveArrayCritical, to, output, mode);
}

/* Whether a write shows before the release, and after an abort, exactly if it was not to a copy. */
JNIEXPORT jboolean Java_JniHabits_isTruthful(JNIEnv *env, jclass class, jintArray array) {
    (void)class;
    jboolean is_copy;
    jint during, after;
    jint *elements = JNI(GetPrimitiveArrayCritical, array, &is_copy);
    elements[0] = 1;
    JNI(GetIntArrayRegion, array, 0, 1, &during);
    JNI(ReleasePrimitiveArrayCritical, array, elements, JNI_ABORT);
    JNI(GetIntArrayRegion, array, 0, 1, &after);
    return during == !is_copy && after == !is_copy;
}

JNIEXPORT jobject Java_JniHabits_member(JNIEnv *env, jclass class, jclass owner, jstring name,
                                        jboolean is_method, jboolean is_static) {
    (void)class;
    const char *text = JNI(GetStringUTFChars, name, NULL);
    void *id = is_method ? (void *)(is_static ? JNI(GetStaticMethodID, owner, text, "()V")
                                              : JNI(GetMethodID, owner, text, "()V"))
                         : (void *)(is_static ? JNI(GetStaticFieldID, owner, text, "I")
                                              : JNI(GetFieldID, owner, text, "I"));
    JNI(ReleaseStringUTFChars, name, text);
    if (!id) return NULL;
    return is_method ? JNI(ToReflectedMethod, owner, id, is_static)
                     : JNI(ToReflectedField, owner, id, is_static);
}
