/* JniClasses' library: classes and members, binding, exceptions, references and monitors. */
#include "report.h"

#define COUNT_OF(array) (sizeof(array) / sizeof(array)[0])

JNIEXPORT jint JNI_OnLoad(JavaVM *vm, void *reserved) {
    (void)reserved;
    JNIEnv *env;
    int refusal = (*vm)->GetEnv(vm, (void **)&env, 0x7fff0000);
    (*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_1_8);
    show(env, JNI(FindClass, "JniClasses"), "JNI %x, %d for a later one; loaded by",
         JNI(GetVersion), refusal);
    void *const *functions = (void *const *)*env;
    for (size_t i = 4; i < sizeof **env / sizeof(void *); i++) {
        if (!functions[i]) SAY("function %zu is missing", i);
    }
    return JNI_VERSION_1_8;
}

JNIEXPORT void Java_JniClasses_classes(JNIEnv *env, jclass own) {
    static const char *const names[] = {
        "java/util/List",  "java/lang/Integer", "[[I",     "[LJniClasses;",
        "JniClasses$Lazy", "java.lang.String",  "no/Such", "[X",
        "[Lno/Such;",      "JniClasses$Broken", "",
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        jclass class = JNI(FindClass, names[i]);
        show(env, class, "find '%s'", names[i]);
        if (!class) continue;
        show(env, JNI(GetSuperclass, class), "  super");
        jclass number = JNI(FindClass, "java/lang/Number");
        SAY("  number: %d %d", JNI(IsAssignableFrom, class, number), JNI(IsInstanceOf, own, class));
    }
    SAY("null is an instance: %d", JNI(IsInstanceOf, NULL, own));
    show(env, JNI(GetModule, JNI(FindClass, "java/sql/Date")), "module");
    show(env, JNI(GetModule, NULL), "module of null");
    show(env, JNI(AllocObject, JNI(FindClass, "java/util/List")), "allocate");
    show(env, JNI(AllocObject, JNI(FindClass, "java/lang/Number")), "allocate");
    show(env, JNI(AllocObject, JNI(GetObjectClass, own)), "allocate");
}

JNIEXPORT jclass Java_JniClasses_define(JNIEnv *env, jclass own, jstring name, jobject loader,
                                        jbyteArray file) {
    (void)own;
    const char *text = name ? JNI(GetStringUTFChars, name, NULL) : NULL;
    jbyte *bytes = JNI(GetByteArrayElements, file, NULL);
    jclass class = JNI(DefineClass, text, loader, bytes, JNI(GetArrayLength, file));
    JNI(ReleaseByteArrayElements, file, bytes, JNI_ABORT);
    if (text) JNI(ReleaseStringUTFChars, name, text);
    return class;
}

JNIEXPORT void Java_JniClasses_members(JNIEnv *env, jclass own) {
    static const char *const methods[][2] = {
        {"<init>", "()V"},  {"<init>", "(I)V"},    {"hashCode", "()I"},      {"hashCode", "()J"},
        {"arrays", "(Q)V"}, {"references", "()V"}, {"neverSeenName", "()V"},
    };
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        jmethodID method = JNI(GetMethodID, own, methods[i][0], methods[i][1]);
        jobject reflected = method ? JNI(ToReflectedMethod, own, method, JNI_FALSE) : NULL;
        show(env, reflected, "method %s%s", methods[i][0], methods[i][1]);
        if (method) SAY("  same: %d", JNI(FromReflectedMethod, reflected) == method);
    }
    SAY("static %d", JNI(GetStaticMethodID, own, "hashCode", "()I") != NULL);
    SAY("of an array %d", JNI(GetMethodID, JNI(FindClass, "[I"), "hashCode", "()I") != NULL);
    jfieldID field = JNI(GetFieldID, own, "count", "I");
    jobject reflected = JNI(ToReflectedField, own, field, JNI_FALSE);
    show(env, reflected, "same: %d", JNI(FromReflectedField, reflected) == field);
    SAY("field %d", JNI(GetFieldID, own, "count", "J") != NULL);
    SAY("static field %d", JNI(GetStaticFieldID, own, "count", "I") != NULL);
}

/* Binding. */

#define GIVING(function, value)                                                                    \
    JNIEXPORT jint function(JNIEnv *env, jclass class) {                                           \
        (void)env, (void)class;                                                                    \
        return value;                                                                              \
    }

GIVING(Java_JniClasses_overloaded__I, 1)
GIVING(Java_JniClasses_overloaded___3Ljava_lang_String_2, 2)
GIVING(Java_JniClasses_00024Lazy_caf_000e9_1noir, 3)
GIVING(Java_JniClasses_rebound, 4)
GIVING(registered, 5)

JNIEXPORT jint Java_JniClasses_register(JNIEnv *env, jclass class, jstring name) {
    if (!name) return JNI(UnregisterNatives, class);
    char text[LONGEST_LINE];
    JNI(GetStringUTFRegion, name, 0, JNI(GetStringLength, name), text);
    return JNI(RegisterNatives, class, &(JNINativeMethod){text, "()I", (void *)registered}, 1);
}

