/* The course of a hunt: search, shrink, record, report. */
#include "hunt.h"

#include <math.h>
#include <stdlib.h>
#include <sys/wait.h>

enum {
    /* For the run that is recorded, whose trial has ended once already. */
    RECORDING_SECONDS = 600,
    /* For a build to wind up after its test has failed. */
    BUILD_AFTERMATH_SECONDS = 60,
};

typedef struct Course {
    Hunt hunt;
    Run run;
    Finding finding;
    Result result;
    Result unrepeated; /* a failure that could not be recorded */
    bool has_seen_jvm;
    bool has_seen_threads;
    bool needs_whole_runs;
} Course;

static _Noreturn void end_with_failure(Course *course, const HuntedJvm *jvm) {
    Hunt *hunt = &course->hunt;
    jvm_keep_recording(jvm, hunt->recording);
    run_finish(hunt, &course->run, clock_now() + (hunt->is_build ? BUILD_AFTERMATH_SECONDS : 1));
    run_print_output(&course->run);
    report_failure(hunt, &course->finding, &course->result);
    exit(EXIT_FAILURE);
}

static _Noreturn void end_without_program(Course *course) {
    run_finish(&course->hunt, &course->run, clock_now() + 1);
    run_print_output(&course->run);
    report_note(course->hunt.is_build ? "the command ran no program on Vitro, so nothing was hunted"
                                      : "the program could not be started");
    exit(USAGE_STATUS);
}

/* True if there is a failure, whose plan is then ready to be recorded. */
static bool find_failure(Course *course, Trials *trials) {
    Finding *finding = &course->finding;
    search(trials, finding);
    if (finding->kind == FOUND_FAILURE) shrink(trials, finding);
    trials_close(trials);
    if (finding->kind != FOUND_FAILURE && finding->kind != FOUND_ONLY_FAILURES) return false;
    PlanSettings *settings = &finding->plan.settings;
    settings->tells_story = true;
    if (settings->is_listed) settings->knowledge = finding->knowledge;
    return true;
}

static void run_jvm(Course *course, const HuntedJvm *jvm, const Plan *plan) {
    send_plan(jvm->socket, plan);
    await_input(jvm->socket, INFINITY);
    receive_result(jvm->socket, &course->result);
    if (course->result.kind == RESULT_NO_PROGRAM) end_without_program(course);
    if (is_failure(&course->result)) end_with_failure(course, jvm);
}

/* Runs a JVM that is not to be hunted, or no longer. */
static void let_pass(Course *course, const HuntedJvm *jvm) {
    Plan plan = default_plan();
    plan.settings.tells_story = true;
    course->finding = (Finding){.kind = jvm->is_threadless ? FOUND_ONLY_FAILURES : FOUND_FAILURE,
                                .trial_number = jvm->is_threadless ? 0 : course->hunt.tried + 1,
                                .result = EMPTY_RESULT};
    run_jvm(course, jvm, &plan);
    course->hunt.tried++;
}

static void hunt_in_copies(Course *course, const HuntedJvm *jvm) {
    Hunt *hunt = &course->hunt;
    if (hunt->is_build) hunt->start = clock_now();
    hunt->deadline = hunt->start + hunt->seconds;
    Trials trials = trials_in_copies(hunt, jvm);
    if (find_failure(course, &trials)) {
        run_jvm(course, jvm, &course->finding.plan);
        /* Only the copies failed, so they cannot be trusted. */
        course->needs_whole_runs = true;
        return;
    }
    course->needs_whole_runs = course->finding.kind == FOUND_NEED_FOR_OUTSIDE;
    if (hunt->is_build) {
        let_pass(course, jvm);
    } else if (course->needs_whole_runs) {
        /* It may have made files already, which only its own end removes. */
        Plan plan = default_plan();
        send_plan(jvm->socket, &plan);
        await_input(jvm->socket, hunt->deadline);
    }
}

static void make_first_run(Course *course) {
    Hunt *hunt = &course->hunt;
    course->run = run_start(hunt, hunt->is_build);
    double deadline = hunt->is_build ? INFINITY : hunt->deadline;
    for (HuntedJvm jvm; run_await_jvm(hunt, &course->run, deadline, &jvm);) {
        course->has_seen_jvm = true;
        course->has_seen_threads |= !jvm.is_threadless;
        if (jvm.is_threadless || course->needs_whole_runs) {
            let_pass(course, &jvm);
        } else {
            hunt_in_copies(course, &jvm);
        }
        jvm_close(&jvm);
        if (!hunt->is_build) break;
    }
    if (!course->has_seen_jvm && !course->run.process) end_without_program(course);
    run_finish(hunt, &course->run, course->needs_whole_runs ? clock_now() + 1 : 0);
}

/* What comes from outside may differ from run to run, so a failure may not come again. */
static void hunt_in_whole_runs(Course *course) {
    Hunt *hunt = &course->hunt;
    report_note("the program uses files, sockets or processes, so each schedule is a whole run");
    if (hunt->is_build) hunt->deadline = clock_now() + hunt->seconds;
    do {
        Trials trials = trials_in_whole_runs(hunt);
        if (!find_failure(course, &trials)) return;
        HuntedJvm jvm;
        course->run = run_start(hunt, false);
        run_with_plan(hunt, &course->run, &course->finding.plan, clock_now() + RECORDING_SECONDS,
                      &course->result, &jvm);
        if (is_failure(&course->result)) end_with_failure(course, &jvm);
        run_finish(hunt, &course->run, 0);
        course->unrepeated = course->finding.result;
        course->finding.result = EMPTY_RESULT;
    } while (clock_now() < hunt->deadline);
}

_Noreturn void hunt_command(char **arguments) {
    static Course course;
    course =
        (Course){parse_hunt(arguments), .finding.result = EMPTY_RESULT, .result = EMPTY_RESULT};
    Hunt *hunt = &course.hunt;
    runs_prepare(hunt);
    hunt->start = clock_now();
    hunt->deadline = hunt->start + hunt->seconds;
    make_first_run(&course);
    bool has_build_failed = hunt->is_build && course.run.status != 0;
    if (course.needs_whole_runs && !has_build_failed) hunt_in_whole_runs(&course);
    if (is_failure(&course.unrepeated)) {
        report_unrepeated(&course.unrepeated);
        exit(EXIT_FAILURE);
    }
    report_no_failure(hunt, course.has_seen_threads);
    if (has_build_failed) report_note("but the command itself failed");
    exit(has_build_failed ? EXIT_FAILURE : EXIT_SUCCESS);
}
