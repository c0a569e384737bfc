/* Keeps the page's picture of each stack up to date, at a cost that does not grow with the depth of
 * a traced recursion. A traced frame has had the whole stack recorded at each of its steps, so
 * while it waits in a call, the walk from the top can end there. After a collection all frames are
 * read again, because their objects may have moved to another space. */
#include "page.h"
#include "vitro/base/world.h"
#include "vitro/heap/heap.h"

#include <stdlib.h>
#include <string.h>

enum {
    REREAD_FRAMES = 8,    /* from the top, at every step: a callee may change an array of theirs */
    WATCHED_THREADS = 32, /* the oldest; the others are seen only at and after their own steps */
};

typedef struct KnownFrame {
    const Frame *address;
    const MethodInfo *method;
    int bytecode_index;
    bool has_values;
    char json[];
} KnownFrame;

typedef struct KnownStack {
    List frames; /* of KnownFrame, from the bottom */
    const Symbol *thread_name;
    uint64_t collection_count; /* when it was last recorded */
    bool has_unseen_steps;
} KnownStack;

static Table stacks = {.outside = true}; /* by thread number */

static uint64_t collection_count(void) {
    return heap_collections(COLLECTION_YOUNG).count + heap_collections(COLLECTION_FULL).count;
}

/* A reference's letter says which space its object is in, and is L only for null. */
static char letter_of(SlotKind kind, Slot value) {
    static const char kinds[] = {
        [KIND_INT] = 'I',    [KIND_FLOAT] = 'F',     [KIND_LONG] = 'J',
        [KIND_DOUBLE] = 'D', [KIND_REFERENCE] = 'L', [KIND_RETURN_ADDRESS] = 'R',
    };
    static const char spaces[] = {[SPACE_EDEN] = 'E', [SPACE_SURVIVOR] = 'S', [SPACE_OLD] = 'O'};
    if (kind == KIND_REFERENCE && value.as_object) return spaces[heap_space_of(value.as_object)];
    return kinds[kind];
}

/* A slot is 0 if it holds nothing, and else a value whose first letter is its kind. */
static void put_slots(Buffer *json, const FrameView *view, bool are_locals) {
    const Slot *slots = are_locals ? frame_locals(view->frame) : frame_operands(view->frame);
    static Buffer text = {.outside = true};
    const uint8_t *kinds = are_locals ? view->kinds.locals : view->kinds.operands;
    int count = are_locals ? view->local_count : view->kinds.depth;
    buffer_format(json, ",[");
    for (int i = 0; i < count; i++) {
        text.length = 0;
        buffer_append(&text, &(char){letter_of(kinds[i], slots[i])}, 1);
        (are_locals ? view_append_local : view_append_operand)(&text, view, i);
        buffer_format(json, i ? ",%u" : "%u", kinds[i] == KIND_NONE ? 0 : record_value(text.data));
    }
    buffer_format(json, "]");
}

/* Without a view, the frame is recorded without its values. */
static KnownFrame *describe(const Frame *frame, const FrameView *view) {
    static Buffer json = {.outside = true};
    json.length = 0;
    buffer_format(&json, "[%u,%d,%d", record_method(frame->method), frame_bytecode_index(frame),
                  frame_called_from_c(frame));
    if (view) {
        put_slots(&json, view, true);
        put_slots(&json, view, false);
    }
    buffer_format(&json, "]");
    KnownFrame *known = malloc(sizeof *known + json.length + 1);
    if (!known) fatal("no memory for the trace");
    *known = (KnownFrame){frame, frame->method->info, frame_bytecode_index(frame), view != NULL};
    memcpy(known->json, json.data, json.length + 1);
    return known;
}

static bool stands_as_known(const Frame *frame, const KnownFrame *known) {
    return known->address == frame && known->method == frame->method->info &&
           known->bytecode_index == frame_bytecode_index(frame);
}

/* Lists the frames that may have changed, from the top, and gives how many lie under them. */
static uint32_t find_changed(const Thread *thread, const List *known, bool is_all_in_doubt,
                             List *changed) {
    uint32_t depth = known->count;
    bool is_waiting = false; /* some traced frame so far is still in the call that it was in */
    for (Frame *frame = frame_top(thread); frame; frame = frame_caller(frame)) {
        while (depth > 0 && ((const KnownFrame *)known->items[depth - 1])->address > frame)
            depth--;
        if (!is_waiting && changed->count > 0 && depth > 0) {
            is_waiting =
                stands_as_known(frame, known->items[depth - 1]) && is_traced_method(frame->method);
        }
        if (is_waiting && !is_all_in_doubt && changed->count >= REREAD_FRAMES) return depth;
        list_add(changed, frame);
    }
    return 0;
}

