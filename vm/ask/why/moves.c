/* The moves of bytecodes. One that is about to throw moves nothing. */
#include "moves.h"

#include "../expression/arithmetic.h"
#include "../request.h"
#include "../sites.h"
#include "vitro/corelib/boxes.h"
#include "vitro/corelib/fields.h"
#include "vitro/exec/upcalls.h"
#include "vitro/thread/thread.h"

#include <string.h>

static MoveSink current_sink;
static uint64_t stop_name;
static uint64_t latest_exception;

void emit_move(Mover mover, Move move) {
    move.progress = mover.progress;
    move.frame = position_of(mover.thread, mover.frame);
    move.method = mover.frame->method->info;
    move.bytecode_index = frame_bytecode_index(mover.frame);
    current_sink(&move, mover.thread, mover.frame);
}

Move move_to_slot(Mover mover, Step step, const Slot *target, Location source) {
    return (Move){step, .target = location_of_slot(mover.thread, target), .size = sizeof(Slot),
                  .source = source};
}

Move with_field(Move move, const Field *field) {
    if (!field) return move;
    move.class_name = field->owner->name;
    move.is_of_program = !field->owner->is_hidden && !field->owner->file->is_from_image;
    return move;
}

static Move made_in(Mover mover, Step step, const Slot *target) {
    return move_to_slot(mover, step, target, (Location){0});
}

static Move between_slots(Mover mover, Step step, const Slot *target, const Slot *source) {
    return move_to_slot(mover, step, target, location_of_slot(mover.thread, source));
}

static int slots_of(const char *types) {
    int slots = 0;
    for (; *types; types++)
        slots += type_slots((Type)*types);
    return slots;
}

/* ---- Calls and returns ---- */

bool is_boxing(const Symbol *class_name, const Symbol *name, const Symbol *descriptor) {
    bool boxes = name == SYMBOL("valueOf") && descriptor->text[2] == ')';
    bool unboxes = descriptor->text[1] == ')' && strstr(name->text, "Value");
    if (!boxes && !unboxes) return false;
    for (size_t i = 0; box_class_name(i); i++) {
        if (strcmp(class_name->text, box_class_name(i)) == 0) return true;
    }
    return class_name == SYMBOL("java/lang/Number");
}

static Move move_of_call(Mover mover, Bytecode bytecode, const Slot *top) {
    const ClassFile *file = mover.frame->method->info->file;
    MemberReference member = constant_member(file, bytecode.operand);
    bool is_dynamic = bytecode.opcode == OPCODE_INVOKEDYNAMIC;
    bool has_receiver = !is_dynamic && bytecode.opcode != OPCODE_INVOKESTATIC;
    int slots = descriptor_argument_slots(member.descriptor->text) + has_receiver;
    if (has_receiver && !top[-slots].as_object) return (Move){0};
    if (!is_dynamic &&
        is_boxing(constant_symbol(file, member.class_index), member.name, member.descriptor)) {
        return (Move){0};
    }
    Move move = between_slots(mover, STEP_ARGUMENT, top - slots, top - slots);
    move.size *= slots;
    return move;
}

/* Methods of these classes compute values. Following one inside would only lead to a cache. */
static bool is_of_value_class(const Method *method) {
    const char *name = method->owner->name->text;
    return is_in_class(method, SYMBOL("java/lang/String")) ||
           strncmp(name, "java/math/", strlen("java/math/")) == 0 ||
           strncmp(name, "java/time/", strlen("java/time/")) == 0;
}

static bool is_among_arguments(const Frame *frame, const Object *object) {
    const uint8_t *kinds = frame_kinds(frame, NULL).locals;
    for (int slot = 0; slot < frame->method->info->argument_slots; slot++) {
        if (kinds[slot] == KIND_REFERENCE && frame_locals(frame)[slot].as_object == object)
            return true;
    }
    return false;
}

static bool computes_result(const Frame *frame, Slot result) {
    const Method *method = frame->method;
    if (author_of(method) != AUTHOR_JDK) return false;
    if (method->info->result == TYPE_DOUBLE && substitute_find(method)) return true;
    if (query.shows_jdk || !is_of_value_class(method)) return false;
    return method->info->result != TYPE_OBJECT || !is_among_arguments(frame, result.as_object);
}

