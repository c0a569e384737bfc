/* The versions of JNI that each release has, and the functions that came after JDK 17's. The build
 * may use any JDK's jni.h, so these are known by number. */
#include "services.h"

#include "vitro/base/release.h"

enum { VERSION_19 = 0x130000, VERSION_20 = 0x140000, VERSION_21 = 0x150000, VERSION_24 = 0x180000 };
enum { IS_VIRTUAL_THREAD = 234, GET_STRING_UTF_LENGTH_AS_LONG = 235 };

JNIEXPORT jboolean JVM_IsSupportedJNIVersion(jint version) {
    switch (version) {
    case JNI_VERSION_1_1:
    case JNI_VERSION_1_2:
    case JNI_VERSION_1_4:
    case JNI_VERSION_1_6:
    case JNI_VERSION_1_8:
    case JNI_VERSION_9:
    case JNI_VERSION_10: return JNI_TRUE;
    case VERSION_19:
    case VERSION_20:
    case VERSION_21: return jdk_is(SINCE_21);
    case VERSION_24: return jdk_is(JDK_25);
    default: return JNI_FALSE;
    }
}

static jint get_version(JNIEnv *environment) {
    (void)environment;
    if (jdk_is(JDK_17)) return JNI_VERSION_10;
    return jdk_is(JDK_21) ? VERSION_21 : VERSION_24;
}

static jboolean is_virtual_thread(JNIEnv *environment, jobject object) {
    if (!object) return JNI_FALSE;
    Bytes name = text_of("java/lang/BaseVirtualThread");
    jclass class = id_of(REQUEST(environment, FIND_BOOT_CLASS, .texts = {name}));
    jboolean is_virtual = class && (*environment)->IsInstanceOf(environment, object, class);
    (*environment)->DeleteLocalRef(environment, class);
    return is_virtual;
}

static jlong get_long_utf_length(JNIEnv *environment, jstring string) {
    const char *text = (*environment)->GetStringUTFChars(environment, string, NULL);
    size_t length = strlen(text);
    (*environment)->ReleaseStringUTFChars(environment, string, text);
    return (jlong)length;
}

void install_version_functions(FunctionTable *table) {
    table->named.GetVersion = get_version;
    table->numbered[IS_VIRTUAL_THREAD] = (void (*)(void))is_virtual_thread;
    table->numbered[GET_STRING_UTF_LENGTH_AS_LONG] = (void (*)(void))get_long_utf_length;
}
