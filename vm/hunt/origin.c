#include "origin.h"

#include "vitro/base/symbol.h"

/* Deeper recursion within the JDK, as in a regular expression, would make each action slow. */
enum { MOST_LIBRARY_FRAMES = 96 };

bool is_call_for_vm(const Frame *entry, const Method *callee) {
    if (callee->name == SYMBOL("<clinit>")) return true;
    const Frame *caller = entry->caller;
    if (!caller) {
        return callee->owner->name == SYMBOL("java/lang/Thread") && callee->name != SYMBOL("run");
    }
    if (!caller->method || !frame_is_native(caller)) return true;
    const Symbol *name = caller->method->name;
    return is_library_code(caller->method) && name != SYMBOL("invoke0") &&
           name != SYMBOL("newInstance0");
}

Origin origin_of(const Thread *thread) {
    Origin origin = {0};
    const Frame *callee = NULL;
    const Frame *frame = thread->frame;
    for (int depth = 0; frame && depth < MOST_LIBRARY_FRAMES; depth++) {
        const Method *method = frame->method;
        if (!method) {
            origin.is_for_vm = callee && callee->method && is_call_for_vm(frame, callee->method);
            if (origin.is_for_vm) break;
        } else if (!method->is_hidden) {
            if (!is_library_code(method)) {
                origin.program = frame;
                break;
            }
            origin.library = frame;
        }
        callee = frame;
        frame = frame->caller;
    }
    return origin;
}