/* What is now true of the changed frame at that position. NULL if `old` still is. */
static KnownFrame *reread(const List *changed, uint32_t position, const KnownFrame *old,
                          bool is_unwinding) {
    const Frame *frame = changed->items[position];
    if (position >= REREAD_FRAMES && !is_traced_method(frame->method)) {
        return old && !old->has_values && stands_as_known(frame, old) ? NULL
                                                                      : describe(frame, NULL);
    }
    FrameView view = view_frame(frame, position ? changed->items[position - 1] : NULL);
    if (position == 0 && is_unwinding) view.kinds.depth = 0;
    KnownFrame *now = describe(frame, &view);
    if (!old || old->address != frame || strcmp(old->json, now->json) != 0) return now;
    free(now);
    return NULL;
}

static void drop_frames_from(List *known, uint32_t depth) {
    while (known->count > depth)
        free(known->items[--known->count]);
}

static KnownStack *stack_of(const Thread *thread) {
    KnownStack *stack = table_get(&stacks, thread->number);
    if (!stack) {
        stack = store_allocate(sizeof *stack);
        stack->frames.outside = true;
        table_put(&stacks, thread->number, stack);
    }
    static Buffer name = {.outside = true};
    name.length = 0;
    append_thread_name(&name, thread);
    if (stack->thread_name != symbol_of(name.data)) {
        stack->thread_name = symbol_of(name.data);
        record_add("\"thread\",%u,%u", thread->number, record_value(name.data));
    }
    return stack;
}

void record_stack(const Thread *thread, bool is_unwinding) {
    static List changed = {.outside = true};
    static Buffer pushed = {.outside = true};
    KnownStack *stack = stack_of(thread);
    bool is_all_in_doubt = stack->has_unseen_steps || stack->collection_count != collection_count();
    stack->has_unseen_steps = false;
    stack->collection_count = collection_count();
    List *known = &stack->frames;
    uint32_t old_count = known->count;
    changed.count = pushed.length = 0;
    uint32_t depth = find_changed(thread, known, is_all_in_doubt, &changed);
    uint32_t kept = depth;
    for (uint32_t position = changed.count; position-- > 0; depth++) {
        const KnownFrame *old = depth < known->count ? known->items[depth] : NULL;
        KnownFrame *now = reread(&changed, position, old, is_unwinding);
        if (!now) {
            kept++;
            continue;
        }
        drop_frames_from(known, depth);
        list_add(known, now);
        buffer_format(&pushed, ",%s", now->json);
    }
    drop_frames_from(known, depth);
    if (pushed.length == 0 && kept == old_count) return;
    record_add("\"stack\",%u,%u%s", thread->number, kept, pushed.length ? pushed.data : "");
}

void record_other_stacks(const Thread *thread) {
    static uint32_t latest_number;
    static uint64_t latest_ticks_of_others;
    static uint64_t latest_collection_count;
    uint64_t ticks_of_others = scheduler_ticks() - thread_ticks(thread);
    bool others_have_run =
        thread->number != latest_number || ticks_of_others != latest_ticks_of_others;
    if (!others_have_run && collection_count() == latest_collection_count) return;

    int count = 0;
    for (const Thread *other = thread_next(NULL); other && count < WATCHED_THREADS;
         other = thread_next(other), count++) {
        if (other != thread && other->object) record_stack(other, false);
    }
    const Thread *latest = thread_by_number(latest_number);
    if (latest && latest != thread && latest->object) record_stack(latest, false);
    latest_number = thread->number;
    latest_ticks_of_others = ticks_of_others;
    latest_collection_count = collection_count();
}

void stack_expect_changes(const Thread *thread) {
    stack_of(thread)->has_unseen_steps = true;
}

void record_thread_end(const Thread *thread) {
    KnownStack *stack = table_get(&stacks, thread->number);
    if (!stack) return;
    drop_frames_from(&stack->frames, 0);
    list_clear(&stack->frames);
    record_add("\"stack\",%u,0", thread->number);
}
