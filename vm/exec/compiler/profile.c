#include "units.h"

#include "../fusion.h"
#include "../method_cache.h"
#include "vitro/base/world.h"
#include "vitro/corelib/method_handles.h"

enum {
    LONGEST_METHOD = 4000, /* in instructions */
    WATCHED_PASSES = 200,
    /* A branch that has gone only one way is watched for longer, since the other is left out. */
    ONE_SIDED_PASSES = 2000,
    /* A callee is watched from this call on, since it may be inlined. */
    PASSES_FOR_CALLEE = 8,
};

static Translation *fast_form(const Method *method) {
    return method->callable.executable ? method->callable.executable->forms[FORM_FAST] : NULL;
}

const Instruction *branch_target(const Instruction *branch, uint32_t index) {
    if (!is_switch(branch->operation)) {
        bool is_branch = branch->operation >= OP_JUMP && branch->operation <= OP_IF_NOT_NULL_BACK;
        return is_branch && index == 0 ? branch->target : NULL;
    }
    const SwitchTable *table = branch->table;
    if (index == table->count) return table->otherwise;
    return index < table->count ? table->rows[index].target : NULL;
}

/* ---- Entry points ---- */

static void extend_entry(Method *method, Profile *profile, uint32_t first, uint32_t last) {
    Site *site = &profile->sites[first];
    if (!site->entry) site->entry = world_allocate(sizeof(EntryPoint));
    site->entry->method = method;
    site->entry->profile = profile;
    site->entry->first = first;
    if (site->entry->last < last) site->entry->last = last;
}

static void find_entries(Method *method, Profile *profile, const Translation *translation) {
    extend_entry(method, profile, 0, translation->count - 1);
    for (uint32_t i = 0; i < translation->count; i++) {
        const Instruction *branch = &translation->instructions[i];
        const Instruction *target;
        for (uint32_t row = 0; (target = branch_target(branch, row)); row++) {
            uint32_t head = (uint32_t)(target - translation->instructions);
            if (head > i) continue;
            extend_entry(method, profile, head, i);
            profile->sites[head].entry->is_loop_head = true;
        }
    }
}

static bool can_be_compiled(const Translation *translation) {
    for (uint32_t i = 0; i < translation->count; i++) {
        if (translation->instructions[i].operation == OP_ENTER_SUBROUTINE) return false;
    }
    return translation->count <= LONGEST_METHOD;
}

void entry_set_marked(const EntryPoint *entry, bool is_marked) {
    Translation *translation = entry->profile->translation;
    Instruction *instruction = &translation->instructions[entry->first];
    if (!!(instruction->marks & MARK_ENTRY_POINT) == is_marked) return;
    instruction->marks ^= MARK_ENTRY_POINT;
    /* A fused handler may reach a loop's head from any jump, but a method's start only from a call.
     */
    if (entry->first == 0 && !entry->is_loop_head && translation->is_fused) {
        fuse_around(translation, instruction);
    } else {
        fuse_anew(translation);
    }
}

static void mark_entries(Profile *profile, const Translation *translation) {
    for (uint32_t i = 0; i < translation->count; i++) {
        if (!profile->sites[i].entry) continue;
        list_add(&profile->entries, profile->sites[i].entry);
        entry_count_anew(profile->sites[i].entry);
    }
}

Profile *profile_of(Method *method) {
    Translation *translation = fast_form(method);
    if (!translation || method->is_obsolete) return NULL;
    Executable *executable = method->callable.executable;
    if (!executable->profile) {
        bool is_refused = !can_be_compiled(translation);
        size_t site_count = is_refused ? 0 : translation->count;
        Profile *profile = world_allocate(sizeof(Profile) + site_count * sizeof(Site));
        profile->is_refused = is_refused;
        profile->instructions = translation->instructions;
        profile->translation = translation;
        executable->profile = profile;
        if (is_refused) return NULL;
        find_entries(method, profile, translation);
        mark_entries(profile, translation);
    }
    return executable->profile->is_refused ? NULL : executable->profile;
}

/* ---- Sites ---- */

static bool is_call(const Method *method, const Instruction *instruction) {
    if (instruction->operation != OP_UNLINKED) return is_linked_call(instruction->operation);
    int opcode = method->info->code[instruction->bytecode_index];
    return opcode >= OPCODE_INVOKEVIRTUAL && opcode <= OPCODE_INVOKEDYNAMIC;
}

static bool checks_class(Operation operation) {
    return (operation >= OP_CAST_UNLINKED && operation <= OP_INSTANCE_OF_TYPE) ||
           operation == OP_PUT_ELEMENT_REFERENCE;
}

static bool is_one_sided(const Site *site) {
    return site->taken == 0 || site->taken == site->count;
}

/* Whether more passes could show something that the compiler would otherwise leave out. */
static bool may_surprise(const Method *method, const Instruction *instruction, const Site *site) {
    Operation operation = instruction->operation;
    if (is_conditional_branch(operation)) return is_one_sided(site);
    return checks_class(operation) || is_call(method, instruction);
}

/* Keeps the counts from overflowing. What has been seen stays seen. */
static void halve_counts(Site *site) {
    uint16_t not_taken = (site->count - site->taken + 1) / 2;
    site->taken = (site->taken + 1) / 2;
    site->count = site->taken + not_taken;
    for (int i = 0; i < SITE_CLASSES; i++)
        site->hits[i] = (site->hits[i] + 1) / 2;
}