static Move move_of_return(Mover mover, const Slot *value) {
    const Method *method = mover.frame->method;
    Move move = between_slots(mover, STEP_RETURN, value, value);
    move.target = result_location(mover.thread, mover.frame);
    if (is_boxing(method->owner->name, method->name, method->descriptor)) {
        move.step = STEP_SILENT;
        move.source = location_of_slot(mover.thread, frame_locals(mover.frame));
    } else if (computes_result(mover.frame, *value)) {
        move.step = STEP_COMPUTED;
    }
    return move;
}

/* ---- The heap ---- */

static Move move_of_element(Mover mover, Opcode opcode, const Slot *operands) {
    const Object *array = operands[0].as_object;
    int32_t index = operands[1].as_int;
    if (!array || (uint32_t)index >= (uint32_t)((const Array *)array)->length) return (Move){0};
    Location element = location_of_element(array, index);
    if (opcode <= OPCODE_SALOAD) return move_to_slot(mover, STEP_READ, operands, element);
    const Object *stored = opcode == OPCODE_AASTORE ? operands[2].as_object : NULL;
    if (stored && !class_is_subtype(stored->class, array->class->component)) return (Move){0};
    return (Move){STEP_WRITE, .target = element, .size = array->class->element_size,
                  .source = location_of_slot(mover.thread, operands + 2)};
}

static Move move_of_field(Mover mover, const Field *field) {
    const Slot *top = operand_at(mover.frame, -1);
    bool is_static = field->access & ACCESS_STATIC;
    bool is_write = field_written_at(mover.frame->method, frame_bytecode_index(mover.frame));
    const Slot *value = is_write ? top - type_slots(field->type) : top;
    const Object *holder = field_holder(field, is_static ? NULL : value[-1].as_object);
    if (!holder) return (Move){0};
    Location location = location_of_field(holder, field);
    if (is_write) {
        return with_field((Move){STEP_WRITE, .target = location,
                                 .size = (int64_t)type_size(field->type),
                                 .source = location_of_slot(mover.thread, value)},
                          field);
    }
    Slot unboxed;
    if (unbox_value(holder, &unboxed) != TYPE_VOID) return (Move){0};
    Move move = with_field(move_to_slot(mover, STEP_READ, top - !is_static, location), field);
    if (is_static && (field->access & ACCESS_FINAL) && !move.is_of_program)
        move.step = STEP_CONSTANT;
    return move;
}

/* ---- Bytecodes ---- */

static Move move_of_shuffle(Mover mover, Opcode opcode, const Slot *top) {
    Shuffle shuffle = shuffle_of_opcode(opcode);
    Move move = between_slots(mover, STEP_SHUFFLE, top - shuffle.taken, top - shuffle.taken);
    move.size *= (int64_t)strlen(shuffle.order);
    return move;
}

/* A conversion that keeps every value, and a cast, leave the value where it is. */
static Move move_of_bytecode(Mover mover, Bytecode bytecode) {
    const Slot *top = operand_at(mover.frame, -1);
    const Slot *locals = frame_locals(mover.frame);
    const char *pops = opcode_table[bytecode.opcode].pops;
    const Slot *operands = *pops == '?' ? top : top - slots_of(pops);
    switch (bytecode.opcode) {
    case OPCODE_ACONST_NULL ... OPCODE_LDC2_W: return made_in(mover, STEP_CONSTANT, top);
    case OPCODE_ILOAD ... OPCODE_ALOAD:
        return between_slots(mover, STEP_SILENT, top, locals + bytecode.operand);
    case OPCODE_ISTORE ... OPCODE_ASTORE:
        return between_slots(mover, STEP_STORE, locals + bytecode.operand, operands);
    case OPCODE_IINC: return made_in(mover, STEP_COMPUTED, locals + bytecode.operand);
    case OPCODE_IALOAD ... OPCODE_SALOAD:
    case OPCODE_IASTORE ... OPCODE_SASTORE:
        return move_of_element(mover, bytecode.opcode, operands);
    case OPCODE_DUP ... OPCODE_SWAP: return move_of_shuffle(mover, bytecode.opcode, top);
    case OPCODE_IADD ... OPCODE_LXOR:
    case OPCODE_I2F:
    case OPCODE_L2I ... OPCODE_F2L:
    case OPCODE_D2I ... OPCODE_DCMPG:
    case OPCODE_INSTANCEOF: return made_in(mover, STEP_COMPUTED, operands);
    case OPCODE_ARRAYLENGTH:
        return operands->as_object ? made_in(mover, STEP_COMPUTED, operands) : (Move){0};
    case OPCODE_IRETURN ... OPCODE_ARETURN: return move_of_return(mover, operands);
    case OPCODE_INVOKEVIRTUAL ... OPCODE_INVOKEDYNAMIC: return move_of_call(mover, bytecode, top);
    case OPCODE_NEW ... OPCODE_ANEWARRAY: return made_in(mover, STEP_ALLOCATED, operands);
    case OPCODE_MULTIANEWARRAY: return made_in(mover, STEP_ALLOCATED, top - bytecode.immediate);
    case OPCODE_ATHROW:
        latest_exception = operands->as_object ? object_number(operands->as_object) : 0;
        return (Move){STEP_THROW, .target = {LOCATION_THROWN, .owner = mover.thread->number},
                      .size = 1, .source = location_of_slot(mover.thread, operands)};
    default: return (Move){0};
    }
}

