/* Clocks, results of system calls, and output. A live run uses the system and writes the journal,
 * and a replay reads the journal. */
#include "vitro/outside/outside.h"

#include "system.h"
#include "vitro/base/world.h"
#include "vitro/outside/ending.h"
#include "vitro/outside/journal.h"
#include "vitro/outside/loan.h"
#include "vitro/outside/loop.h"
#include "vitro/outside/recorder.h"
#include "vitro/thread/policy.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int64_t outside_number(int64_t (*ask)(void *context), void *context) {
    if (journal_mode == JOURNAL_REPLAYING) {
        journal_take(ENTRY_NUMBER);
        return (int64_t)journal_get_number();
    }
    int64_t answer = ask(context);
    if (journal_mode == JOURNAL_RECORDING) {
        journal_begin(ENTRY_NUMBER);
        journal_put_number((uint64_t)answer);
    }
    return answer;
}

static int64_t repeat(void *number) {
    return *(const int64_t *)number;
}

int64_t outside_known_number(int64_t number) {
    return outside_number(repeat, &number);
}

bool outside_bytes(bool (*ask)(void *context, Buffer *answer), void *context, Buffer *answer) {
    if (journal_mode == JOURNAL_REPLAYING) {
        journal_take(ENTRY_BYTES);
        Bytes recorded = journal_get_bytes();
        if (recorded.data) buffer_append(answer, recorded.data, recorded.length);
        return recorded.data != NULL;
    }
    size_t start = answer->length;
    bool is_answered = ask(context, answer);
    if (journal_mode == JOURNAL_RECORDING) {
        const char *added = answer->data ? answer->data + start : "";
        journal_begin(ENTRY_BYTES);
        journal_put_bytes(
            (Bytes){is_answered ? (const uint8_t *)added : NULL, answer->length - start});
    }
    return is_answered;
}

void outside_memory(void *place, size_t size) {
    if (journal_mode == JOURNAL_RECORDING) {
        journal_begin(ENTRY_MEMORY);
        journal_put_bytes((Bytes){place, size});
    } else if (journal_mode == JOURNAL_REPLAYING) {
        journal_take(ENTRY_MEMORY);
        journal_get_memory(place, size);
    }
}

/* The lowest byte is all that a replay needs to make its own result the recorded one. */
double outside_rounding(double result) {
    if (LIKELY(journal_mode == JOURNAL_OFF)) return result;
    Slot value = double_value(result);
    uint8_t lowest = (uint8_t)value.bits;
    outside_memory(&lowest, sizeof lowest);
    value.as_long += (int8_t)(lowest - (uint8_t)value.bits);
    return value.as_double;
}

/* Format 1 has no entry for it. */
void outside_nan(void *place, size_t size) {
    if (recording_version() > 1) outside_memory(place, size);
}

static int64_t ask_clock(void *clock) {
    return clock_read(*(clockid_t *)clock);
}

int64_t outside_monotonic_time(void) {
    if (UNLIKELY(scheduling_policy)) return scheduling_policy->monotonic_time();
    return outside_number(ask_clock, &(clockid_t){CLOCK_MONOTONIC});
}

int64_t outside_wall_time(void) {
    if (UNLIKELY(scheduling_policy)) return scheduling_policy->wall_time();
    return outside_number(ask_clock, &(clockid_t){CLOCK_REALTIME});
}

static void (*diversion)(int fd, Bytes bytes);

void outside_divert_output(void (*receive)(int fd, Bytes bytes)) {
    diversion = receive;
}

void outside_print(int fd, const char *format, ...) {
    if (!journal_is_first_pass() || diversion) return;
    Buffer text = {.outside = true};
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&text, format, arguments);
    va_end(arguments);
    write_fully(fd, buffer_bytes(&text));
    buffer_clear(&text);
}

void outside_echo(int fd, Bytes bytes) {
    if (journal_mode != JOURNAL_REPLAYING || !journal_is_first_pass()) return;
    if (diversion) {
        diversion(fd, bytes);
    } else {
        write_fully(fd, bytes);
    }
}

void outside_exit(int status) {
    loan_recall();
    loop_set_serving(false);
    exit(status);
}

void outside_abort(const char *cause, const char *report) {
    bool is_replayed = journal_mode == JOURNAL_REPLAYING;
    if (is_replayed && journal_peek() != ENTRY_NONE) journal_diverged("%s", cause);
    if (journal_is_first_pass()) {
        /* Through stdio, so that the report follows whatever native code has left in its buffer. */
        (void)fputs(report, stdout);
        (void)fflush(stdout);
    }
    if (is_replayed) replay_crash(cause);
    fatal_abort(cause);
}
