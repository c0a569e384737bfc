/* A class loader opens its jars only when a search comes to them, and in a scratch copy it cannot.
 * Any search for a missing class or for a service would fail there with an unexpected error. So the
 * loader is told that such a jar is unreadable, which makes it pass on to the next. The classes in
 * those jars are still found, by class_load_in_scratch. */
#include "vitro/corelib/fields.h"
#include "vitro/exec/frame.h"
#include "vitro/exec/probes.h"
#include "vitro/jdk/scratch.h"
#include "vitro/outside/journal.h"
#include "vitro/runtime/observer.h"
#include "vitro/runtime/throw.h"

#define URL_CLASS_PATH "jdk/internal/loader/URLClassPath"

static bool is_refused(const Method *method) {
    return journal_is_scratch() &&
           is_library_method(method, SYMBOL(URL_CLASS_PATH), SYMBOL("getLoader")) &&
           method->descriptor == SYMBOL("(Ljava/net/URL;)L" URL_CLASS_PATH "$Loader;");
}

static bool is_refused_at(const Method *method, int bytecode_index) {
    return bytecode_index == 0 && is_refused(method);
}

static void throw_at_once(Thread *thread, Frame *frame) {
    if (is_refused_at(frame->method, frame_bytecode_index(frame))) {
        throw_new(thread, "java/io/IOException", "no jar can be opened in the past");
    }
}

void jdk_enter_scratch(void) {
    static const Observer observer = {.wants_method = is_refused,
                                      .wants_bytecode = is_refused_at,
                                      .bytecode_reached = throw_at_once};
    static bool is_observing;
    if (!is_observing) observer_add(&observer);
    is_observing = true;
    const Class *class = class_find_loaded(loader_boot(), SYMBOL(URL_CLASS_PATH));
    for (int i = 0; class && i < class->method_count; i++) {
        if (is_refused(class->methods[i])) probes_replan(class->methods[i]);
    }
}
