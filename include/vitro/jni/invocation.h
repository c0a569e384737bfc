/* What creating the VM needs of JNI's invocation interface. */
#ifndef VITRO_JNI_INVOCATION_H
#define VITRO_JNI_INVOCATION_H

#include "vitro/base/types.h"

#include <jni.h>

JNIEXPORT jboolean JVM_IsSupportedJNIVersion(jint version);

/* Fills the function tables of JavaVM and JNIEnv. */
void jni_install_functions(void);
/* The process's one JavaVM. NULL until its functions are installed. */
JavaVM *jni_java_vm(void);
/* Has the main thread start the class library, and waits for it. False, with the cause printed, if
 * that fails. A replay takes the launcher's later requests from the recording, so there this never
 * returns: the process exits when the recording says so. */
bool jni_start_library(JNIEnv *environment);

#endif
