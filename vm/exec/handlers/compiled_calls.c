/* Crosses between the interpreter and compiled code, in both directions. Like the handlers, these
 * functions rely on their last calls being compiled as jumps. */
#include "../compiler/compiler.h"
#include "../compiler/units.h"
#include "../method_cache.h"
#include "machine.h"

#define MACHINE ((Machine){instruction, frame, thread, ticks, last, NULL})

/* ---- Into compiled code ---- */

SlowPath handle_profiled(const Instruction *instruction, Frame *frame, Thread *thread,
                         int64_t ticks, double last) {
    profile_note_pass(frame, instruction);
    return operation_handlers[instruction->operation](instruction, frame, thread, ticks, last);
}

/* Runs the instruction itself, though it may be an entry point. */
INLINE SlowPath interpret_instruction(Machine vm) {
    Handler handler = vm.instruction->marks & MARK_PROFILED
                          ? handle_profiled
                          : operation_handlers[vm.instruction->operation];
    return handler(vm.instruction, vm.frame, vm.thread, vm.ticks, vm.last);
}

INLINE bool has_native_room(const char *limit) {
    return (char *)__builtin_frame_address(0) > limit;
}

INLINE SlowPath return_to(Machine vm, Frame *caller, Outcome outcome) {
    const Instruction *call = caller->position;
    /* Every call has a place for a result, even one that gives none. */
    frame_slot(caller, call->result)->bits = outcome.result;
    vm.frame = caller;
    vm.ticks = outcome.spare_ticks + TICK_MARGIN;
    return go_to(vm, call + 1);
}

INLINE SlowPath go_on_after_leaving(Machine vm, Frame *caller) {
    if (!crossing.top) return interpret_instruction(vm);
    crossing.lowest->caller = caller;
    vm.thread->frame = crossing.top;
    if (crossing.slow_path) return crossing.slow_path;
    if (UNLIKELY(crossing.surprised)) policy_note_surprises(crossing.surprised);
    crossing.surprised = NULL;
    vm.frame = crossing.top;
    vm.instruction = vm.frame->position;
    vm.ticks = vm.thread->ticks_left;
    return crossing.may_reenter ? go_to(vm, vm.instruction) : interpret_instruction(vm);
}

__attribute__((noinline)) static SlowPath run_code(const Instruction *instruction, Frame *frame,
                                                   Thread *thread, int64_t ticks, double last,
                                                   Code code, int32_t stack_extent) {
    Slot *locals = frame_locals(frame);
    if (UNLIKELY(ticks < TICK_MARGIN || (char *)locals + stack_extent > thread->stack_limit ||
                 !has_native_room(thread->native_stack_limit))) {
        return interpret_instruction(MACHINE);
    }
    crossing.stack_limit = thread->stack_limit;
    crossing.native_stack_limit = thread->native_stack_limit;
    crossing.thread = thread;
    Frame *caller = frame->caller;
    Outcome outcome = code(frame->method, locals, ticks - TICK_MARGIN, locals[0].bits,
                           locals[1].bits, locals[2].bits);
    if (UNLIKELY(outcome.spare_ticks == HAS_LEFT)) return go_on_after_leaving(MACHINE, caller);
    return return_to(MACHINE, caller, outcome);
}

__attribute__((noinline)) static SlowPath warm_up(const Instruction *instruction, Frame *frame,
                                                  Thread *thread, int64_t ticks, double last,
                                                  EntryPoint *entry) {
    if (entry->unit) entry_check(entry);
    if (entry->code) return handle_entry_point(instruction, frame, thread, ticks, last);
    if (policy_note_heat(entry)) return leave_for(MACHINE, slow_compile);
    return interpret_instruction(MACHINE);
}

SlowPath handle_entry_point(const Instruction *instruction, Frame *frame, Thread *thread,
                            int64_t ticks, double last) {
    EntryPoint *entry = site_at(frame, instruction)->entry;
    if (entry->code) {
        return run_code(instruction, frame, thread, ticks, last, entry->code, entry->stack_extent);
    }
    if (profile_is_timing(entry->profile)) {
        entry->profile->clock++;
        entry->passes++;
    }
    if (UNLIKELY(entry->unit || ++entry->heat >= heat_threshold)) {
        return warm_up(instruction, frame, thread, ticks, last, entry);
    }
    return interpret_instruction(MACHINE);
}