/* Exceptions. */

JNIEXPORT jobject Java_JniClasses_exceptions(JNIEnv *env, jclass class) {
    jclass state = JNI(FindClass, "java/lang/IllegalStateException");
    SAY("new %d", JNI(ThrowNew, state, "caf\xc3\xa9"));
    SAY("without a message %d", JNI(ThrowNew, state, NULL));
    JNI(ThrowNew, JNI(FindClass, "java/util/EmptyStackException"), "message");
    SAY("without such a constructor");

    jmethodID fail = JNI(GetStaticMethodID, class, "fail", "()I");
    jint result = JNI(CallStaticIntMethod, class, fail);
    jboolean is_pending = JNI(ExceptionCheck);
    jthrowable thrown = JNI(ExceptionOccurred);
    JNI(ExceptionDescribe);
    SAY("gave %d, pending %d, then %d", result, is_pending, JNI(ExceptionCheck));
    JNI(CallIntMethod, NULL, JNI(GetMethodID, class, "hashCode", "()I"));
    SAY("on null");
    JNI(Throw, thrown);
    return class;
}

/* References. */

static void collect(JNIEnv *env) {
    jclass system = JNI(FindClass, "java/lang/System");
    JNI(CallStaticVoidMethod, system, JNI(GetStaticMethodID, system, "gc", "()V"));
}

static void use_many_locals(JNIEnv *env) {
    enum { MANY = 1000 };
    jobject many[MANY];
    SAY("capacity %d %d", JNI(EnsureLocalCapacity, MANY), JNI(EnsureLocalCapacity, -1));
    JNI(PushLocalFrame, MANY);
    for (int i = 0; i < MANY; i++)
        many[i] = JNI(NewIntArray, i);
    for (int i = 0; i < MANY; i += 2)
        JNI(DeleteLocalRef, many[i]);
    for (int i = 0; i < MANY; i += 2)
        many[i] = JNI(NewIntArray, i);
    collect(env);
    int right = 0;
    for (int i = 0; i < MANY; i++)
        right += JNI(GetArrayLength, many[i]) == i;
    SAY("%d right, and %d kept", right, JNI(GetArrayLength, JNI(PopLocalFrame, many[7])));
}

/* As a walk along a linked list does, it deletes each local only after making the next ones. */
static void reuse_deleted_locals(JNIEnv *env) {
    enum { STEPS = 10000, MOST_PLACES = 200 };
    jobject places[MOST_PLACES];
    int count = 0;
    jobject node = JNI(NewIntArray, 0);
    for (int step = 0; step < STEPS && count < MOST_PLACES; step++) {
        jobject value = JNI(NewLocalRef, node);
        jobject next = JNI(NewLocalRef, node);
        JNI(DeleteLocalRef, value);
        JNI(DeleteLocalRef, node);
        node = next;
        int known = 0;
        while (known < count && places[known] != node)
            known++;
        if (known == count) places[count++] = node;
    }
    SAY("deleted locals are used again: %d", count < MOST_PLACES);
}

JNIEXPORT void Java_JniClasses_references(JNIEnv *env, jclass class) {
    jobject local = JNI(NewStringUTF, "referent");
    jobject global = JNI(NewGlobalRef, local);
    jweak weak = JNI(NewWeakGlobalRef, local);
    SAY("kinds %d %d %d %d", JNI(GetObjectRefType, local), JNI(GetObjectRefType, global),
        JNI(GetObjectRefType, weak), JNI(GetObjectRefType, NULL));
    SAY("same %d %d", JNI(IsSameObject, global, weak), JNI(IsSameObject, global, class));
    JNI(DeleteLocalRef, local);
    collect(env);
    show(env, weak, "held by a global:");
    JNI(DeleteGlobalRef, global);
    collect(env);
    SAY("cleared %d %d", JNI(IsSameObject, weak, NULL), JNI(NewLocalRef, weak) == NULL);
    JNI(DeleteWeakGlobalRef, weak);
    use_many_locals(env);
    reuse_deleted_locals(env);
}

JNIEXPORT jint Java_JniClasses_enter(JNIEnv *env, jclass class, jobject object) {
    (void)class;
    return JNI(MonitorEnter, object);
}

JNIEXPORT jint Java_JniClasses_exit(JNIEnv *env, jclass class, jobject object) {
    (void)class;
    return JNI(MonitorExit, object);
}

JNIEXPORT jboolean Java_JniClasses_holdsOwnLock(JNIEnv *env, jobject self) {
    jclass thread = JNI(FindClass, "java/lang/Thread");
    jmethodID holds_lock = JNI(GetStaticMethodID, thread, "holdsLock", "(Ljava/lang/Object;)Z");
    return JNI(CallStaticBooleanMethod, thread, holds_lock, self);
}
