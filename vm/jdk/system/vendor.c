/* Gradle's toolchains tell JDKs apart by java.vendor. The class library sets that to its own
 * builder's name, so a JDK that `vitro --make-jdk` has laid out would pass for the original. */
#include "../startup.h"
#include "../support.h"
#include "vitro/corelib/strings.h"
#include "vitro/heap/handle.h"
#include "vitro/options/installation.h"
#include "vitro/options/options.h"
#include "vitro/outside/outside.h"
#include "vitro/outside/recorder.h"

static int64_t ask_if_made(void *context) {
    (void)context;
    return is_made_jdk(options.java_home);
}

bool vendor_start(Thread *thread) {
    if (recording_version() == 1 || !outside_number(ask_if_made, NULL)) return true;
    Object *name = string_new(thread, "java.vendor");
    HOLD(name);
    Object *vendor = name ? string_new(thread, MADE_JDK_VENDOR) : NULL;
    if (!vendor) return false;
    call_static(thread, "java/lang/System", "setProperty",
                "(Ljava/lang/String;Ljava/lang/String;)Ljava/lang/String;", name, vendor);
    return !thread->exception;
}