/* A large program has thousands of lukewarm methods, and reaching an entry point takes several
 * cache misses. So calls are counted in batches, unless a profile or a test needs each. */
INLINE void prepay_passes(Callable *callable, EntryPoint *entry) {
    enum { BATCH = 31 };
    if (entry->unit || heat_threshold != HOT || profile_is_timing(entry->profile)) return;
    entry->heat += BATCH;
    callable->prepaid_passes = BATCH;
}

SlowPath handle_method_start(const Instruction *instruction, Frame *frame, Thread *thread,
                             int64_t ticks, double last) {
    Callable *callable = &frame->method->callable;
    if (callable->code_extent) {
        return run_code(instruction, frame, thread, ticks, last, callable->code,
                        callable->code_extent);
    }
    if (callable->prepaid_passes > 0) {
        callable->prepaid_passes--;
        return interpret_instruction(MACHINE);
    }
    prepay_passes(callable, site_at(frame, instruction)->entry);
    return handle_entry_point(instruction, frame, thread, ticks, last);
}

/* ---- Out of it ---- */

static SlowPath handle_return_to_code(__attribute__((unused)) const Instruction *instruction,
                                      __attribute__((unused)) Frame *frame, Thread *thread,
                                      int64_t ticks, __attribute__((unused)) double last) {
    thread->ticks_left = ticks;
    return NULL;
}

/* An interpreted callee returns to this, as to its caller's call and the instruction after it. */
static Instruction compiled_call[] = {{.result = sizeof(Frame)},
                                      {.handler = handle_return_to_code}};

INLINE void write_arguments(Slot *locals, uint64_t first, uint64_t second, uint64_t third) {
    locals[0].bits = first;
    locals[1].bits = second;
    locals[2].bits = third;
}

INLINE Outcome decline(int64_t spare_ticks) {
    crossing.top = NULL;
    crossing.slow_path = NULL;
    crossing.may_reenter = false;
    crossing.thread->ticks_left = spare_ticks + TICK_MARGIN + 1;
    return (Outcome){0, HAS_LEFT};
}

/* The callee runs until it returns or wants a slow path. Only then are its callers' frames needed.
 */
Outcome call_interpreter(Method *method, CODE_PARAMETERS) {
    const Callable *callable = &method->callable;
    Frame *frame = (Frame *)((char *)locals + callable->locals_size);
    write_arguments(locals, first, second, third);
    if (UNLIKELY((char *)frame + callable->frame_size > crossing.stack_limit ||
                 !has_native_room(crossing.native_stack_limit))) {
        return decline(spare_ticks);
    }
    if (UNLIKELY(!callable->is_called_by_code) && callable->executable) {
        method->callable.is_called_by_code = true;
        profile_of(method);
    }
    struct {
        Frame frame;
        Slot result;
    } caller = {.frame.position = compiled_call};
    frame->method = method;
    frame->caller = &caller.frame;
    Thread *thread = crossing.thread;
    const Instruction *entry = callable->entry;
    SlowPath slow_path = entry->handler(entry, frame, thread, spare_ticks + TICK_MARGIN, 0);
    if (LIKELY(!slow_path)) return (Outcome){caller.result.bits, thread->ticks_left - TICK_MARGIN};
    frame->caller = NULL;
    crossing.top = thread->frame;
    crossing.lowest = frame;
    crossing.slow_path = slow_path;
    return (Outcome){0, HAS_LEFT};
}

void *code_of_interpreter(void) {
    return (void *)call_interpreter;
}

__attribute__((noinline)) static Outcome call_after_miss(uint64_t key, CODE_PARAMETERS) {
    Method *method = method_cache_find(key);
    if (method)
        return ((Code)method->callable.code)(method, locals, spare_ticks, first, second, third);
    write_arguments(locals, first, second, third);
    return decline(spare_ticks);
}

Outcome call_from_cache(uintptr_t subject, CODE_PARAMETERS) {
    uint64_t key = cache_key(((const Object *)first)->class, (uint32_t)subject);
    const CacheEntry *cached = method_cache_row(key);
    if (UNLIKELY(cached->key != key)) {
        return call_after_miss(key, locals, spare_ticks, first, second, third);
    }
    Method *method = cached->selected;
    return ((Code)method->callable.code)(method, locals, spare_ticks, first, second, third);
}
