#include "hunt.h"
#include "vitro/base/machine.h"

#include <err.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

void plan_copy(Plan *into, const Plan *from) {
    into->settings = from->settings;
    into->choices.outside = true;
    into->choices.length = 0;
    if (from->choices.length) {
        buffer_append(&into->choices, from->choices.data, from->choices.length);
    }
}

static Trials new_trials(Hunt *hunt, size_t most_slots) {
    Trials trials = {.hunt = hunt, .slots = calloc(most_slots, sizeof(TrialSlot))};
    if (!trials.slots) err(USAGE_STATUS, "cannot allocate memory");
    return trials;
}

/* The JVM has connected all its workers by the time that it answers. Other JVMs of the build may be
 * among those that wait at the socket, and must stay there. So workers have a socket of their own.
 */
Trials trials_in_copies(Hunt *hunt, const HuntedJvm *jvm) {
    uint32_t count = (uint32_t)machine_processors(true);
    Trials trials = new_trials(hunt, count);
    Buffer answer = {.outside = true};
    message_send(jvm->socket, MESSAGE_FORK, (Bytes){(const uint8_t *)&count, sizeof count});
    message_receive(jvm->socket, &answer);
    while (trials.slot_count < count && await_input(hunt->worker_listener, 0)) {
        int socket = accept4(hunt->worker_listener, NULL, NULL, SOCK_CLOEXEC);
        if (message_receive(socket, &answer) == MESSAGE_WORKER) {
            trials.slots[trials.slot_count++].socket = socket;
        } else {
            close(socket);
        }
    }
    buffer_clear(&answer);
    return trials;
}

Trials trials_in_whole_runs(Hunt *hunt) {
    Trials trials = new_trials(hunt, 1);
    trials.slot_count = 1;
    trials.are_whole_runs = true;
    return trials;
}

static TrialSlot *find_slot(const Trials *trials, bool is_busy) {
    for (size_t i = 0; i < trials->slot_count; i++) {
        if (trials->slots[i].is_busy == is_busy) return &trials->slots[i];
    }
    return NULL;
}

bool trials_have_room(const Trials *trials) {
    return find_slot(trials, false) != NULL;
}

void trials_begin(Trials *trials, const Plan *plan) {
    TrialSlot *slot = find_slot(trials, false);
    slot->is_busy = true;
    plan_copy(&slot->plan, plan);
    if (!trials->are_whole_runs) send_plan(slot->socket, plan);
}

/* ---- Whole runs ---- */

bool run_with_plan(const Hunt *hunt, Run *run, const Plan *plan, double deadline, Result *result,
                   HuntedJvm *failed) {
    result_clear(result);
    result->kind = RESULT_PASSED;
    while (run_await_jvm(hunt, run, deadline, failed)) {
        send_plan(failed->socket, plan);
        bool has_result = await_input(failed->socket, deadline);
        if (has_result) receive_result(failed->socket, result);
        if (is_failure(result)) return true;
        jvm_close(failed);
    }
    return !run->process;
}

static bool make_whole_run(const Hunt *hunt, const Plan *plan, double deadline, Result *result) {
    enum { AFTERMATH_SECONDS = 10 };
    Run run = run_start(hunt, false);
    HuntedJvm failed;
    bool has_result = run_with_plan(hunt, &run, plan, deadline, result, &failed);
    /* It gets the time to delete its files, and to give back its ports. */
    run_finish(hunt, &run, has_result ? clock_now() + AFTERMATH_SECONDS : 0);
    if (is_failure(result)) jvm_close(&failed);
    return has_result;
}

/* ---- Waiting ---- */

static TrialSlot *await_copy(const Trials *trials, double deadline, Result *result) {
    struct pollfd watched[trials->slot_count];
    for (size_t i = 0; i < trials->slot_count; i++) {
        const TrialSlot *slot = &trials->slots[i];
        watched[i] = (struct pollfd){slot->is_busy ? slot->socket : -1, POLLIN, 0};
    }
    if (!await_any_input(watched, trials->slot_count, deadline)) return NULL;
    /* Starting at another each time keeps a quick worker from hiding the rest. */
    size_t ready = trials->hunt->tried % trials->slot_count;
    while (!watched[ready].revents)
        ready = (ready + 1) % trials->slot_count;
    receive_result(watched[ready].fd, result);
    return &trials->slots[ready];
}

const Plan *trials_await(Trials *trials, double deadline, Result *result) {
    TrialSlot *slot = find_slot(trials, true);
    if (!slot) return NULL;
    if (!trials->are_whole_runs) {
        slot = await_copy(trials, deadline, result);
    } else if (!make_whole_run(trials->hunt, &slot->plan, deadline, result)) {
        slot->is_busy = false;
        return NULL;
    }
    if (slot) slot->is_busy = false;
    return slot ? &slot->plan : NULL;
}

void trials_close(Trials *trials) {
    for (size_t i = 0; i < trials->slot_count; i++) {
        if (!trials->are_whole_runs) close(trials->slots[i].socket);
        buffer_clear(&trials->slots[i].plan.choices);
    }
    free(trials->slots);
}
