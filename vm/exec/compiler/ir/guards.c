/* Checks, and the exits that they lead to.
 *
 * An exit's block stores the values of its own frame, and goes on to a block that all the exits of
 * one inlined call share, which stores the caller's. The last block calls `leave`. */
#include "builder.h"

#include "vitro/base/world.h"

#include <stdlib.h>

/* The label of the block that calls `leave`. */
enum { COMMON_EXIT = 1 };

/* The earlier slot that has the same value, or the slot itself. */
static int original_of(const Value **slots, int slot) {
    int original = 0;
    while (slots[original] != slots[slot])
        original++;
    return original;
}

static bool is_at_home(const Value **slots, int slot) {
    return slots[slot]->home == slot + 1;
}

static void store_slots(const Value **slots, int first, int end) {
    for (int slot = first; slot < end; slot++) {
        const Value *value = slots[slot];
        if (!value || is_constant(value) || is_at_home(slots, slot)) continue;
        if (original_of(slots, slot) < slot) continue;
        if (value->type == IR_CONDITION) value = as_type(value, IR_INT);
        emit_line("store $v, ptr $p", value, stack_place(slot).address);
    }
}

static int label_for_callers(Scope *scope) {
    if (!scope->caller) return COMMON_EXIT;
    if (scope->caller_exit) return scope->caller_exit;
    int next = label_for_callers(scope->caller);
    scope->caller_exit = new_label();
    emit_line("$L:", scope->caller_exit);
    store_slots(scope->caller_slots, scope->caller->locals, scope->locals);
    emit_line("br label %$L", next);
    return scope->caller_exit;
}

static int describe_exit(const Instruction *position, ExitKind kind) {
    const Scope *scope = builder.scope;
    const Value **slots = builder.path->slots;
    Fill fills[MOST_SLOTS];
    uint32_t count = 0;
    for (int slot = 0; slot < scope->end; slot++) {
        if (!slots[slot] || is_at_home(slots, slot)) continue;
        if (is_constant(slots[slot])) {
            fills[count++] = (Fill){(uint16_t)slot, false, slots[slot]->bits};
        } else if (original_of(slots, slot) < slot) {
            fills[count++] = (Fill){(uint16_t)slot, true, (uint64_t)original_of(slots, slot)};
        }
    }
    Exit *exit = malloc(sizeof *exit + count * sizeof(Fill));
    if (!exit) fatal("the compiler is out of memory");
    *exit = (Exit){scope->record, position, kind, builder.path->tick_change, count};
    memcpy(exit->fills, fills, count * sizeof(Fill));
    list_add(&builder.unit->exits, exit);
    return (int)builder.unit->exits.count - 1;
}

static const Value *note_address(size_t offset) {
    const Scope *root = builder.scope;
    while (root->caller)
        root = root->caller;
    return stack_place(root->frame + (int)(offset / sizeof(Slot))).address;
}

/* Exits are written apart, so that they may be made in the middle of a block. */
static void exchange_texts(void) {
    Buffer text = builder.text;
    builder.text = builder.exits_text;
    builder.exits_text = text;
}

static int make_exit(const Instruction *position, ExitKind kind, const Value *result) {
    Scope *scope = builder.scope;
    exchange_texts();
    int next = label_for_callers(scope);
    int label = new_label();
    emit_line("$L:", label);
    store_slots(builder.path->slots, scope->locals, scope->end);
    emit_line("store i32 $n, ptr $p", describe_exit(position, kind), note_address(0));
    emit_line("store $v, ptr $p", builder.path->ticks,
              note_address(offsetof(ExitNote, spare_ticks)));
    if (result) emit_line("store $v, ptr $p", result, note_address(offsetof(ExitNote, result)));
    emit_line("br label %$L", next);
    exchange_texts();
    return label;
}

int safe_exit(void) {
    Path *path = builder.path;
    if (!path->safe_exit) path->safe_exit = make_exit(builder.scope->instruction, EXIT_GUARD, NULL);
    return path->safe_exit;
}

void require(const Value *condition) {
    if (is_constant(condition) && condition->bits) return;
    int label = new_label();
    emit_line("br i1 $c, label %$L, label %$L, !prof !1\n$L:", condition, label, safe_exit(),
              label);
    learn_bound(builder.path, condition->bound);
}

void require_not_null(const Value *value) {
    if (is_known_not_null(value)) return;
    require(compute(IR_CONDITION, "icmp ne ptr $p, null", value));
    learn(value, FACT_NOT_NULL, NULL);
}

void leave_at(const Instruction *position, ExitKind kind) {
    bool may_share = kind == EXIT_GUARD && builder.path->safe_exit;
    emit_line("br label %$L",
              may_share ? builder.path->safe_exit : make_exit(position, kind, NULL));
    builder.path = NULL;
}

void note_effect(void) {
    builder.path->safe_exit = 0;
}

void check_ticks(void) {
    Path *path = builder.path;
    path->ticks = current_ticks();
    path->tick_change = 0;
    require(compute(IR_CONDITION, "icmp sge $v, 0", path->ticks));
    path->unchecked_ticks = 0;
    path->tick_checks++;
}

/* HAS_LEFT is negative too, so one check serves for both. */
void check_after_call(const Value *result, const Value *ticks) {
    Path *path = builder.path;
    path->ticks = ticks;
    path->tick_change = 0;
    path->safe_exit = make_exit(builder.scope->instruction, EXIT_CALL, result);
    check_ticks();
}

void reserve_tick(void) {
    if (builder.path->unchecked_ticks >= TICK_MARGIN) check_ticks();
}

void spend_tick(void) {
    builder.path->tick_change--;
    builder.path->unchecked_ticks++;
}

void append_common_exit(Buffer *text) {
    const InlinedFrame *own = builder.unit->frames.items[0];
    buffer_format(text,
                  "L%d:\n%%note = getelementptr i64, ptr %%locals, i64 %d\n"
                  "%%left = tail call {i64, i64} inttoptr (i64 %zu to ptr)"
                  "(i64 %zu, ptr %%locals, ptr %%note) cold\nret {i64, i64} %%left\n",
                  COMMON_EXIT, own->slot, (size_t)(uintptr_t)leave,
                  (size_t)(uintptr_t)builder.unit);
}
