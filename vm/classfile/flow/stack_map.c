/* Expands a StackMapTable (JVMS 4.7.4) into a State for each of its frames. */
#include "vitro/base/release.h"
#include "vitro/classfile/flow.h"

#include "../file/reader.h"

enum FrameType {
    SAME = 0,
    ONE_OPERAND = 64,
    RESERVED = 128,
    ONE_OPERAND_EXTENDED = 247,
    SAME_EXTENDED = 251, /* below it locals are chopped, above it appended */
    FULL = 255,
};

enum Item {
    ITEM_TOP,
    ITEM_INTEGER,
    ITEM_FLOAT,
    ITEM_DOUBLE,
    ITEM_LONG,
    ITEM_NULL,
    ITEM_UNINITIALIZED_THIS,
    ITEM_OBJECT,
    ITEM_UNINITIALIZED,
};

typedef struct FrameReader {
    Flow *flow;
    ByteReader in;
    State *frame;    /* the one being read, which starts as the one before it */
    int local_count; /* the slots that the table speaks of; the others are VALUE_TOP */
} FrameReader;

static void refuse(FrameReader *reader, Fault fault) {
    flow_fail(reader->flow, reader->in.is_truncated ? FAULT_MAP_CUT_SHORT : fault, 0);
}

static ValueType take_object(FrameReader *reader) {
    const Flow *flow = reader->flow;
    int index = bytes_take_u16(&reader->in);
    if (constant_tag(flow->method->file, index) == CONSTANT_CLASS)
        return flow_class_type(flow, index);
    refuse(reader, FAULT_MAP_CLASS);
    return VALUE_TOP;
}

static ValueType take_uninitialized(FrameReader *reader) {
    int at = bytes_take_u16(&reader->in);
    const uint8_t *code = reader->flow->method->code;
    if (!flow_starts_at(reader->flow, at) || code[at] != OPCODE_NEW) {
        refuse(reader, FAULT_MAP_UNINITIALIZED);
    }
    return value_placed(VALUE_UNINITIALIZED, at);
}

static ValueType take_type(FrameReader *reader) {
    switch (bytes_take_u8(&reader->in)) {
    case ITEM_TOP: return VALUE_TOP;
    case ITEM_INTEGER: return VALUE_INT;
    case ITEM_FLOAT: return VALUE_FLOAT;
    case ITEM_DOUBLE: return VALUE_DOUBLE;
    case ITEM_LONG: return VALUE_LONG;
    case ITEM_NULL: return VALUE_NULL;
    case ITEM_UNINITIALIZED_THIS:
        reader->frame->this_is_uninitialized = true;
        return VALUE_UNINITIALIZED_THIS;
    case ITEM_OBJECT: return take_object(reader);
    case ITEM_UNINITIALIZED: return take_uninitialized(reader);
    default: refuse(reader, FAULT_MAP_TYPE); return VALUE_TOP;
    }
}

/* Appends `count` types to the `used` slots, and gives how many are used then. */
static int take_types(FrameReader *reader, int count, ValueType *slots, int used, int capacity) {
    for (int i = 0; i < count && !reader->in.is_truncated; i++) {
        ValueType type = take_type(reader);
        if (used < capacity) slots[used] = type;
        used++;
        if (!value_is_wide(type)) continue;
        if (used < capacity) slots[used] = value_half_of(type);
        used++;
    }
    if (used <= capacity) return used;
    refuse(reader, FAULT_MAP_SLOTS);
    return capacity;
}

static void take_locals(FrameReader *reader, int count) {
    reader->local_count = take_types(reader, count, reader->frame->slots, reader->local_count,
                                     reader->flow->method->max_locals);
}

static void take_operands(FrameReader *reader, int count) {
    const Flow *flow = reader->flow;
    reader->frame->depth =
        take_types(reader, count, flow_operands(flow, reader->frame), 0, flow->method->max_stack);
}

