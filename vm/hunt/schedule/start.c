/* The start of the schedule: the first time that the program itself starts a thread. */
#include "schedule.h"

#include "../trials/trials.h"
#include "vitro/base/symbol.h"
#include "vitro/base/world.h"
#include "vitro/classfile/opcodes.h"
#include "vitro/options/options.h"
#include "vitro/outside/journal.h"
#include "vitro/outside/outside.h"
#include "vitro/runtime/loader.h"
#include "vitro/runtime/resolve.h"

#include <stdlib.h>

enum {
    /* Raise this with any change to the decisions, the strategies or the clock. */
    SCHEDULE_VERSION = 1,
    MOST_PREPARED_CALLS = 200,
};

static WORLD_STATE(bool, is_of_tool);

bool is_starting_tool_thread(void) {
    bool answer = *is_of_tool;
    *is_of_tool = false;
    return answer;
}

/* These run tests in a JVM of their own, and keep threads there that talk to the build. */
static bool is_tool_code(const Method *method) {
    static const char *const packages[] = {
        "org/apache/maven/", "org/gradle/",           "worker/org/gradle/",
        "com/intellij/rt/",  "org/apache/tools/ant/", "org/jacoco/agent/",
    };
    for (size_t i = 0; i < COUNT_OF(packages); i++) {
        if (name_starts_with(method->owner->name, packages[i])) return true;
    }
    return false;
}

static const Frame *first_program_frame(const Thread *thread) {
    const Frame *frame = frame_top(thread);
    while (frame && is_library_code(frame->method))
        frame = frame_caller(frame);
    return frame;
}

/* ---- Doing now what every trial would do ---- */

/* Linking a lambda or a concatenation takes longer than a small trial's own work, and has no effect
 * that the program could miss. */
static bool is_plain_call_site(const ClassFile *file, int index) {
    BootstrapMethod bootstrap =
        classfile_bootstrap_method(file, constant_member(file, index).bootstrap_index);
    MemberReference factory =
        constant_member(file, constant_handle(file, bootstrap.handle_index).member_index);
    const Symbol *name = constant_symbol(file, factory.class_index);
    return name == SYMBOL("java/lang/invoke/LambdaMetafactory") ||
           name == SYMBOL("java/lang/invoke/StringConcatFactory");
}

/* An error of linkage is kept, and is thrown again when the program comes to the call. */
static void link_call_sites(Thread *thread, Method *method, int *budget) {
    const MethodInfo *info = method->info;
    for (int index = 0; info->code && index<(int)info->code_length && * budget> 0;) {
        Bytecode bytecode = bytecode_decode(info, index);
        if (bytecode.opcode == OPCODE_INVOKEDYNAMIC &&
            is_plain_call_site(info->file, bytecode.operand)) {
            resolve_call(thread, method, index, &(CallTarget){0});
            thread->exception = NULL;
            --*budget;
        }
        index += bytecode.length;
    }
}

static bool is_nested_alike(const Symbol *first, const Symbol *second) {
    size_t length = strcspn(first->text, "$");
    return strncmp(first->text, second->text, length) == 0 && strchr("$", second->text[length]);
}

static void load_named_classes(Thread *thread, Class *class) {
    const ClassFile *file = class->file;
    for (int index = 1; index < file->constant_count; index++) {
        if (constant_tag(file, index) != CONSTANT_CLASS) continue;
        Class *named = resolve_class(thread, class->pool, index);
        if (named && !named->component) class_link(thread, named);
        thread->exception = NULL;
    }
}

static void prepare_nest(Thread *thread, const Class *member, int *budget) {
    for (Class *class = class_next(NULL); class && *budget > 0; class = class_next(class)) {
        if (class->loader != member->loader || class->is_hidden || class->state < CLASS_LINKED ||
            !class->file || !is_nested_alike(member->name, class->name)) {
            continue;
        }
        load_named_classes(thread, class);
        for (int i = 0; i < class->method_count; i++)
            link_call_sites(thread, class->methods[i], budget);
    }
}

/* The program's frames end where reflection has called them, as it does a test. */
static void prepare_running_classes(Thread *thread, const Frame *frame) {
    int budget = MOST_PREPARED_CALLS;
    const Class *prepared = NULL;
    for (; frame && !is_library_code(frame->method); frame = frame_caller(frame)) {
        const Class *class = frame->method->owner;
        if (prepared && is_nested_alike(prepared->name, class->name)) continue;
        prepare_nest(thread, class, &budget);
        prepared = class;
    }
}

/* ---- Starting ---- */

static bool ask_plan(__attribute__((unused)) void *context, Buffer *answer) {
    if (trials_are_wanted()) return trial_obtain_plan(answer);
    static Plan plan;
    plan.settings.seed = strtoull(options.schedule, NULL, 10);
    plan_write(answer, &plan);
    return true;
}

void schedule_start_if_due(Thread *thread) {
    const Frame *frame = first_program_frame(thread);
    bool is_tool = runner_of(thread)->is_of_tool;
    if (frame) is_tool = is_tool_code(frame->method);
    *is_of_tool = is_tool && !schedule_has_started();
    if (schedule_has_started() || is_tool || !frame || journal_is_scratch()) return;
    if (origin_of(thread).is_for_vm) return;
    prepare_running_classes(thread, frame);
    if (schedule_has_started()) return;
    if (outside_known_number(SCHEDULE_VERSION) != SCHEDULE_VERSION) {
        journal_diverged("its schedule is that of another release of Vitro");
    }
    Buffer plan = {0};
    outside_bytes(ask_plan, NULL, &plan);
    schedule_adopt(buffer_bytes(&plan));
    buffer_clear(&plan);
}
