/* Verifies a class, a method at a time. */
#include "verifier.h"

#include "vitro/runtime/loader.h"
#include "vitro/runtime/throw.h"

static const Checker checker = {verifier_is_assignable, verifier_join, verifier_check_receiver};

static void verify_method(Verifier *verifier) {
    Flow *flow = &verifier->flow;
    flow_begin(flow);
    flow_find_instructions(flow);
    if (flow->fault) return;
    if (verifier->infers) {
        verifier_check_all_operands(verifier);
        verifier_check_tables(verifier);
        if (!flow->fault) flow_infer(flow);
    } else {
        verifier_check_tables(verifier);
        if (!flow->fault) flow_read_frames(flow);
        if (!flow->fault) verifier_check_types(verifier);
    }
}

static bool verify_methods(const Subject *subject, bool infers, ClassProblem *problem) {
    const ClassFile *file = subject->file;
    problem->error_class = NULL;
    for (int i = 0; i < file->method_count; i++) {
        if (!file->methods[i].code) continue;
        Verifier verifier = {
            .flow.method = &file->methods[i],
            .flow.checker = &checker,
            .flow.own_name = subject->class->name,
            .flow.keeps_names = true,
            .subject = subject,
            .problem = problem,
            .infers = infers,
        };
        verify_method(&verifier);
        if (verifier.flow.fault) verifier_report(&verifier);
        flow_end(&verifier.flow);
        if (verifier.flow.fault) return false;
    }
    return true;
}

bool verify_subject(const Subject *subject, ClassProblem *problem) {
    int version = subject->file->major_version;
    if (verify_methods(subject, version < VERSION_JAVA_6, problem)) return true;
    if (version != VERSION_JAVA_6 || !problem->error_class) return false;
    /* The StackMapTable was optional in the version that brought it. If inference fails too,
     * HotSpot throws that error, with the words of the first. */
    ClassProblem second;
    if (verify_methods(subject, true, &second)) return true;
    problem->error_class = second.error_class;
    return false;
}

static Class *load_with_loader(const Subject *subject, const Symbol *name) {
    return class_load(subject->thread, subject->class->loader, name);
}

bool class_verify(Thread *thread, Class *class) {
    return verify_or_throw(&(Subject){class, class->file, load_with_loader, thread});
}

bool verify_or_throw(const Subject *subject) {
    ClassProblem problem;
    if (verify_subject(subject, &problem)) return true;
    if (problem.error_class) throw_new(subject->thread, problem.error_class, "%s", problem.message);
    return false;
}
