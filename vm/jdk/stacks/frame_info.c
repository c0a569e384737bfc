/* A StackFrameInfo names its method by a MemberName, or on JDK 25 by a ResolvedMethodName. Either
 * has the Method in its VM word. */
#include "frame_info.h"

#include "../invoke/member_name.h"
#include "../support.h"
#include "backtrace.h"
#include "vitro/corelib/strings.h"
#include "vitro/heap/handle.h"
#include "vitro/heap/heap.h"

#define CLASS_INFO "java/lang/ClassFrameInfo"
#define FRAME_INFO "java/lang/StackFrameInfo"
#define RESOLVED_NAME "java/lang/invoke/ResolvedMethodName"

static void set_position(Object *info, const Frame *frame) {
    NAMED_FIELD(int32_t, info, FRAME_INFO, "bci") =
        frame_is_native(frame) ? 0 : frame_bytecode_index(frame);
}

static Object *resolved_name_of(Thread *thread, Method *method) {
    Object *name = NEW_OBJECT(thread, RESOLVED_NAME);
    if (!name) return NULL;
    OBJECT_VM_WORD(Method *, name) = method;
    SET_REFERENCE(name, RESOLVED_NAME, "vmholder", method->owner->mirror);
    return name;
}

static void fill_class_info(Thread *thread, Object *info, const Frame *frame, bool is_class_only) {
    enum { MEMBER_FLAGS = 0xffffff }; /* the rest are the walker's own */
    HOLD(info);
    Method *method = frame->method;
    SET_REFERENCE(info, CLASS_INFO, "classOrMemberName",
                  is_class_only ? method->owner->mirror : resolved_name_of(thread, method));
    int32_t *flags = &NAMED_FIELD(int32_t, info, CLASS_INFO, "flags");
    *flags = (*flags & ~MEMBER_FLAGS) | member_flags_of(method);
    if (!is_class_only) set_position(info, frame);
}

void frame_info_fill(Thread *thread, Array *batch, int32_t index, const Frame *frame,
                     bool is_class_only) {
    Object *info = array_reference(batch, index);
    if (jdk_is(JDK_25)) {
        fill_class_info(thread, info, frame, is_class_only);
    } else if (is_class_only) {
        array_set_reference(batch, index, frame->method->owner->mirror);
    } else {
        member_name_set_method(GET_REFERENCE(info, FRAME_INFO, "memberName"), frame->method);
        set_position(info, frame);
    }
}

static const Method *method_of(const Object *info) {
    const Object *name = jdk_is(JDK_25) ? GET_REFERENCE(info, CLASS_INFO, "classOrMemberName")
                                        : GET_REFERENCE(info, FRAME_INFO, "memberName");
    return OBJECT_VM_WORD(Method *, name);
}

BUILTIN(expand) {
    const Method *method = method_of(arguments[0].as_object);
    SET_REFERENCE(arguments[0].as_object, FRAME_INFO, "name",
                  optional_string(thread, method->name));
    if (!GET_REFERENCE(arguments[0].as_object, FRAME_INFO, "type")) {
        SET_REFERENCE(arguments[0].as_object, FRAME_INFO, "type",
                      optional_string(thread, method->descriptor));
    }
    return NO_VALUE;
}

static const BuiltinRow frame_info_builtins[] = {
    {"expandStackFrameInfo", "()V", expand, JDK_25},
};
REGISTER_BUILTINS(FRAME_INFO, frame_info_builtins)

BUILTIN(init_stack_trace_element) {
    const Object *info = arguments[1].as_object;
    const Method *method = method_of(info);
    int line = stack_trace_line(method, NAMED_FIELD(int32_t, info, FRAME_INFO, "bci"));
    stack_trace_element_fill(thread, arguments[0].as_object, method, line);
    return NO_VALUE;
}

static const BuiltinRow frame_element_builtins[] = {
    {"initStackTraceElement", "(Ljava/lang/StackTraceElement;Ljava/lang/StackFrameInfo;)V",
     init_stack_trace_element, ALL_JDKS},
};
REGISTER_BUILTINS("java/lang/StackTraceElement", frame_element_builtins)
