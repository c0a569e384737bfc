/* Finds what a call will reach, and guards that. Then it is inlined, replaced or made. */
#include "builder.h"

#include "../../method_cache.h"
#include "vitro/corelib/fields.h"
#include "vitro/corelib/method_handles.h"

static const Instruction *current_call(void) {
    return builder.scope->instruction;
}

static const Site *current_site(void) {
    return site_of(builder.scope->shape, current_call());
}

static int first_argument(void) {
    return slot_of(current_call()->left);
}

const Value *argument(int slot) {
    return value_in(first_argument() + slot);
}

static const char *descriptor_of_call(void) {
    const MethodInfo *info = builder.scope->method->info;
    int index = bytecode_decode(info, current_call()->bytecode_index).operand;
    return constant_member(info->file, index).descriptor->text;
}

Type result_type_of_call(void) {
    return type_of_descriptor(descriptor_result(descriptor_of_call()));
}

/* The slot after the last that the call passes. That may be an appendix, or a MemberName that the
 * callee does not want but the interpreter needs if the call is declined. */
static int end_of_arguments(void) {
    const Instruction *call = current_call();
    if (call->operation == OP_CALL_DYNAMIC || call->operation == OP_CALL_ADAPTER) {
        return slot_of(call->right) + 1;
    }
    int opcode = builder.scope->method->info->code[call->bytecode_index];
    bool has_receiver = opcode != OPCODE_INVOKESTATIC && opcode != OPCODE_INVOKEDYNAMIC;
    return first_argument() + descriptor_argument_slots(descriptor_of_call()) + has_receiver;
}

void finish_call(const Value *result) {
    forget_slots(first_argument());
    if (result && result_type_of_call() != TYPE_VOID) produce(result);
}

/* ---- Calls that are made ---- */

static const char *argument_text(int slot, int end) {
    const Value *value = slot < end ? builder.path->slots[slot] : NULL;
    if (!value) return "undef";
    Buffer text = {.outside = true};
    append_operand(&text, as_type(value, IR_LONG), IR_LONG);
    char *copy = memcpy(builder_allocate(text.length + 1), text.data, text.length);
    buffer_clear(&text);
    return copy;
}

static bool is_rare(void) {
    const double rare = 0.01;
    return frequency_of_call() < rare;
}

/* A NULL `code` stands for the unit's own. */
static void call_code(const Value *code, const Value *method) {
    int first = first_argument();
    int end = end_of_arguments();
    spend_tick();
    store_arguments(first + REGISTER_SLOTS, end);
    const char *format = "call {i64, i64} $p(ptr $p, $v, $v, i64 $s, i64 $s, i64 $s)$s";
    if (!code) format = "call {i64, i64} $s(ptr $p, $v, $v, i64 $s, i64 $s, i64 $s)$s";
    int outcome =
        compute(IR_LONG, format, code ?: (const void *)"@unit", method, stack_place(first).address,
                current_ticks(), argument_text(first, end), argument_text(first + 1, end),
                argument_text(first + 2, end), is_rare() ? " cold" : "")
            ->name;
    Type type = result_type_of_call();
    const Value *bits = compute(IR_LONG, "extractvalue {i64, i64} %v$n, 0", outcome);
    const Value *result = type == TYPE_VOID ? NULL : as_type(bits, ir_type_of(type));
    forget_slots(first);
    check_after_call(result, compute(IR_LONG, "extractvalue {i64, i64} %v$n, 1", outcome));
    finish_call(result);
    builder.has_calls = true;
}

static void call_unknown(const Value *method) {
    call_code(load_pointer(method, offsetof(Method, callable.code)), method);
}

void call_without_inlining(Method *callee) {
    const EntryPoint *own = builder.unit->entry;
    if (callee == own->method && own->first == 0 && !callee->callable.executable->intrinsic) {
        call_code(NULL, address_constant(callee));
    } else {
        call_unknown(address_constant(callee));
    }
}

static bool has_usable_intrinsic(Method *callee) {
    const Executable *executable = callee->callable.executable;
    return executable && executable->intrinsic && method_may_be_included(callee);
}

/* One that has a row in the table of intrinsics never ends a slice for taking too long. */
static void call_native(Method *callee) {
    const Executable *executable = callee->callable.executable;
    if (executable && executable->intrinsic_row && !executable->intrinsic &&
        method_may_be_included(callee) && build_class_query(callee)) {
        depend_on(callee);
    } else {
        leave_at(current_call(), EXIT_FOR_VM);
    }
}

