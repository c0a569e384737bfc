/* Off-heap memory is outside: what the program reads there is journaled, and a replay touches none
 * of it. */
#include "system.h"
#include "vitro/base/files.h"
#include "vitro/base/world.h"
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
    if (journal_mode == JOURNAL_SCRATCH) return 0;
    return outside_number(reallocate, &(Reallocation){pointer_to(address), size});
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

static bool transfer_at(int64_t address, Transfer transfer) {
    if (journal_mode == JOURNAL_REPLAYING) {
        return !journal_take_rare_failure(ENTRY_BUS_ERROR, (uint64_t)address);
    }
    if (journal_mode == JOURNAL_SCRATCH || try_transfer(&transfer)) return true;
    journal_put_rare_failure(ENTRY_BUS_ERROR, (uint64_t)address);
    return false;
}

/* What a transfer gives the program goes through the journal. */
static bool receive(int64_t address, Transfer transfer, void *received) {
    bool is_read = transfer_at(address, transfer);
    if (!is_read || journal_mode == JOURNAL_SCRATCH) memset(received, 0, transfer.size);
    if (is_read && journal_mode != JOURNAL_OFF) outside_memory(received, transfer.size);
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
    Transfer exchange = {ACTION_EXCHANGE, pointer_to(address), wanted, size, expected};
    return receive(address, exchange, expected);
}

bool offheap_write(int64_t address, const void *from, size_t size) {
    return transfer_at(address, (Transfer){ACTION_COPY, pointer_to(address), from, size, NULL});
}

bool offheap_fill(int64_t address, uint8_t value, size_t size) {
    return transfer_at(address, (Transfer){ACTION_FILL, pointer_to(address), &value, size, NULL});
}

bool offheap_copy(int64_t from, int64_t to, size_t size) {
    return offheap_write(to, pointer_to(from), size);
}
