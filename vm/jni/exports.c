/* The JVM_* and jio_* functions that the JDK's foreign code really calls. They run on the foreign
 * side, so they reach the world only by requests. */
#include "services.h"
#include "vitro/options/options.h"

#include "vitro/base/machine.h"

#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/statvfs.h>
#include <time.h>
#include <uv.h>

enum { MANAGEMENT_VERSION = 0x20030000, MANAGEMENT_FUNCTIONS = 64 };

JNIEXPORT jclass JVM_FindClassFromBootLoader(JNIEnv *environment, const char *name) {
    return name ? id_of(REQUEST(environment, FIND_BOOT_CLASS, .texts = {text_of(name)})) : NULL;
}

JNIEXPORT void *JVM_LoadLibrary(const char *path, jboolean throws) {
    void *library = dlopen(path, RTLD_LAZY);
    if (!library && throws) {
        foreign_throw(foreign_environment(), "java/lang/UnsatisfiedLinkError", "%s: %s", path,
                      dlerror());
    }
    return library;
}

JNIEXPORT void JVM_UnloadLibrary(void *library) {
    dlclose(library);
}

JNIEXPORT void *JVM_FindLibraryEntry(void *library, const char *name) {
    return dlsym(library, name);
}

JNIEXPORT jlong JVM_NanoTime(JNIEnv *environment, jclass class) {
    (void)environment, (void)class;
    return (jlong)uv_hrtime();
}

JNIEXPORT jint JVM_ActiveProcessorCount(void) {
    return (jint)machine_processors(options.heeds_container);
}

/* Lets the library read a container's limits, for OperatingSystemMXBean and -XshowSettings. */
JNIEXPORT jboolean JVM_IsUseContainerSupport(void) {
    return options.heeds_container;
}

/* As the library means it: the control groups are mounted read-only, or limit the memory. */
JNIEXPORT jboolean JVM_IsContainerized(void) {
    struct statvfs groups;
    if (statvfs("/sys/fs/cgroup", &groups) == 0 && (groups.f_flag & ST_RDONLY)) return JNI_TRUE;
    uint64_t limit = uv_get_constrained_memory();
    return limit > 0 && limit < uv_get_total_memory();
}

JNIEXPORT jboolean JVM_IsStaticallyLinked(void) {
    return JNI_FALSE;
}

/* For an image whose classes are compressed. */
JNIEXPORT void *JVM_LoadZipLibrary(void) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/lib/libzip.so", options.java_home);
    return dlopen(path, RTLD_LAZY);
}

/* For RMI's distributed collector: the heap is never so old that it must ask for a collection. */
JNIEXPORT jlong JVM_MaxObjectInspectionAge(void) {
    return 0;
}

JNIEXPORT jstring JVM_GetTemporaryDirectory(JNIEnv *environment) {
    return (*environment)->NewStringUTF(environment, P_tmpdir);
}

JNIEXPORT char *JVM_NativePath(char *path) {
    return path;
}

JNIEXPORT void *JVM_RawMonitorCreate(void) {
    pthread_mutex_t *mutex = malloc(sizeof(pthread_mutex_t));
    if (mutex) pthread_mutex_init(mutex, NULL);
    return mutex;
}

JNIEXPORT void JVM_RawMonitorDestroy(void *mutex) {
    pthread_mutex_destroy(mutex);
    free(mutex);
}

JNIEXPORT jint JVM_RawMonitorEnter(void *mutex) {
    return pthread_mutex_lock(mutex);
}

JNIEXPORT void JVM_RawMonitorExit(void *mutex) {
    pthread_mutex_unlock(mutex);
}

static jint get_management_version(JNIEnv *environment) {
    (void)environment;
    return MANAGEMENT_VERSION;
}

/* Gives 0 or NULL, which each of the table's callers takes for a failure. */
static jlong refuse_management(JNIEnv *environment) {
    foreign_throw(environment, "java/lang/UnsupportedOperationException",
                  "Vitro does not support this management operation");
    return 0;
}

/* The management libraries want this table when they are loaded. The methods that Vitro supports
 * are builtins, and do not come here. */
JNIEXPORT void *JVM_GetManagement(jint version) {
    static struct {
        void *reserved;
        jlong (*first)(JNIEnv *environment);
        jint (*get_version)(JNIEnv *environment);
        jlong (*others[MANAGEMENT_FUNCTIONS])(JNIEnv *environment);
    } table = {NULL, refuse_management, get_management_version, {0}};
    (void)version;
    for (size_t i = 0; i < COUNT_OF(table.others); i++) {
        table.others[i] = refuse_management;
    }
    return &table;
}

__attribute__((format(printf, 3, 0))) JNIEXPORT int
jio_vsnprintf(char *into, size_t size, const char *format, va_list arguments) {
    if ((intptr_t)size <= 0) return -1;
    int length = vsnprintf(into, size, format, arguments);
    return length >= 0 && (size_t)length < size ? length : -1;
}

PRINTF_LIKE(3) JNIEXPORT int jio_snprintf(char *into, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = jio_vsnprintf(into, size, format, arguments);
    va_end(arguments);
    return length;
}

__attribute__((format(printf, 2, 0))) JNIEXPORT int jio_vfprintf(FILE *file, const char *format,
                                                                 va_list arguments) {
    return vfprintf(file, format, arguments);
}

PRINTF_LIKE(2) JNIEXPORT int jio_fprintf(FILE *file, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = jio_vfprintf(file, format, arguments);
    va_end(arguments);
    return length;
}
