/* Tells on whose behalf a thread acts, and names threads, frames and data in reports. Nothing here
 * collects or switches threads. Texts are in modified UTF-8. */
#ifndef VITRO_HUNT_ORIGIN_H
#define VITRO_HUNT_ORIGIN_H

#include "vitro/exec/action.h"
#include "vitro/exec/frame.h"
#include "vitro/thread/thread.h"

typedef struct Origin {
    const Frame *program; /* the innermost frame of the program's own code, or NULL */
    const Frame *library; /* the JDK's frame that it called, or NULL */
    /* The JDK works for the VM: it loads or initialises a class, links a call or ends a thread. */
    bool is_for_vm;
} Origin;

Origin origin_of(const Thread *thread);

static inline bool is_library_code(const Method *method) {
    return method->info->file->is_from_image || method->owner->loader == loader_boot();
}

/* Whether the VM pushed this entry frame for its own ends, rather than for a thread's body, for
 * reflection or for native code. */
bool is_call_for_vm(const Frame *entry, const Method *callee);

static inline bool name_starts_with(const Symbol *name, const char *prefix) {
    return strncmp(name->text, prefix, strlen(prefix)) == 0;
}

/* native_actions.c */

/* What the native method of that frame is about to do. System.arraycopy is a write of its first
 * element. Any method that is not known to use the heap is an ACTION_CALL. */
Action native_action(const Frame *frame);
/* Whether it is Thread.start0. */
bool starts_thread(const Method *method);

/* names.c */

/* In quotes. A thread that has no name is given by its id. */
void append_quoted_thread(Buffer *text, const Thread *thread);
/* "Counter.java:12", or the method if the class has no lines. */
void append_line(Buffer *text, const Method *method, int bytecode_index);
/* "HashMap.put" */
void append_short_method(Buffer *text, const Method *method);
/* "Object@1b6d3586", or "Counter.class". */
void append_lock(Buffer *text, const Object *object);
/* "Counter.count" or "int[3]", where 3 is the index. */
void append_variable(Buffer *text, const Action *action);
/* The field that an action of Unsafe reaches, or NULL. */
const Field *field_of_action(const Action *action);
/* A line "\tat ..." for each frame that a stack trace would show. */
void append_stack(Buffer *text, const Thread *thread);

#endif
