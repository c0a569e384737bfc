/* Off-heap memory is outside, so a replay touches none of it. While there is a journal, the shadow
 * follows each access, and a read is journaled if it gives other bytes than the shadow predicts. */
#include "shadow.h"
#include "system.h"
#include "vitro/base/files.h"
#include "vitro/base/world.h"
#include "vitro/classfile/classfile.h"
#include "vitro/options/options.h"
#include "vitro/outside/journal.h"
#include "vitro/outside/outside.h"
#include "vitro/outside/recorder.h"

#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

typedef struct Reallocation {
    void *block;
    size_t size;
} Reallocation;

typedef enum Action { ACTION_COPY, ACTION_FILL, ACTION_EXCHANGE } Action;

/* A fill repeats the first byte of `from`. An exchange stores `from` if `to` is as `expected`, and
 * leaves in `expected` what it found. */
typedef struct Transfer {
    Action action;
    void *to;
    const void *from;
    size_t size;
    void *expected;
} Transfer;

static void *pointer_to(int64_t address) {
    return (void *)(intptr_t)address;
}

static int64_t reallocate(void *context) {
    const Reallocation *wanted = context;
    return (intptr_t)realloc(wanted->block, wanted->size);
}

int64_t offheap_reallocate(int64_t address, size_t size) {
    if (journal_mode == JOURNAL_SCRATCH) return (int64_t)shadow_reallocate(address, size);
    int64_t block = outside_number(reallocate, &(Reallocation){pointer_to(address), size});
    if (block && journal_mode != JOURNAL_OFF) shadow_forget(block, size);
    return block;
}

void offheap_free(int64_t address) {
    if (journal_is_live()) free(pointer_to(address));
}

/* A mapped file may shrink at any time, and touching what it has lost is a bus error. */

static _Thread_local sigjmp_buf *volatile escape;
static struct sigaction other_action;

/* Any other bus error happens again, for the handler that was there before. */
static void on_bus_error(int signal_number) {
    if (escape) siglongjmp(*escape, 1);
    sigaction(signal_number, &other_action, NULL);
}

static void catch_bus_errors(void) {
    static bool is_catching;
    if (LIKELY(is_catching)) return;
    is_catching = true;
    struct sigaction action = {.sa_handler = on_bus_error, .sa_flags = SA_NODEFER};
    sigaction(SIGBUS, &action, &other_action);
}

#define EXCHANGE(CType, transfer)                                                                  \
    __atomic_compare_exchange_n((CType *)(transfer)->to, (CType *)(transfer)->expected,            \
                                *(const CType *)(transfer)->from, false, __ATOMIC_SEQ_CST,         \
                                __ATOMIC_SEQ_CST)

static void perform(const Transfer *transfer) {
    if (transfer->action == ACTION_COPY) {
        memmove(transfer->to, transfer->from, transfer->size);
    } else if (transfer->action == ACTION_FILL) {
        memset(transfer->to, *(const uint8_t *)transfer->from, transfer->size);
    } else if (transfer->size == sizeof(int32_t)) {
        EXCHANGE(int32_t, transfer);
    } else {
        EXCHANGE(int64_t, transfer);
    }
}

static bool try_transfer(const Transfer *transfer) {
    sigjmp_buf here;
    catch_bus_errors();
    if (sigsetjmp(here, false) != 0) {
        escape = NULL;
        return false;
    }
    escape = &here;
    perform(transfer);
    escape = NULL;
    return true;
}

static bool repeats_failure;

void offheap_repeat_failure(void) {
    repeats_failure = true;
}

static bool transfer_at(int64_t address, Transfer transfer) {
    if (UNLIKELY(repeats_failure)) {
        repeats_failure = false;
        return false;
    }
    if (journal_mode == JOURNAL_REPLAYING) {
        return !journal_take_rare_failure(ENTRY_BUS_ERROR, (uint64_t)address);
    }
    if (journal_mode == JOURNAL_SCRATCH || try_transfer(&transfer)) return true;
    journal_put_rare_failure(ENTRY_BUS_ERROR, (uint64_t)address);
    return false;
}

/* Reads do not tick, so an entry tells which one it is for by counting those since the last. */
static WORLD_STATE(uint64_t, predicted_reads);

static void record_read(int64_t address, const void *received, size_t size) {
    if (shadow_write(address, received, size)) {
        ++*predicted_reads;
        return;
    }
    journal_begin(ENTRY_CHANGED_MEMORY);
    journal_put_number(*predicted_reads);
    journal_put_bytes((Bytes){received, size});
    *predicted_reads = 0;
}