/* ---- Reports ---- */

static Mover begin_report(Thread *thread, Progress progress) {
    if (scheduler_ticks() == moment_name_tick(stop_name) &&
        name_now(thread, progress) == stop_name) {
        replay_stop(thread);
    }
    return (Mover){thread, frame_top(thread), progress};
}

static void bytecode_reached(Thread *thread, Frame *frame) {
    Mover mover = begin_report(thread, PROGRESS_BEFORE);
    Move move =
        move_of_bytecode(mover, bytecode_decode(frame->method->info, frame_bytecode_index(frame)));
    move.starts_bytecode = true;
    emit_move(mover, move);
}

/* A static field's class is initialised between the two reports of its bytecode. */
static void field_reached(Thread *thread, __attribute__((unused)) Frame *frame, Field *field) {
    Mover mover = begin_report(thread, PROGRESS_AT_FIELD);
    emit_move(mover, move_of_field(mover, field));
}

static void foreign_field_reached(Thread *thread, const Field *field, Object *object,
                                  const Slot *value) {
    Mover mover = begin_report(thread, PROGRESS_UNDER_WAY);
    if (!value || !mover.frame) return;
    emit_move(mover,
              with_field((Move){STEP_INPUT,
                                .target = location_of_field(field_holder(field, object), field),
                                .size = (int64_t)type_size(field->type)},
                         field));
}

/* A Java method's entry has the same name as its first bytecode, and comes before it. */
static void method_entered(Thread *thread, Frame *frame) {
    Mover mover = {thread, frame, PROGRESS_BEFORE};
    emit_move(mover, (Move){0});
    if (frame_called_from_c(frame)) emit_arguments_from_c(mover);
    if (frame_is_native(frame)) emit_native_entry(begin_report(thread, PROGRESS_BEFORE));
}

static void method_leaving(Thread *thread, __attribute__((unused)) Frame *frame, Slot result) {
    emit_native_exit(begin_report(thread, PROGRESS_UNDER_WAY), result);
}

static void exception_thrown(Thread *thread, __attribute__((unused)) Frame *catcher,
                             __attribute__((unused)) int handler_index) {
    Mover mover = begin_report(thread, PROGRESS_UNDER_WAY);
    if (object_number(thread->exception) == latest_exception) return;
    latest_exception = object_number(thread->exception);
    emit_move(mover, (Move){STEP_FROM_VM, .target = {LOCATION_THROWN, .owner = thread->number},
                            .size = 1});
}

static void exception_caught(Thread *thread, Frame *frame, __attribute__((unused)) int row) {
    Mover mover = {thread, frame, PROGRESS_BEFORE};
    emit_move(mover, move_to_slot(mover, STEP_CATCH, frame_operands(frame),
                                  (Location){LOCATION_THROWN, .owner = thread->number}));
}

void moves_trace(uint64_t tick, uint64_t stop, bool (*wants_method)(const Method *method),
                 bool (*wants_bytecode)(const Method *method, int bytecode_index), MoveSink sink) {
    current_sink = sink;
    stop_name = stop;
    latest_exception = 0;
    replay_observe(&(Observer){.wants_method = wants_method,
                               .wants_bytecode = wants_bytecode,
                               .method_entered = method_entered,
                               .bytecode_reached = bytecode_reached,
                               .field_reached = field_reached,
                               .foreign_field_reached = foreign_field_reached,
                               .method_leaving = method_leaving,
                               .exception_thrown = exception_thrown,
                               .exception_caught = exception_caught});
    replay_run_to(tick);
}
