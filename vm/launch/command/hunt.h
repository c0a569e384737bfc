/* `vitro --hunt`: tries schedules until one fails. hunt/trial.h has the protocol.
 *
 * A run is one start of the user's command. Trials are made in copies of its JVM, on all cores. A
 * program that changes something outside itself gets a whole run for each trial instead, one at a
 * time, since its runs could disturb each other. Either way the failure that is reported is that of
 * a real JVM, which has recorded it. */
#ifndef VITRO_LAUNCH_HUNT_H
#define VITRO_LAUNCH_HUNT_H

#include "command.h"
#include "vitro/hunt/trial.h"

#include <poll.h>
#include <sys/types.h>

typedef struct Hunt {
    double seconds;
    uint64_t shard; /* from 0 */
    uint64_t shard_count;
    const char *recording; /* where the failure is to be kept */
    bool is_build;
    bool detects_races;
    char **command;

    const char *folder; /* temporary */
    int listener;
    int worker_listener;
    double start;
    double deadline;
    bool is_searching;
    double searched_seconds;
    uint64_t next_seed_index;
    uint64_t tried;
} Hunt;

/* hunt_usage.c */

/* Exits if the arguments are wrong. */
Hunt parse_hunt(char **arguments);

/* hunt_runs.c */

typedef struct Run {
    pid_t process;           /* 0 once it has ended */
    int status;              /* as waitpid gives it */
    const char *output_path; /* NULL if its output is passed through */
} Run;

/* One of the run's JVMs, which waits for its plan. */
typedef struct HuntedJvm {
    int socket;
    int recording; /* the open file */
    bool is_threadless;
} HuntedJvm;

/* In seconds, from any fixed time. */
double clock_now(void);
/* Makes the folder and the socket. They go at the exit, and with them whatever still runs. */
void runs_prepare(Hunt *hunt);
Run run_start(const Hunt *hunt, bool shows_output);
/* False if the run ends first, or the deadline comes. */
bool run_await_jvm(const Hunt *hunt, Run *run, double deadline, HuntedJvm *jvm);
/* Kills it if it has not ended by the deadline. */
void run_finish(const Hunt *hunt, Run *run, double deadline);
void run_print_output(const Run *run);
/* False if the deadline comes first. */
bool await_input(int fd, double deadline);
bool await_any_input(struct pollfd *watched, size_t count, double deadline);
void send_plan(int socket, const Plan *plan);
/* A JVM that has died without a result has crashed. */
void receive_result(int socket, Result *result);
/* Waits for the JVM to end, and copies its recording. */
void jvm_keep_recording(const HuntedJvm *jvm, const char *path);
void jvm_close(const HuntedJvm *jvm);

/* hunt_trials.c runs plans, in copies or in whole runs. */

typedef struct TrialSlot {
    int socket;
    bool is_busy;
    Plan plan;
} TrialSlot;

typedef struct Trials {
    Hunt *hunt;
    TrialSlot *slots;
    size_t slot_count;
    bool are_whole_runs;
} Trials;

Trials trials_in_copies(Hunt *hunt, const HuntedJvm *jvm);
Trials trials_in_whole_runs(Hunt *hunt);
bool trials_have_room(const Trials *trials);
void trials_begin(Trials *trials, const Plan *plan);
/* Gives the plan of the next trial to end, which lasts until trials_begin. NULL if none is under
 * way, or if the deadline comes first. */
const Plan *trials_await(Trials *trials, double deadline, Result *result);
void trials_close(Trials *trials);
/* Gives each JVM of the run this plan, up to the first that fails. That one is left in `failed`,
 * still running. False if the deadline comes first. */
bool run_with_plan(const Hunt *hunt, Run *run, const Plan *plan, double deadline, Result *result,
                   HuntedJvm *failed);
void plan_copy(Plan *into, const Plan *from);

/* hunt_search.c */

typedef enum FindingKind {
    FOUND_NOTHING,
    FOUND_FAILURE,
    FOUND_ONLY_FAILURES,
    FOUND_NEED_FOR_OUTSIDE,
} FindingKind;

typedef struct Finding {
    FindingKind kind;
    Plan plan;
    Result result;
    Knowledge knowledge; /* from all the trials */
    uint64_t trial_number;
    uint64_t first_choice_count;
    bool is_seed_enough; /* -XX:Schedule with the plan's seed fails too */
} Finding;

/* The plan in which every thread runs until it waits. */
Plan default_plan(void);
void search(Trials *trials, Finding *finding);

/* hunt_shrink.c */

/* Leaves out choices for as long as the failure stays the same. */
void shrink(Trials *trials, Finding *finding);

/* hunt_report.c */

/* Now and then, while the search goes on. */
void report_progress(const Hunt *hunt);
void report_clear_progress(void);
void report_note(const char *format, ...) __attribute__((format(printf, 1, 2)));
void report_failure(const Hunt *hunt, const Finding *finding, const Result *recorded);
void report_unrepeated(const Result *result);
void report_no_failure(const Hunt *hunt, bool has_seen_threads);

static inline bool is_failure(const Result *result) {
    return result->kind == RESULT_FAILED || result->kind == RESULT_ENDLESS;
}

static inline size_t choice_count(const Buffer *choices) {
    return choices->length / sizeof(Choice);
}

#endif