static bool is_change_due(void) {
    if (journal_peek() != ENTRY_CHANGED_MEMORY) return false;
    uint64_t reads_before;
    journal_peek_numbers(&reads_before, 1);
    return reads_before == *predicted_reads;
}

static void replay_read(int64_t address, void *received, size_t size) {
    if (is_change_due()) {
        journal_take(ENTRY_CHANGED_MEMORY);
        journal_get_number();
        journal_get_memory(received, size);
        *predicted_reads = 0;
    } else {
        ++*predicted_reads;
        if (shadow_read(address, received, size)) return;
    }
    shadow_write(address, received, size);
}

/* Makes `received` what the transfer gives the program. Format 1 has an entry for every read. */
static bool follow_read(int64_t address, void *received, size_t size) {
    if (journal_mode == JOURNAL_SCRATCH) return shadow_read(address, received, size);
    if (recording_version() == 1) {
        outside_memory(received, size);
        shadow_write(address, received, size);
    } else if (journal_mode == JOURNAL_RECORDING) {
        record_read(address, received, size);
    } else {
        replay_read(address, received, size);
    }
    return true;
}

static bool receive(int64_t address, Transfer transfer, void *received) {
    bool is_read = transfer_at(address, transfer) &&
                   (journal_mode == JOURNAL_OFF || follow_read(address, received, transfer.size));
    if (!is_read) memset(received, 0, transfer.size);
    return is_read;
}

/* The JDK's image never changes, so a scratch copy may read it. In a replay it is not where the
 * program believes it to be. */
static WORLD_STATE(int64_t, image_address);

void offheap_note_image(int64_t address) {
    *image_address = address;
}

static bool read_image(int64_t address, void *into, size_t size) {
    static Bytes image;
    if (!replay_has_recorded_jdk()) return false;
    if (!image.data) {
        WORLD_SCOPED char *path = world_format("%s/lib/modules", options.java_home);
        image = map_file(path);
    }
    size_t offset = (size_t)(address - *image_address);
    if (!*image_address || offset > image.length || size > image.length - offset) return false;
    memcpy(into, image.data + offset, size);
    return true;
}

bool offheap_read(int64_t address, void *into, size_t size) {
    if (journal_mode == JOURNAL_SCRATCH && read_image(address, into, size)) return true;
    return receive(address, (Transfer){ACTION_COPY, into, pointer_to(address), size, NULL}, into);
}

bool offheap_exchange(int64_t address, void *expected, const void *wanted, size_t size) {
    uint64_t hoped_for;
    memcpy(&hoped_for, expected, size);
    Transfer exchange = {ACTION_EXCHANGE, pointer_to(address), wanted, size, expected};
    if (!receive(address, exchange, expected)) return false;
    bool is_stored = memcmp(&hoped_for, expected, size) == 0;
    if (is_stored && journal_mode != JOURNAL_OFF) shadow_write(address, wanted, size);
    return true;
}

bool offheap_write(int64_t address, const void *from, size_t size) {
    Transfer write = {ACTION_COPY, pointer_to(address), from, size, NULL};
    if (!transfer_at(address, write)) return false;
    if (journal_mode != JOURNAL_OFF) shadow_write(address, from, size);
    return true;
}

bool offheap_fill(int64_t address, uint8_t value, size_t size) {
    Transfer fill = {ACTION_FILL, pointer_to(address), &value, size, NULL};
    if (!transfer_at(address, fill)) return false;
    if (journal_mode != JOURNAL_OFF) shadow_fill(address, value, size);
    return true;
}

bool offheap_copy(int64_t from, int64_t to, size_t size) {
    Transfer copy = {ACTION_COPY, pointer_to(to), pointer_to(from), size, NULL};
    if (!transfer_at(to, copy)) return false;
    if (journal_mode != JOURNAL_OFF) shadow_copy(from, to, size);
    return true;
}

/* Native methods take a buffer as an address and then a length, which is all that tells what they
 * may write. A wrong guess costs an evaluation in the past, never the replay. */
void offheap_note_native_call(const char *name, const char *descriptor, const Slot *parameters) {
    if (!strchr(descriptor, TYPE_LONG) || strstr(name, "write") || strstr(name, "send")) return;
    for (const char *at = descriptor + 1; *at != ')'; at = descriptor_skip(at)) {
        const Slot *next = parameters + type_slots(type_of_descriptor(at));
        if (at[0] == TYPE_LONG && (at[1] == TYPE_INT || at[1] == TYPE_LONG)) {
            int64_t length = at[1] == TYPE_INT ? next->as_int : next->as_long;
            bool is_buffer =
                length > 0 && length <= INT32_MAX && shadow_has_page_of(parameters->bits);
            if (is_buffer) shadow_forget(parameters->bits, (size_t)length);
        }
        parameters = next;
    }
}
