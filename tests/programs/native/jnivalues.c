/* JniValues' library: every type through every form of call, field, array and string. */
#include "report.h"

#include <string.h>

/* X(JNI's name, C type, member of jvalue, descriptor, a value that needs the whole type) */
#define PRIMITIVES(X)                                                                              \
    X(Boolean, jboolean, z, "Z", JNI_TRUE)                                                         \
    X(Byte, jbyte, b, "B", -100)                                                                   \
    X(Char, jchar, c, "C", 0xfedc)                                                                 \
    X(Short, jshort, s, "S", -30000)                                                               \
    X(Int, jint, i, "I", -2000000000)                                                              \
    X(Long, jlong, j, "J", -((jlong)1 << 50))                                                      \
    X(Float, jfloat, f, "F", -1.5F)                                                                \
    X(Double, jdouble, d, "D", 1e-200)

#define SAY_NUMBER(label, value) SAY("%s %.17g", label, (double)(value))

/* NOLINTBEGIN(bugprone-macro-parentheses): Value is a type. */
#define DEFINE_CALLS(Name, Value, member, type, sample)                                            \
    static void call_with_list_##Name(JNIEnv *env, jclass class, jobject object,                   \
                                      const jmethodID *methods, ...) {                             \
        va_list lists[3];                                                                          \
        va_start(lists[0], methods);                                                               \
        va_copy(lists[1], lists[0]);                                                               \
        va_copy(lists[2], lists[0]);                                                               \
        SAY_NUMBER(#Name, JNI(Call##Name##MethodV, object, methods[0], lists[0]));                 \
        SAY_NUMBER(#Name,                                                                          \
                   JNI(CallNonvirtual##Name##MethodV, object, class, methods[0], lists[1]));       \
        SAY_NUMBER(#Name, JNI(CallStatic##Name##MethodV, class, methods[1], lists[2]));            \
        for (int i = 0; i < 3; i++)                                                                \
            va_end(lists[i]);                                                                      \
    }                                                                                              \
    static void call_##Name(JNIEnv *env, jclass class, jobject object) {                           \
        jmethodID methods[] = {JNI(GetMethodID, class, "own", "(" type ")" type),                  \
                               JNI(GetStaticMethodID, class, "shared", "(" type ")" type)};        \
        jvalue value = {.member = sample};                                                         \
        SAY_NUMBER(#Name, JNI(Call##Name##Method, object, methods[0], value.member));              \
        SAY_NUMBER(#Name, JNI(Call##Name##MethodA, object, methods[0], &value));                   \
        SAY_NUMBER(#Name,                                                                          \
                   JNI(CallNonvirtual##Name##Method, object, class, methods[0], value.member));    \
        SAY_NUMBER(#Name, JNI(CallNonvirtual##Name##MethodA, object, class, methods[0], &value));  \
        SAY_NUMBER(#Name, JNI(CallStatic##Name##Method, class, methods[1], value.member));         \
        SAY_NUMBER(#Name, JNI(CallStatic##Name##MethodA, class, methods[1], &value));              \
        call_with_list_##Name(env, class, object, methods, value.member);                          \
    }

#define DEFINE_FIELDS(Name, Value, member, type, sample)                                           \
    static void use_field_##Name(JNIEnv *env, jclass class, jobject object) {                      \
        jfieldID own = JNI(GetFieldID, class, "own" #Name, type);                                  \
        jfieldID shared = JNI(GetStaticFieldID, class, "shared" #Name, type);                      \
        JNI(Set##Name##Field, object, own, sample);                                                \
        JNI(SetStatic##Name##Field, class, shared, JNI(Get##Name##Field, object, own));            \
        SAY_NUMBER(#Name " field", JNI(GetStatic##Name##Field, class, shared));                    \
    }

#define DEFINE_ARRAYS(Name, Value, member, type, sample)                                           \
    static void use_array_##Name(JNIEnv *env) {                                                    \
        jarray array = JNI(New##Name##Array, 5);                                                   \
        Value seen[5] = {sample};                                                                  \
        JNI(Set##Name##ArrayRegion, array, 0, 1, seen);                                            \
        Value *elements = JNI(Get##Name##ArrayElements, array, NULL);                              \
        elements[1] = elements[0];                                                                 \
        JNI(Release##Name##ArrayElements, array, elements, JNI_COMMIT);                            \
        elements[2] = elements[0];                                                                 \
        JNI(Release##Name##ArrayElements, array, elements, JNI_ABORT);                             \
        elements = JNI(GetPrimitiveArrayCritical, array, NULL);                                    \
        elements[4] = elements[1];                                                                 \
        JNI(ReleasePrimitiveArrayCritical, array, elements, 0);                                    \
        JNI(Get##Name##ArrayRegion, array, 0, JNI(GetArrayLength, array), seen);                   \
        for (int i = 0; i < 5; i++)                                                                \
            SAY_NUMBER(#Name " element", seen[i]);                                                 \
    }

#define DEFINE_ECHO(Name, Value, member, type, sample)                                             \
    JNIEXPORT Value Java_JniValues_echo##Name(JNIEnv *env, jclass class, Value value) {            \
        (void)env, (void)class;                                                                    \
        return value;                                                                              \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

PRIMITIVES(DEFINE_CALLS)
PRIMITIVES(DEFINE_FIELDS)
PRIMITIVES(DEFINE_ARRAYS)
PRIMITIVES(DEFINE_ECHO)

JNIEXPORT void Java_JniValues_primitives(JNIEnv *env, jclass class, jobject object) {
#define X(Name, ...)                                                                               \
    call_##Name(env, class, object);                                                               \
    use_field_##Name(env, class, object);                                                          \
    use_array_##Name(env);
    PRIMITIVES(X)
#undef X
}

/* More arguments of both classes than there are registers. */
JNIEXPORT jdouble Java_JniValues_weigh(JNIEnv *env, jobject self, jbyte a, jdouble b, jlong c,
                                       jfloat d, jchar e, jdouble f, jshort g, jfloat h, jint i,
                                       jdouble j, jlong k, jfloat l, jboolean m, jdouble n,
                                       jfloat o, jstring p) {
    jmethodID method = JNI(GetMethodID, JNI(GetObjectClass, self), "weighInJava",
                           "(BDJFCDSFIDJFZDFLjava/lang/String;)D");
    return JNI(CallDoubleMethod, self, method, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p);
}

/* Any byte but 0 is true. */
JNIEXPORT jboolean Java_JniValues_truth(JNIEnv *env, jclass class, jint bits) {
    (void)env, (void)class;
    return (jboolean)bits;
}

static jobject construct_with_list(JNIEnv *env, jclass class, jmethodID constructor, ...) {
    va_list arguments;
    va_start(arguments, constructor);
    jobject object = JNI(NewObjectV, class, constructor, arguments);
    va_end(arguments);
    return object;
}

JNIEXPORT void Java_JniValues_objects(JNIEnv *env, jclass class, jobject object) {
    jclass builder = JNI(FindClass, "java/lang/StringBuilder");
    jmethodID constructor = JNI(GetMethodID, builder, "<init>", "(Ljava/lang/String;)V");
    jvalue text = {.l = JNI(NewStringUTF, "text")};
    show(env, JNI(NewObject, builder, constructor, text.l), "new");
    show(env, JNI(NewObjectA, builder, constructor, &text), "new");
    show(env, construct_with_list(env, builder, constructor, text.l), "new");
    show(env, JNI(NewObject, builder, JNI(GetMethodID, builder, "<init>", "(I)V"), -1), "new");
    jobject blank = JNI(AllocObject, builder);
    JNI(CallNonvirtualVoidMethodA, blank, builder, constructor, &text);
    show(env, blank, "constructed later");

    jmethodID describe = JNI(GetMethodID, class, "describe", "()Ljava/lang/String;");
    show(env, JNI(CallObjectMethod, object, describe), "virtual");
    show(env, JNI(CallNonvirtualObjectMethod, object, class, describe), "nonvirtual");
    jclass sequence = JNI(FindClass, "java/lang/CharSequence");
    SAY("interface %d", JNI(CallIntMethod, blank, JNI(GetMethodID, sequence, "length", "()I")));
    SAY("default %d", JNI(CallBooleanMethod, blank, JNI(GetMethodID, builder, "isEmpty", "()Z")));

    jfieldID own = JNI(GetFieldID, JNI(GetObjectClass, object), "ownObject", "Ljava/lang/Object;");
    jfieldID shared = JNI(GetStaticFieldID, class, "sharedObject", "Ljava/lang/Object;");
    JNI(SetObjectField, object, own, blank);
    JNI(SetStaticObjectField, class, shared, JNI(GetObjectField, object, own));
    show(env, JNI(GetStaticObjectField, class, shared), "inherited field");
}

JNIEXPORT void Java_JniValues_arrays(JNIEnv *env, jclass class) {
    jstring text = JNI(NewStringUTF, "initial");
    jobjectArray strings = JNI(NewObjectArray, 2, JNI(GetObjectClass, text), text);
    JNI(SetObjectArrayElement, strings, 0, NULL);
    for (int i = -1; i <= 2; i++)
        show(env, JNI(GetObjectArrayElement, strings, i), "at %d", i);
    JNI(SetObjectArrayElement, strings, 1, class);
    SAY("wrong element");
    JNI(SetObjectArrayElement, JNI(NewObjectArray, 1, JNI(GetObjectClass, strings), NULL), 0, text);
    SAY("wrong row");
    show(env, JNI(NewIntArray, -1), "negative length");
    show(env, JNI(NewObjectArray, -2, class, NULL), "negative length");
    show(env, JNI(NewLongArray, 0x7fffffff), "huge length");

    static const jsize regions[][2] = {{3, 0}, {4, 0}, {2, 2}, {-1, 1}, {0, -1}, {1, 0x7fffffff}};
    jintArray numbers = JNI(NewIntArray, 3);
    for (size_t i = 0; i < sizeof regions / sizeof regions[0]; i++) {
        jint spare[4] = {0};
        JNI(GetIntArrayRegion, numbers, regions[i][0], regions[i][1], spare);
        SAY("get %d from %d", regions[i][1], regions[i][0]);
        JNI(SetIntArrayRegion, numbers, regions[i][0], regions[i][1], spare);
        SAY("set %d from %d", regions[i][1], regions[i][0]);
    }
    jintArray empty = JNI(NewIntArray, 0);
    jint *none = JNI(GetIntArrayElements, empty, NULL);
    SAY("an empty array has elements: %d", none != NULL);
    JNI(ReleaseIntArrayElements, empty, none, 0);
}

static void say_bytes(JNIEnv *env, const char *label, const char *bytes) {
    char hexadecimal[LONGEST_LINE] = "";
    for (size_t i = 0; bytes[i]; i++)
        (void)sprintf(hexadecimal + 2 * i, "%02hhx", bytes[i]);
    SAY("%s %s", label, hexadecimal);
}

JNIEXPORT void Java_JniValues_strings(JNIEnv *env, jclass class, jstring text) {
    (void)class;
    jsize length = JNI(GetStringLength, text);
    SAY("%d units, %d bytes", length, JNI(GetStringUTFLength, text));
    const char *bytes = JNI(GetStringUTFChars, text, NULL);
    say_bytes(env, "bytes", bytes);
    show(env, JNI(NewStringUTF, bytes), "from bytes");
    JNI(ReleaseStringUTFChars, text, bytes);
    const jchar *units = JNI(GetStringChars, text, NULL);
    show(env, JNI(NewString, units, length), "from units");
    JNI(ReleaseStringChars, text, units);

    jchar copy[LONGEST_LINE];
    units = JNI(GetStringCritical, text, NULL);
    memcpy(copy, units, (size_t)length * sizeof *units);
    JNI(ReleaseStringCritical, text, units);
    show(env, JNI(NewString, copy, length), "from critical units");
    for (jsize start = -1; start <= 2; start++) {
        char region[LONGEST_LINE] = "";
        JNI(GetStringUTFRegion, text, start, length - 1, region);
        say_bytes(env, "region", region);
        JNI(GetStringRegion, text, start, length - 1, copy);
        show(env, JNI(ExceptionCheck) ? NULL : JNI(NewString, copy, length - 1), "region");
    }
}

JNIEXPORT jobject Java_JniValues_buffers(JNIEnv *env, jclass class, jobject direct,
                                         jobject onHeap) {
    static char memory[] = "native";
    memcpy(JNI(GetDirectBufferAddress, direct), memory, sizeof memory);
    SAY("capacities %lld %lld %lld", (long long)JNI(GetDirectBufferCapacity, direct),
        (long long)JNI(GetDirectBufferCapacity, onHeap),
        (long long)JNI(GetDirectBufferCapacity, class));
    SAY("addresses %d %d", JNI(GetDirectBufferAddress, onHeap) != NULL,
        JNI(GetDirectBufferAddress, class) != NULL);
    return JNI(NewDirectByteBuffer, memory, (jlong)strlen(memory));
}
