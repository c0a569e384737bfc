#include "search.h"

#include "../request.h"
#include "../sites.h"
#include "moves.h"
#include "vitro/heap/heap.h"
#include "vitro/history/revisit.h"
#include "vitro/thread/thread.h"

enum { FIRST_SPAN_TICKS = 16 * WINDOW_TICKS, SPAN_GROWTH = 16, ANY_SLOT = -1 };

static struct {
    Location location;
    /* For a location on a stack: the frame that has it, and the slot if it is a local. Whatever
     * that frame does last, of the probed things, is the write or comes soon after it. */
    Location frame;
    const MethodInfo *method;
    int slot;
    uint64_t tick; /* of the latest hit, or 0 */
    uint64_t moment;
} search;

static bool writes_elements_of(Opcode opcode, Type type) {
    if (opcode < OPCODE_IASTORE || opcode > OPCODE_SASTORE) return false;
    return (Type) "IJFDLBCS"[opcode - OPCODE_IASTORE] == (type == TYPE_BOOLEAN ? TYPE_BYTE : type);
}

static bool wants_bytecode(const Method *method, int bytecode_index) {
    Location location = search.location;
    if (location.kind == LOCATION_HEAP) {
        return location.field
                   ? field_written_at(method, bytecode_index) == location.field
                   : writes_elements_of(method->info->code[bytecode_index], location.type);
    }
    if (method->info != search.method || search.slot == ANY_SLOT)
        return method->info == search.method;
    Bytecode bytecode = bytecode_decode(method->info, bytecode_index);
    bool is_store = bytecode.opcode >= OPCODE_ISTORE && bytecode.opcode <= OPCODE_ASTORE;
    return (is_store || bytecode.opcode == OPCODE_IINC) && bytecode.operand == search.slot;
}

static bool wants_method(const Method *method) {
    if (search.location.kind != LOCATION_HEAP) return method->info == search.method;
    return method->info->code ? has_bytecode(method, wants_bytecode)
                              : native_may_write(method, search.location);
}

static void note_move(const Move *move, Thread *thread, __attribute__((unused)) Frame *frame) {
    bool is_hit = search.location.kind == LOCATION_HEAP
                      ? location_is_within(search.location, move->target, move->size)
                      : location_is_within(search.frame, move->frame, 1);
    if (!is_hit) return;
    search.tick = scheduler_ticks();
    if (search.location.kind == LOCATION_POSITION && move->starts_bytecode) {
        search.moment = name_now(thread, PROGRESS_BEFORE);
    }
}

static bool is_unborn(void) {
    return search.location.kind == LOCATION_HEAP && heap_next_number() <= search.location.owner;
}

/* An object cannot be written before it exists, so that part needs no probes. */
static void search_span(uint64_t start, uint64_t end, uint64_t stop) {
    replay_return_to(start);
    while (is_unborn() && scheduler_ticks() < end) {
        replay_run_to(smaller_size(scheduler_ticks() + WINDOW_TICKS, end));
        search.tick = scheduler_ticks();
    }
    moves_trace(end, stop, wants_method, wants_bytecode, note_move);
}

/* Most writes are near, and probes may be slow, so the spans start short. */
static void search_backward(uint64_t stop, const uint64_t *result) {
    search.tick = search.moment = 0;
    uint64_t end = scheduler_ticks();
    for (uint64_t span = FIRST_SPAN_TICKS;
         !*result && revisit_before(end) && end >= moment_name_tick(query.from);
         span *= span < end ? SPAN_GROWTH : 1) {
        uint64_t start = larger_size(revisit_before(end), end - smaller_size(span, end));
        search_span(start, end, stop);
        end = start;
    }
}

/* A native method's arguments count as its caller's operands. */
static bool find_frame(Location location) {
    const Thread *thread = thread_by_number((uint32_t)location.owner);
    const Frame *frame = thread ? frame_top(thread) : NULL;
    while (frame && (frame_is_native(frame) ||
                     location_of_slot(thread, frame_locals(frame)).offset > location.offset))
        frame = frame_caller(frame);
    if (!frame) return false;
    search.frame = position_of(thread, frame);
    search.method = frame->method->info;
    search.slot = (int)((location.offset - location_of_slot(thread, frame_locals(frame)).offset) /
                        (int64_t)sizeof(Slot));
    if (search.slot >= search.method->max_locals) search.slot = ANY_SLOT;
    return true;
}

uint64_t find_write(Location location) {
    search.location = location;
    bool is_in_frame = location.kind == LOCATION_STACK || location.kind == LOCATION_POSITION;
    bool is_searchable =
        location.kind == LOCATION_HEAP ? !is_unborn() : is_in_frame && find_frame(location);
    if (!is_searchable) return scheduler_ticks();
    search_backward(0, &search.tick);
    return search.tick;
}

uint64_t find_position(Location position, const MethodInfo *method, uint64_t moment) {
    search.location = search.frame = position;
    search.method = method;
    search.slot = ANY_SLOT;
    search_backward(moment, &search.moment);
    return search.moment;
}
