/* What binding and FindClass ask of the class library's loaders. */
#include "vitro/base/release.h"
#include "vitro/corelib/strings.h"
#include "vitro/exec/frame.h"
#include "vitro/heap/heap.h"
#include "vitro/jdk/foreign_rule.h"
#include "vitro/runtime/call.h"
#include "vitro/runtime/loader.h"
#include "vitro/thread/thread.h"

#define NATIVE_LIBRARIES "jdk/internal/loader/NativeLibraries"

/* JDK 25 takes the method too, to warn of a module that has not been granted native access. */
static uint64_t find_restricted_native(Thread *thread, const Method *method, Object *name) {
    HOLD(name);
    Object *method_name = string_intern_symbol(thread, method->name);
    if (!method_name) return 0;
    Slot address = call_static(
        thread, "java/lang/ClassLoader", "findNative",
        "(Ljava/lang/ClassLoader;Ljava/lang/Class;Ljava/lang/String;Ljava/lang/String;)J",
        loader_object(method->owner->loader), method->owner->mirror, name, method_name);
    return thread->exception ? 0 : address.bits;
}

uint64_t jdk_find_native(Thread *thread, const Method *method, const char *name) {
    Object *text = string_new(thread, name);
    if (!text) return 0;
    if (jdk_is(JDK_25)) return find_restricted_native(thread, method, text);
    Slot address = call_static(thread, "java/lang/ClassLoader", "findNative",
                               "(Ljava/lang/ClassLoader;Ljava/lang/String;)J",
                               loader_object(method->owner->loader), text);
    return thread->exception ? 0 : address.bits;
}

static Loader *system_loader(Thread *thread) {
    Slot loader = call_static(thread, "java/lang/ClassLoader", "getSystemClassLoader",
                              "()Ljava/lang/ClassLoader;");
    return thread->exception ? NULL : loader_of(loader.as_object);
}

Loader *jdk_loader_for_foreign_code(Thread *thread) {
    const Frame *frame = frame_top(thread);
    if (!frame) return system_loader(thread);
    const Class *caller = frame->method->owner;
    if (caller->name != SYMBOL(NATIVE_LIBRARIES)) return caller->loader;
    /* JNI_OnLoad sees what the class that loads the library sees. */
    Slot user = call_static(thread, NATIVE_LIBRARIES, "getFromClass", "()Ljava/lang/Class;");
    if (thread->exception) return NULL;
    return user.as_object ? mirror_class(user.as_object)->loader : system_loader(thread);
}
