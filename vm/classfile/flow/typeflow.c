/* Answers questions about frames. Only the answers are kept for good: an analysis is as large as
 * the method's junctions times its slots, so just the latest few are. */
#include "vitro/classfile/typeflow.h"

#include "vitro/base/world.h"
#include "vitro/classfile/flow.h"

#include <string.h>

enum { RECENT_FLOWS = 8 };

typedef struct Answer {
    int depth;
    int address_slot; /* of a return address that would make it more exact, or -1 */
    uint8_t kinds[];
} Answer;

/* The slots of a running frame, numbered as a State's are. */
typedef struct FrameSlots {
    const Slot *locals;
    const Slot *operands;
} FrameSlots;

static Flow recent[RECENT_FLOWS];

void flow_forget_recent(void) {
    for (size_t i = 0; i < RECENT_FLOWS; i++) {
        flow_end(&recent[i]);
        recent[i].method = NULL;
    }
}

Flow *flow_analysed(const MethodInfo *method, bool keeps_names) {
    static size_t oldest;
    for (size_t i = 0; i < RECENT_FLOWS; i++) {
        if (recent[i].method == method && recent[i].keeps_names == keeps_names) return &recent[i];
    }
    Flow *flow = &recent[oldest++ % RECENT_FLOWS];
    flow_end(flow);
    *flow = (Flow){.method = method, .keeps_names = keeps_names, .blocks.outside = true};
    flow_begin(flow);
    (keeps_names ? flow_infer_with_frames : flow_infer)(flow);
    if (flow->fault) {
        fatal("the code of %s.%s%s was not verified, and is broken at %d", method->file->name->text,
              method->name->text, method->descriptor->text, flow->fault_at);
    }
    return flow;
}

SlotKind flow_slot_kind(const Flow *flow, int slot) {
    const State *state = flow->state;
    ValueType type = state->slots[slot];
    if (value_is_wide(type)) {
        bool is_last =
            slot + 1 == flow->method->max_locals || slot + 1 == flow_slot_count(flow, state);
        if (is_last || state->slots[slot + 1] != value_half_of(type)) return KIND_NONE;
    }
    switch (value_tag(type)) {
    case VALUE_INT: return KIND_INT;
    case VALUE_FLOAT: return KIND_FLOAT;
    case VALUE_LONG: return KIND_LONG;
    case VALUE_DOUBLE: return KIND_DOUBLE;
    case VALUE_RETURN_ADDRESS: return KIND_RETURN_ADDRESS;
    default: return value_is_reference(type) ? KIND_REFERENCE : KIND_NONE;
    }
}

static int return_address_in(const MethodInfo *method, FrameSlots frame, int slot) {
    bool is_local = slot < method->max_locals;
    return (uint16_t)(is_local ? frame.locals[slot] : frame.operands[slot - method->max_locals])
        .as_int;
}

/* With the first `callers` return addresses of the frame taken into account. */
static Answer *work_out(const MethodInfo *method, int bytecode_index, FrameSlots frame,
                        int callers) {
    Flow *flow = flow_analysed(method, false);
    if (!flow_seek(flow, bytecode_index)) {
        Answer *unreached = store_allocate(sizeof(Answer) + method->max_locals);
        unreached->depth = unreached->address_slot = -1;
        return unreached;
    }
    for (int i = 0; i < callers; i++) {
        int slot = subroutine_address_slot(flow);
        subroutine_assume_caller(flow, slot, return_address_in(method, frame, slot));
    }
    int count = flow_slot_count(flow, flow->state);
    Answer *answer = store_allocate(sizeof(Answer) + count);
    answer->depth = flow->state->depth;
    answer->address_slot = callers < MAXIMUM_SUBROUTINE_DEPTH ? subroutine_address_slot(flow) : -1;
    for (int slot = 0; slot < count; slot++)
        answer->kinds[slot] = flow_slot_kind(flow, slot);
    return answer;
}

TypeFlow *flow_results(const MethodInfo *method) {
    if (!method->flow) {
        ((MethodInfo *)method)->flow = store_allocate(sizeof(TypeFlow));
        method->flow->answers.outside = true;
    }
    return method->flow;
}

FrameKinds typeflow_at(const MethodInfo *method, int bytecode_index, const Slot *locals,
                       const Slot *operands) {
    Table *answers = &flow_results(method)->answers;
    FrameSlots frame = {locals, operands};
    uint64_t key = bytecode_index;
    for (int callers = 0;; callers++) {
        Answer *answer = table_get(answers, key);
        if (!answer) {
            answer = work_out(method, bytecode_index, frame, callers);
            table_put(answers, key, answer);
        }
        if (answer->address_slot < 0 || !locals) {
            return (FrameKinds){answer->depth, answer->kinds, answer->kinds + method->max_locals};
        }
        key = (uint64_t)(uintptr_t)answer << 16 |
              return_address_in(method, frame, answer->address_slot);
    }
}