static void call_known(Method *callee, double share) {
    if (has_usable_intrinsic(callee)) {
        depend_on(callee);
        build_intrinsic_call(callee);
    } else if (!callee->info->code) {
        call_native(callee);
    } else if (is_worth_inlining(callee, share)) {
        inline_call(callee, share);
    } else {
        call_without_inlining(callee);
    }
}

/* ---- Selecting by the receiver ---- */

static bool gains_from_knowing(Method *callee, double share) {
    return callee && (has_usable_intrinsic(callee) || is_worth_inlining(callee, share));
}

/* The one method that the site has been seen to reach. */
static Method *only_target(void) {
    enum { CONVINCING_PASSES = 20 };
    const Site *site = current_site();
    if (!site || site->count < CONVINCING_PASSES || site->target <= SEVERAL_TARGETS) return NULL;
    return builder.is_cautious ? NULL : from_short_address(site->target, site);
}

static void require_method(const Value *method, const Method *expected) {
    require(compute(IR_CONDITION, "icmp eq i32 $i, $n", method, short_address(expected)));
}

/* For a method that many classes inherit. This is method_cache_row. */
static void require_selection(const Value *receiver, uint32_t subject, const Method *expected) {
    const Value *class = as_type(as_type(load_class(receiver), IR_INT), IR_LONG);
    const Value *key = compute(IR_LONG, "or $v, $N", class, (int64_t)((uint64_t)subject << 32));
    const Value *hash = compute(IR_LONG, "mul $v, $N", key, (int64_t)HASH_MULTIPLIER);
    const Value *index = compute(IR_LONG, "lshr $v, $n", hash, 64 - METHOD_CACHE_BITS);
    const Value *row =
        compute(IR_POINTER, "getelementptr {i64, ptr}, ptr $a, $v", method_cache->recent, index);
    require(compute(IR_CONDITION, "icmp eq $v, $l", load((Place){row, ALIAS_VM}, TYPE_LONG), key));
    require_method(load_pointer(row, offsetof(CacheEntry, selected)), expected);
}

static void call_by_cache(uint32_t subject) {
    call_code(address_constant((void *)call_from_cache), constant(IR_POINTER, subject));
}

typedef struct Case {
    Class *class;
    Method *callee;
    double share;
} Case;

/* The classes that are worth a test each, the most frequent first. Says whether they are all. */
static bool choose_cases(uint32_t subject, Case *cases, int *count) {
    const double worthy_share = 0.2;
    const Site *site = current_site();
    bool are_all = site && site->hits[0] && !site->has_other_classes;
    for (int i = 0; site && i < SITE_CLASSES && site->classes[i]; i++) {
        Class *class = from_short_address(site->classes[i], site);
        Case seen = {class, method_cache_find(cache_key(class, subject)),
                     (double)site->hits[i] / site->count};
        bool is_worthy = site->has_other_classes ? seen.share >= worthy_share &&
                                                       gains_from_knowing(seen.callee, seen.share)
                                                 : seen.callee != NULL;
        are_all &= is_worthy;
        if (!is_worthy) continue;
        int place = (*count)++;
        for (; place > 0 && cases[place - 1].share < seen.share; place--)
            cases[place] = cases[place - 1];
        cases[place] = seen;
    }
    return are_all && !builder.is_cautious;
}

static void call_by_cases(const Value *receiver, uint32_t subject) {
    Case cases[SITE_CLASSES];
    int count = 0;
    bool are_all = choose_cases(subject, cases, &count);
    List paths = {0};
    double rest = 1;
    for (int i = 0; i < count; i++) {
        bool is_last = are_all && i == count - 1;
        Path *others = NULL;
        if (is_last) {
            require_exact_class(receiver, cases[i].class);
        } else {
            const Value *differs = negation_of(has_class(receiver, cases[i].class));
            others = branch_off(differs, cases[i].share < rest ? 1 - cases[i].share / rest : 0);
            learn(receiver, FACT_EXACT_CLASS, cases[i].class);
        }
        rest -= cases[i].share;
        call_known(cases[i].callee, cases[i].share);
        add_path(&paths, suspend_path());
        if (others) resume_path(others);
    }
    if (builder.path) call_by_cache(subject);
    add_path(&paths, suspend_path());
    join_paths(&paths, NULL);
    list_clear(&paths);
}

