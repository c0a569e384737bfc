/* Links calls. A virtual call site starts out monomorphic, and turns polymorphic permanently when
 * it meets a second receiver class. A site in the fast form may skip the callee's frame. */
#include "link.h"
#include "method_cache.h"
#include "replace.h"
#include "slow_paths.h"
#include "vitro/base/world.h"
#include "vitro/classfile/opcodes.h"
#include "vitro/corelib/method_handles.h"
#include "vitro/exec/action.h"
#include "vitro/runtime/loader.h"
#include "vitro/runtime/resolve.h"
#include "vitro/runtime/throw.h"

static Object *receiver_of(const Frame *frame) {
    return frame_slot(frame, frame->position->left)->as_object;
}

/* In the fast form the whole of a getter's work is its first instruction, which reads the field. */
static const Instruction *field_read_of(const Executable *getter) {
    return getter->forms[FORM_FAST]->instructions;
}

/* Chooses the operation that replaces a call of an intrinsic, an empty method or a getter.
 * `receiver_key` is the short address of the only class that the site accepts, or 0 for any. */
static Operation replacing_operation(Instruction *call, const Method *callee, uint32_t receiver_key,
                                     Operation plain) {
    const Executable *executable = callee->callable.executable;
    if (executable->intrinsic) {
        return method_is_static(callee) ? OP_CALL_STATIC_INTRINSIC : OP_CALL_INTRINSIC;
    }
    if (method_is_empty(callee)) return receiver_key ? plain : OP_CALL_EMPTY;
    call->getter.field_offset = (uint32_t)field_read_of(executable)->right;
    call->getter.class_mask = receiver_key ? UINT32_MAX : 0;
    return OP_CALL_GETTER_BYTE + read_variant(callee->info->result);
}

/* A getter's own first run resolves its field, in either form. Only then can it be replaced. */
static bool is_unresolved_getter(const Method *method) {
    const Executable *executable = method->callable.executable;
    return !executable->is_wanted && method_is_getter(method) &&
           field_read_of(executable)->operation == OP_UNLINKED;
}

static Resumption link_to(Thread *thread, Method *callee, Operation plain, uint32_t receiver_key) {
    Instruction *call = instruction_to_link(thread);
    Executable *executable = executable_of(callee);
    call->method = callee;
    call->right = (int32_t)receiver_key;
    if (plain == OP_CALL_STATIC && callee->owner->state != CLASS_INITIALIZED) {
        return run_as(thread, plain, false);
    }
    if (!executable->is_replaceable || translation_of(thread->frame)->form != FORM_FAST ||
        (actions_are_watched && !executable->intrinsic && !method_is_empty(callee))) {
        return run_as(thread, plain, true);
    }
    plan_for_one_call(callee);
    if (callee->callable.entry == &unplanned_entry || is_unresolved_getter(callee))
        return run_as(thread, plain, false);
    watch_replaceable_site(thread, executable);
    bool can_replace = executable->intrinsic_row ? callee->callable.entry == &intrinsic_entry
                                                 : !executable->is_wanted;
    return run_as(
        thread, can_replace ? replacing_operation(call, callee, receiver_key, plain) : plain, true);
}

static void throw_out_of_bound(Thread *thread, const Frame *frame, Class *receiver, Class *bound) {
    if (frame->method->info->code[frame->position->bytecode_index] == OPCODE_INVOKESPECIAL) {
        throw_new(thread, "java/lang/IllegalAccessError",
                  "Receiver class %s must be the current class or a subtype of interface %s",
                  class_external_name(receiver), class_external_name(bound));
    } else {
        throw_new(thread, "java/lang/IncompatibleClassChangeError",
                  "Class %s does not implement the requested interface %s",
                  class_external_name(receiver), class_external_name(bound));
    }
}

static Method *select_target(Thread *thread, const CallTarget *target, Class *receiver) {
    if (target->receiver_bound && !method_cache_is_subtype(receiver, target->receiver_bound)) {
        throw_out_of_bound(thread, thread->frame, receiver, target->receiver_bound);
        return NULL;
    }
    if (target->kind != CALL_VIRTUAL) return target->method;
    return method_select(thread, receiver, target->method);
}

/* Chooses the subject of the site's keys in the method cache. Sites that call the same method share
 * entries. A site that checks more about the receiver than its method implies gets entries of its
 * own. */