void profile_watch_again(Method *method) {
    Profile *profile = profile_of(method);
    if (!profile) return;
    method->callable.prepaid_passes = 0;
    Translation *translation = fast_form(method);
    for (uint32_t i = 0; i < translation->count; i++) {
        Instruction *instruction = &translation->instructions[i];
        Site *site = &profile->sites[i];
        if (!may_surprise(method, instruction, site)) continue;
        if (site->count > ONE_SIDED_PASSES) halve_counts(site);
        site->remaining =
            is_conditional_branch(instruction->operation) ? ONE_SIDED_PASSES : WATCHED_PASSES;
        instruction->marks |= MARK_PROFILED;
    }
    for (uint32_t i = 0; !profile->is_watched && i < profile->entries.count; i++) {
        const EntryPoint *entry = profile->entries.items[i];
        translation->instructions[entry->first].marks |= MARK_ENTRY_POINT;
    }
    profile->is_watched = true;
    fuse_anew(translation);
}

void profile_restart(Method *method) {
    Profile *profile = profile_of(method);
    if (profile->sites[0].entry->unit) return;
    profile->clock = 0;
    profile->is_watched = false;
    for (uint32_t i = 0; i < profile->translation->count; i++) {
        Site *site = &profile->sites[i];
        site->timed_count = site->final_clock = 0;
        if (site->entry) site->entry->passes = 0;
    }
    profile_watch_again(method);
}

void profile_watch(Method *method) {
    const Profile *profile = profile_of(method);
    if (profile && !profile->is_watched) profile_watch_again(method);
}

static bool is_taken(const Frame *frame, const Instruction *branch) {
    Slot left = *frame_slot(frame, branch->left);
    Operation operation = forward_twin(branch->operation);
    bool has_slot =
        operation <= OP_IF_AT_LEAST || operation == OP_IF_SAME || operation == OP_IF_NOT_SAME;
    Slot right = has_slot ? *frame_slot(frame, branch->right) : int_value(branch->right);
    switch (operation) {
    case OP_IF_EQUAL:
    case OP_IF_EQUAL_CONSTANT: return left.as_int == right.as_int;
    case OP_IF_UNEQUAL:
    case OP_IF_UNEQUAL_CONSTANT: return left.as_int != right.as_int;
    case OP_IF_LESS:
    case OP_IF_LESS_CONSTANT: return left.as_int < right.as_int;
    case OP_IF_AT_LEAST:
    case OP_IF_AT_LEAST_CONSTANT: return left.as_int >= right.as_int;
    case OP_IF_GREATER_CONSTANT: return left.as_int > right.as_int;
    case OP_IF_AT_MOST_CONSTANT: return left.as_int <= right.as_int;
    case OP_IF_SAME: return left.as_object == right.as_object;
    case OP_IF_NOT_SAME: return left.as_object != right.as_object;
    default: return (left.as_object == NULL) == (operation == OP_IF_NULL);
    }
}

static void note_class(Site *site, const Object *object) {
    site->has_null |= !object;
    if (!object) return;
    for (int i = 0; i < SITE_CLASSES; i++) {
        if (site->classes[i] && site->classes[i] != short_address(object->class)) continue;
        site->classes[i] = short_address(object->class);
        site->hits[i]++;
        return;
    }
    site->has_other_classes = true;
}

/* NULL if it is not known before the call. */
static Method *callee_of(const Frame *frame, const Instruction *call) {
    const Object *first = frame_slot(frame, call->left)->as_object;
    switch (call->operation) {
    case OP_CALL_STATIC:
    case OP_CALL_DIRECT:
    case OP_CALL_MONOMORPHIC: return call->method;
    case OP_CALL_DYNAMIC:
    case OP_CALL_ADAPTER: return call->adapter->method;
    case OP_CALL_HANDLE: return first ? method_handle_entry(first) : NULL;
    case OP_CALL_POLYMORPHIC:
        return first ? method_cache_find(cache_key(first->class, (uint32_t)call->right)) : NULL;
    case OP_CALL_MEMBER_STATIC:
    case OP_CALL_MEMBER_DIRECT: {
        const Object *member = frame_slot(frame, call->right)->as_object;
        return member ? member_name_method(member) : NULL;
    }
    default: return NULL;
    }
}

static void note_call(Site *site, const Frame *frame, const Instruction *call) {
    if (call->operation == OP_CALL_POLYMORPHIC) {
        note_class(site, frame_slot(frame, call->left)->as_object);
    }
    Method *callee = callee_of(frame, call);
    if (!callee) return;
    bool is_same = !site->target || site->target == short_address(callee);
    site->target = is_same ? short_address(callee) : SEVERAL_TARGETS;
    if (site->count >= PASSES_FOR_CALLEE) profile_watch(callee);
}

static void stop_watching(const Frame *frame, const Instruction *instruction, Site *site) {
    const Profile *profile = frame->method->callable.executable->profile;
    if (!site->final_clock && profile_is_timing(profile)) site->final_clock = profile->clock + 1;
    ((Instruction *)instruction)->marks &= ~MARK_PROFILED;
    fuse_around(fast_form(frame->method), instruction);
}

void profile_note_pass(Frame *frame, const Instruction *instruction) {
    Site *site = site_at(frame, instruction);
    Operation operation = instruction->operation;
    bool is_done = --site->remaining == 0;
    site->count++;
    site->timed_count +=
        !site->final_clock && profile_is_timing(frame->method->callable.executable->profile);
    if (is_conditional_branch(operation)) {
        site->taken += is_taken(frame, instruction);
        is_done |= site->count >= WATCHED_PASSES && !is_one_sided(site);
    } else if (checks_class(operation)) {
        note_class(site, frame_slot(frame, instruction->left)->as_object);
    } else {
        note_call(site, frame, instruction);
    }
    if (is_done) stop_watching(frame, instruction, site);
}

double site_frequency(const Profile *profile, const Site *site) {
    return (double)site->timed_count / (site->final_clock ?: profile->clock + 1);
}
