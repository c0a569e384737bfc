/* What the files behind debug.h offer one another. */
#ifndef VM_DEBUG_INTERNAL_H
#define VM_DEBUG_INTERNAL_H

#include "vitro/base/object.h"
#include "vitro/classfile/opcodes.h"
#include "vitro/debug/debug.h"
#include "vitro/exec/frame.h"
#include "vitro/jdk/unsafe_access.h"
#include "vitro/thread/thread.h"

static inline size_t element_offset(const Object *array, int32_t index) {
    return offsetof(Array, elements) + (size_t)index * array->class->element_size;
}

static inline bool is_return_at(const MethodInfo *method, int bytecode_index) {
    return opcode_is_return(method->code[bytecode_index]);
}

/* classes.c */

/* Whether debuggers are told of it. */
bool class_is_listed(const Class *class);
DebugMethod debug_method_of(const Method *method);
/* One that the latest version of the class declares, whether or not that is loaded. */
DebugMethod recorded_method(const ClassRecord *class, uint64_t number);
DebugField debug_field_of(const Field *field);
/* Whether the class is, or inherits from, a class of that name. */
bool has_supertype_named(const Class *class, const char *name, size_t length);

/* frames.c */

/* NULL if the stack is not so deep. `callee` gets the frame above, or NULL. */
Frame *frame_at_depth(const Thread *thread, int32_t depth, Frame **callee);

/* time_controls.c */

/* Appends the LocalVariables of -XX:+ShowTime. */
void time_variables_append(Buffer *rows, const MethodInfo *method);
/* Whether the change sets one of those, and so leaves the program as it is. */
bool change_sets_time(const Change *change);
DebugError change_set_time(const Change *change);

/* ids.c */

void ids_start(void);

/* values.c: checking what a debugger sends. */

size_t change_value_count(const Change *change);
/* TYPE_VOID if there is no such value. */
Type change_value_type(const Change *change, size_t position);
/* Gives the change's value at `position`, if it may be assigned to a variable of the type at
 * `descriptor`, as the class `user` sees that type. */
DebugError change_value(const Change *change, size_t position, const Class *user,
                        const char *descriptor, Slot *value);

/* The files that each carry out some kinds of change. `thread` is the change's. */

DebugError change_set_slot(const Change *change, Thread *thread);
DebugError change_pop_frames(const Change *change, Thread *thread);
DebugError change_force_return(const Change *change, Thread *thread);
DebugError change_invoke(const Change *change, Thread *thread);
DebugError change_redefine(const Change *change);
/* Whether it is the thread that redefines classes, which debuggers are not shown. */
bool is_service_thread(const Thread *thread);

/* frames.c */

/* The top frame, but for those that mount and unmount a virtual thread, which HotSpot hides. */
Frame *shown_top_frame(const Thread *thread);

/* pins.c */

/* Until the next CHANGE_RELEASE. Takes NULL too. */
void pins_keep(Object *object);
bool pins_keep_any(void);
void pins_release_kept(void);
void pins_add(Object *object);
/* For these two, an id of 0 stands for all. */
bool pins_contain(uint64_t id);
void pins_remove(uint64_t id);

/* reports.c */

/* Fills in the frame and the location, and tells the listener. */
void report_event(Event *event);

/* threads.c */

/* False for the VM's own, and for one that is still attaching. */
bool thread_is_shown(const Thread *thread);

/* step.c */

bool steps_want_method(const Method *method);
bool steps_want_bytecode(const Method *method, int bytecode_index);
bool steps_want_frame(const Thread *thread, const Frame *frame);
/* Follows a move of the thread's frames. */
void steps_follow_stack(Thread *thread);
/* The frame is about to return. */
void steps_leave_frame(Thread *thread, const Frame *frame);
void steps_unwind_frame(Thread *thread, const Frame *frame);
void steps_catch_exception(Thread *thread, Frame *frame, int row);
/* The thread's frames have been popped: its steps begin again where it now stands. */
void steps_restart(Thread *thread);
/* The class has been redefined, which may have moved the lines on which steps began. */
void steps_follow_new_lines(const Class *class);

/* strata.c */

typedef struct SourceLine {
    uint32_t start; /* a bytecode index */
    int64_t line;   /* told apart by file, where a stratum has several */
} SourceLine;

/* Appends the method's SourceLines in the default stratum. */
void stratum_lines(const MethodInfo *method, Buffer *lines);

#endif