static uint32_t subject_of(const CallTarget *target, const Instruction *call) {
    bool is_ordinary = target->kind == CALL_VIRTUAL &&
                       (!target->receiver_bound || target->receiver_bound == target->method->owner);
    return is_ordinary ? short_address(target->method) : short_address(call);
}

static Resumption link_selecting(Thread *thread, const CallTarget *target) {
    Frame *frame = thread->frame;
    if (!receiver_of(frame)) return slow_null_pointer(thread, frame);
    Class *receiver = receiver_of(frame)->class;
    uint32_t subject = subject_of(target, frame->position);
    uint64_t key = cache_key(receiver, subject);
    Method *selected = method_cache_find(key);
    if (!selected) selected = select_target(thread, target, receiver);
    if (!selected) return THROWN;
    executable_of(selected);
    if (frame->position->operation == OP_UNLINKED) {
        return link_to(thread, selected, OP_CALL_MONOMORPHIC, short_address(receiver));
    }
    method_cache_put(key, selected);
    instruction_to_link(thread)->right = (int32_t)subject;
    return run_as(thread, OP_CALL_POLYMORPHIC, true);
}

static int32_t slot_after(const Instruction *call, int argument_slots) {
    return call->left + argument_slots * (int32_t)sizeof(Slot);
}

static Resumption link_adapter(Thread *thread, const CallTarget *target) {
    Instruction *call = instruction_to_link(thread);
    bool is_dynamic =
        thread->frame->method->info->code[call->bytecode_index] == OPCODE_INVOKEDYNAMIC;
    if (!target->appendix) {
        call->method = target->method;
        return run_as(thread, is_dynamic ? OP_CALL_STATIC : OP_CALL_DIRECT, true);
    }
    Adapter *adapter = world_allocate(sizeof *adapter);
    *adapter = (Adapter){target->method, target->appendix};
    call->adapter = adapter;
    call->right = slot_after(call, target->method->info->argument_slots - 1);
    return run_as(thread, is_dynamic ? OP_CALL_DYNAMIC : OP_CALL_ADAPTER, true);
}

static Resumption link_member_call(Thread *thread, Operation operation) {
    Instruction *call = instruction_to_link(thread);
    const MethodInfo *info = thread->frame->method->info;
    int index = bytecode_decode(info, call->bytecode_index).operand;
    int slots = descriptor_argument_slots(constant_member(info->file, index).descriptor->text);
    call->right = slot_after(call, slots - 1);
    return run_as(thread, operation, true);
}

Resumption slow_link_call(Thread *thread, Frame *frame) {
    CallTarget target;
    if (!resolve_call(thread, frame->method, frame->position->bytecode_index, &target)) {
        return THROWN;
    }
    switch (target.kind) {
    case CALL_STATIC:
        if (!class_initialize(thread, target.method->owner)) return THROWN;
        return link_to(thread, target.method, OP_CALL_STATIC, 0);
    case CALL_DIRECT:
        if (target.receiver_bound) return link_selecting(thread, &target);
        return link_to(thread, target.method, OP_CALL_DIRECT, 0);
    case CALL_VIRTUAL: return link_selecting(thread, &target);
    case CALL_ADAPTER: return link_adapter(thread, &target);
    case CALL_INVOKE_BASIC: return run_as(thread, OP_CALL_HANDLE, true);
    case CALL_LINK_TO_STATIC: return link_member_call(thread, OP_CALL_MEMBER_STATIC);
    case CALL_LINK_TO_SPECIAL: return link_member_call(thread, OP_CALL_MEMBER_DIRECT);
    default: return link_member_call(thread, OP_CALL_MEMBER_VIRTUAL);
    }
}

Resumption slow_select(Thread *thread, Frame *frame) {
    uint32_t subject = (uint32_t)frame->position->right;
    if (!method_cache_find(cache_key(receiver_of(frame)->class, subject))) {
        return slow_link_call(thread, frame);
    }
    return resume_again(thread);
}

Resumption slow_select_member(Thread *thread, Frame *frame) {
    Class *receiver = receiver_of(frame)->class;
    Method *resolved = member_name_method(frame_slot(frame, frame->position->right)->as_object);
    uint64_t key = cache_key(receiver, short_address(resolved));
    if (method_cache_find(key)) return resume_again(thread);
    if (!method_cache_is_subtype(receiver, resolved->owner)) {
        throw_out_of_bound(thread, frame, receiver, resolved->owner);
        return THROWN;
    }
    Method *selected = method_select(thread, receiver, resolved);
    if (!selected) return THROWN;
    method_cache_put(key, selected);
    return resume_again(thread);
}