static void call_virtually(const Value *receiver, uint32_t subject) {
    require_not_null(receiver);
    Class *class = known_class(receiver);
    if (!class && receiver->guess && !builder.is_cautious) class = receiver->guess->class;
    Method *callee = class ? method_cache_find(cache_key(class, subject)) : NULL;
    if (callee) {
        require_exact_class(receiver, class);
        call_known(callee, 1);
    } else if (known_class(receiver)) {
        call_by_cache(subject);
    } else if (gains_from_knowing(only_target(), 1) && current_site()->classes[1]) {
        require_selection(receiver, subject, only_target());
        call_known(only_target(), 1);
    } else {
        call_by_cases(receiver, subject);
    }
}

/* ---- Method handles ---- */

static const Value *method_of_member(const Value *member) {
    return load_pointer(member, sizeof(Object));
}

static bool may_guess(const Value *member) {
    return member->guess && !builder.is_cautious &&
           member->guess->class->name == SYMBOL(MEMBER_NAME) && member_name_method(member->guess);
}

static void call_member(const Value *member) {
    const Value *method = method_of_member(member);
    Method *expected = may_guess(member) ? member_name_method(member->guess) : only_target();
    if (!expected) {
        call_unknown(method);
        return;
    }
    if (!member->is_certain || !may_guess(member)) require_method(method, expected);
    call_known(expected, 1);
}

static void call_handle(const Value *handle) {
    const Value *form = load_field(handle, FIELD_OFFSET(METHOD_HANDLE, "form"), TYPE_OBJECT);
    size_t offset = FIELD_OFFSET("java/lang/invoke/LambdaForm", "vmentry");
    call_member(load_field(form, offset, TYPE_OBJECT));
}

static void call_member_virtually(const Value *receiver, const Value *member) {
    const Value *resolved = method_of_member(member);
    if (may_guess(member)) {
        require_method(resolved, member_name_method(member->guess));
        call_virtually(receiver, short_address(member_name_method(member->guess)));
    } else {
        require_not_null(receiver);
        call_code(address_constant((void *)call_from_cache), resolved);
    }
}

/* ---- The instructions ---- */

static void require_receiver(const Instruction *call, bool has_class_key) {
    const Value *receiver = value_at(call->left);
    require_not_null(receiver);
    if (has_class_key)
        require_exact_class(receiver, from_short_address((uint32_t)call->right, call));
}

static void call_getter(const Instruction *call) {
    require_receiver(call, call->getter.class_mask != 0);
    spend_tick();
    finish_call(load_field(value_at(call->left), call->getter.field_offset, result_type_of_call()));
}

static void call_adapter(const Instruction *call) {
    if (call->operation == OP_CALL_ADAPTER) require_receiver(call, false);
    builder.path->slots[slot_of(call->right)] = load_handle(call->adapter->appendix);
    call_known(call->adapter->method, 1);
}

static void call_through_member(const Instruction *call) {
    const Value *member = value_at(call->right);
    require_not_null(member);
    if (call->operation == OP_CALL_MEMBER_VIRTUAL) {
        call_member_virtually(value_at(call->left), member);
        return;
    }
    if (call->operation == OP_CALL_MEMBER_DIRECT) require_receiver(call, false);
    call_member(member);
}

/* If a replaced method comes to be wanted, its sites are unlinked, which discards this unit. */
bool build_call(const Instruction *call) {
    Operation operation = call->operation;
    if (!is_linked_call(operation)) return false;
    reserve_tick();
    switch (operation) {
    case OP_CALL_POLYMORPHIC: call_virtually(value_at(call->left), (uint32_t)call->right); break;
    case OP_CALL_DYNAMIC:
    case OP_CALL_ADAPTER: call_adapter(call); break;
    case OP_CALL_HANDLE:
        require_receiver(call, false);
        call_handle(value_at(call->left));
        break;
    case OP_CALL_MEMBER_STATIC ... OP_CALL_MEMBER_VIRTUAL: call_through_member(call); break;
    case OP_CALL_GETTER_BYTE ... OP_CALL_GETTER_LONG: call_getter(call); break;
    case OP_CALL_EMPTY:
        require_receiver(call, false);
        require_no_finalizer(value_at(call->left));
        spend_tick();
        finish_call(NULL);
        break;
    default:
        if (!method_is_static(call->method)) require_receiver(call, call->right != 0);
        call_known(call->method, 1);
    }
    return true;
}