static void keep_locals(FrameReader *reader, int count) {
    State *frame = reader->frame;
    while (reader->local_count > count)
        frame->slots[--reader->local_count] = VALUE_TOP;
    frame->this_is_uninitialized = false;
    for (int slot = 0; slot < count; slot++) {
        if (frame->slots[slot] == VALUE_UNINITIALIZED_THIS) frame->this_is_uninitialized = true;
    }
}

static void chop_locals(FrameReader *reader, int count) {
    int kept = reader->local_count;
    for (; count > 0 && kept > 0; count--)
        kept -= value_is_half(reader->frame->slots[kept - 1]) ? 2 : 1;
    if (count > 0) refuse(reader, FAULT_MAP_SLOTS);
    keep_locals(reader, kept);
}

/* Gives the frame's distance from the one before it. */
static int take_frame(FrameReader *reader) {
    int type = bytes_take_u8(&reader->in);
    reader->frame->depth = 0;
    if (type < ONE_OPERAND) return type - SAME;
    if (type < RESERVED) {
        take_operands(reader, 1);
        return type - ONE_OPERAND;
    }
    int distance = bytes_take_u16(&reader->in);
    if (type < ONE_OPERAND_EXTENDED) {
        refuse(reader, FAULT_MAP_RESERVED);
    } else if (type == ONE_OPERAND_EXTENDED) {
        take_operands(reader, 1);
    } else if (type < SAME_EXTENDED) {
        chop_locals(reader, SAME_EXTENDED - type);
    } else if (type < FULL) {
        take_locals(reader, type - SAME_EXTENDED);
    } else {
        keep_locals(reader, 0);
        take_locals(reader, bytes_take_u16(&reader->in));
        take_operands(reader, bytes_take_u16(&reader->in));
    }
    return distance;
}

void flow_read_frames(Flow *flow) {
    const MethodInfo *method = flow->method;
    Bytes table = attribute_find(method->file, method->code_attributes, "StackMapTable");
    if (table.length == 0) return;
    flow->frames = flow_allocate(flow, method->code_length * sizeof(State *));
    FrameReader reader = {flow, bytes_reader(table), flow->scratch, method->argument_slots};
    flow_copy_state(flow, reader.frame, flow->state);
    int count = bytes_take_u16(&reader.in);
    int at = -1;
    flow->at = 0;
    for (int i = 0; i < count && !flow->fault; i++) {
        at += take_frame(&reader) + 1;
        if (reader.in.is_truncated) break;
        if (!flow_starts_at(flow, at)) flow_fail(flow, FAULT_FRAME_OFFSET, at);
        if (flow->fault) return;
        flow->frames[at] = flow_new_state(flow);
        flow_copy_state(flow, flow->frames[at], reader.frame);
    }
    /* JDK 25 does not look beyond the count of an empty table. */
    bool has_surplus = reader.in.at != reader.in.end && (count > 0 || jdk_is(UNTIL_21));
    if (reader.in.is_truncated || has_surplus) {
        refuse(&reader, FAULT_MAP_LENGTH);
    }
}

static void narrow_to_frame(const Flow *flow, State *state, const State *frame) {
    if (state->depth != frame->depth) return;
    for (int slot = 0; slot < flow_slot_count(flow, state); slot++) {
        ValueType declared = frame->slots[slot];
        bool is_out_of_scope = declared == VALUE_TOP && slot < flow->method->max_locals;
        bool is_named = value_name(declared) && value_is_reference(state->slots[slot]);
        if (is_out_of_scope || is_named) state->slots[slot] = declared;
    }
}

void flow_infer_with_frames(Flow *flow) {
    flow_find_instructions(flow);
    flow_read_frames(flow);
    /* A table that is broken was passed over by the verifier, and is here too. */
    bool is_usable = flow->frames && !flow->fault;
    flow->fault = FAULT_NONE;
    flow_infer(flow);
    for (uint32_t i = 0; is_usable && i < flow->junctions.count; i++) {
        Junction *junction = flow->junctions.items[i];
        const State *frame = flow->frames[junction->at];
        if (frame && junction->state) narrow_to_frame(flow, junction->state, frame);
    }
}
