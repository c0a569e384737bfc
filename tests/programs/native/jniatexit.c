/* JniAtExit's library, whose destructor does what those of C++ wrappers do. */
#include "report.h"

static JavaVM *own_vm;
static JNIEnv *env;
static jobject kept;

JNIEXPORT jint JNI_OnLoad(JavaVM *vm, void *reserved) {
    (void)reserved;
    own_vm = vm;
    (*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_10);
    kept = JNI(NewGlobalRef, JNI(NewStringUTF, "kept"));
    return JNI_VERSION_10;
}

__attribute__((destructor)) static void clean_up(void) {
    void *other;
    jint found = (*own_vm)->GetEnv(own_vm, &other, JNI_VERSION_10);
    jint attached = (*own_vm)->AttachCurrentThread(own_vm, &other, NULL);
    JNI(DeleteGlobalRef, kept);
    printf("GetEnv %d, attach %d, detach %d\n", found, attached,
           (*own_vm)->DetachCurrentThread(own_vm));
}
