#include "vitro/runtime/added_statics.h"

#include <unistd.h>

#include "../library/enums.h"
#include "../loading.h"
#include "initializer_slice.h"
#include "versions.h"
#include "vitro/base/world.h"
#include "vitro/heap/heap.h"
#include "vitro/outside/outside.h"
#include "vitro/runtime/describe.h"

static void report_failure(Thread *thread, const Class *class, const List *fields) {
    Buffer names = {0};
    for (uint32_t i = 0; i < fields->count; i++) {
        const Field *field = fields->items[i];
        if (field->access & ACCESS_SYNTHETIC) continue;
        buffer_format(&names, "%s %s", names.length ? "," : "", field->name->text);
    }
    outside_print(STDERR_FILENO, "vitro: %s is swapped, but initialising%s threw %s\n",
                  class_external_name(class), names.length ? names.data : " it",
                  jdk_describe_exception(thread->exception));
    buffer_clear(&names);
    thread->exception = NULL;
}

/* The slice runs as an obsolete version of <clinit>, so stack traces show its lines. */
static void run_slice(Thread *thread, Class *class, const AddedStatics *added) {
    const Method *whole = class_declared_method(class, SYMBOL("<clinit>"), SYMBOL("()V"));
    if (!whole || !method_is_static(whole)) return;
    Method *slice = world_allocate(sizeof *slice);
    method_fill(slice, class, initializer_slice(whole->info, added));
    slice->number = whole->number;
    slice->is_obsolete = true;
    call_method(thread, slice, NULL);
}

static void initialize(Thread *thread, Class *class, const AddedStatics *added) {
    for (uint32_t i = 0; i < added->fields.count && !thread->exception; i++) {
        const Field *field = added->fields.items[i];
        /* A later swap may have given the field another constant, or removed it. */
        const Field *latest = class_declared_field(class, field->name, field->descriptor);
        if (latest && latest->number == field->number) field_assign_constant(thread, latest);
    }
    if (thread->exception || !added->missed_clinit) return;
    Array *old_constants = enum_constants(class);
    HOLD(old_constants);
    run_slice(thread, class, added);
    if (!thread->exception && enum_constants(class) != old_constants) {
        enum_renumber(thread, class, old_constants);
        calls_forget_targets();
    }
}

static void await_initializer(Thread *thread, AddedStatics *statics) {
    while (statics->initializer) {
        list_remove(&statics->waiting_threads, thread);
        list_add(&statics->waiting_threads, thread);
        thread_block(thread, THREAD_IN_NATIVE, -1);
    }
}

void class_initialize_added_statics(Thread *thread, Class *class) {
    AddedStatics *statics = class->versions ? &class->versions->added_statics : NULL;
    if (!statics || statics->initializer == thread) return;
    await_initializer(thread, statics);
    if (statics->fields.count == 0) return;
    AddedStatics taken = *statics;
    *statics = (AddedStatics){.initializer = thread};
    initialize(thread, class, &taken);
    if (thread->exception) report_failure(thread, class, &taken.fields);
    list_clear(&taken.fields);
    list_clear(&taken.methods);
    statics->initializer = NULL;
    for (uint32_t i = 0; i < statics->waiting_threads.count; i++)
        thread_wake(statics->waiting_threads.items[i]);
    list_clear(&statics->waiting_threads);
}
