/* Writes the viewer, and then the records of each event. */
#include "page.h"

#include "vitro/base/embed.h"
#include "vitro/classfile/opcodes.h"
#include "vitro/heap/heap.h"
#include "vitro/options/options.h"
#include "vitro/runtime/resolve.h"

#include <inttypes.h>
#include <string.h>

EMBED_FILE(viewer, BUILD_DIRECTORY "/trace/viewer.html")

static void begin(void) {
    output_write(viewer().data, viewer().length);
    record_add("\"pattern\",%u", record_value(options.trace_pattern));
    records_flush();
}

/* An endless recursion would use up the limit on steps long before the stack overflows. So the
 * page leaves out the steps of very deep frames. A higher limit lets it go deeper. */
static uint32_t deepest_level(void) {
    enum { STEPS_PER_LEVEL = 100, LEAST_DEEPEST_LEVEL = 100 };
    size_t level = larger_size(options.trace_limit / STEPS_PER_LEVEL, LEAST_DEEPEST_LEVEL);
    return (uint32_t)smaller_size(level, UINT32_MAX);
}

typedef struct Memory {
    size_t used[SPACE_COUNT];
    size_t capacity[SPACE_COUNT];
    size_t class_bytes;
    size_t class_count;
    uint64_t class_number_limit;
    uint64_t collections[COLLECTION_KINDS];
} Memory;

static void measure_classes(Memory *memory) {
    memory->class_bytes = memory->class_count = 0;
    for (const Class *class = class_next(NULL); class; class = class_next(class)) {
        if (!class->file) continue;
        memory->class_bytes += class->file->bytes.length;
        memory->class_count++;
    }
}

static void record_memory(void) {
    static Memory known;
    Memory now = known;
    for (Space space = 0; space < SPACE_COUNT; space++) {
        now.used[space] = heap_usage(space).used;
        now.capacity[space] = heap_usage(space).capacity;
    }
    for (CollectionKind kind = 0; kind < COLLECTION_KINDS; kind++) {
        now.collections[kind] = heap_collections(kind).count;
    }
    now.class_number_limit = class_number_limit();
    if (memcmp(&now, &known, sizeof now) == 0) return;
    bool may_have_unloaded = now.collections[COLLECTION_FULL] != known.collections[COLLECTION_FULL];
    if (may_have_unloaded || now.class_number_limit != known.class_number_limit) {
        measure_classes(&now);
    }
    known = now;
    record_add("\"memory\",[%zu,%zu,%zu,%zu],[%zu,%zu,%zu],%zu,[%" PRIu64 ",%" PRIu64 "]",
               now.used[SPACE_EDEN], now.used[SPACE_SURVIVOR], now.used[SPACE_OLD], now.class_bytes,
               now.capacity[SPACE_EDEN], now.capacity[SPACE_SURVIVOR], now.capacity[SPACE_OLD],
               now.class_count, now.collections[COLLECTION_YOUNG],
               now.collections[COLLECTION_FULL]);
}

static bool is_resolved(const Method *method, int at) {
    const ConstantPool *pool = method->pool;
    Bytecode bytecode = bytecode_decode(method->info, at);
    if (!opcode_names_constant(bytecode.opcode)) return false;
    if (bytecode.opcode == OPCODE_INVOKEDYNAMIC) {
        return table_get(&pool->call_sites, (uintptr_t)(method->info->code + at));
    }
    return (pool->entries && pool->entries[bytecode.operand]) ||
           table_get(&pool->call_sites, bytecode.operand);
}

/* The native method that the frame is about to call, as far as that can be told without loading a
 * class. It has no bytecodes, so no step would ever show its frame. */
static const Method *native_callee(const Frame *frame) {
    const Method *caller = frame->method;
    Bytecode call = bytecode_decode(caller->info, frame_bytecode_index(frame));
    if (call.opcode < OPCODE_INVOKEVIRTUAL || call.opcode > OPCODE_INVOKEINTERFACE) return NULL;
    MemberReference member = constant_member(caller->info->file, call.operand);
    const Symbol *name = constant_symbol(caller->info->file, member.class_index);
    const Class *class = class_find_loaded(caller->owner->loader, name);
    if (!class) class = class_find_loaded(loader_boot(), name);
    if (call.opcode == OPCODE_INVOKEVIRTUAL || call.opcode == OPCODE_INVOKEINTERFACE) {
        int above = descriptor_argument_slots(member.descriptor->text);
        const Object *receiver =
            frame_operands(frame)[frame_kinds(frame, NULL).depth - above - 1].as_object;
        class = receiver ? receiver->class : NULL;
    }
    const Method *callee = class ? class_find_method(class, member.name, member.descriptor) : NULL;
    return callee && (callee->access & ACCESS_NATIVE) ? callee : NULL;
}

static void record_step(const TraceEvent *event) {
    const Frame *frame = event->frame;
    record_other_stacks(event->thread);
    record_stack(event->thread, event->kind == TRACE_LEAVE);
    record_memory();
    if (event->kind != TRACE_STEP) {
        record_add("\"step\",%u", event->thread->number);
        return;
    }
    const Method *callee = native_callee(frame);
    record_add("\"step\",%u,%d,%u", event->thread->number,
               is_resolved(frame->method, frame_bytecode_index(frame)),
               callee ? record_method(callee) : 0);
}

/* Other events are notes on the thread's next step, unless no bytecode's step would show them. */
static bool is_step(const TraceEvent *event) {
    switch (event->kind) {
    case TRACE_STEP:
    case TRACE_END:
    case TRACE_HALT: return true;
    case TRACE_CALL:
    case TRACE_RETURN: return frame_is_native(event->frame);
    case TRACE_CATCH:
        return !is_traced_method(event->frame->method) || event->level > deepest_level();
    default: return event->frame != NULL;
    }
}

static void record_note(const TraceEvent *event) {
    static const char *const kinds[] = {
        [TRACE_CALL] = "call",   [TRACE_RETURN] = "return", [TRACE_THROW] = "throw",
        [TRACE_LEAVE] = "leave", [TRACE_CATCH] = "catch",   [TRACE_SKIP] = "skip",
        [TRACE_END] = "end",     [TRACE_HALT] = "halt",
    };
    uint32_t text = event->text ? record_value(event->text) : 0;
    uint32_t method = event->frame ? record_method(event->frame->method) : 0;
    record_add("\"note\",%u,\"%s\",%u,%u,%d,%" PRIu64, event->thread->number, kinds[event->kind],
               text, method, event->row, event->count);
}

static void write_event(const TraceEvent *event) {
    if (event->kind == TRACE_SKIP) stack_expect_changes(event->thread);
    if (event->kind != TRACE_STEP) record_note(event);
    if (is_step(event)) record_step(event);
    records_flush();
}

static void end(const char *remark) {
    record_add("\"end\",%u", remark ? record_value(remark) : 0);
    records_flush();
    const char *closing = "</script>\n</body>\n</html>\n";
    output_write(closing, strlen(closing));
}

const TraceWriter page_writer = {begin, deepest_level, write_event, record_thread_end, end};
