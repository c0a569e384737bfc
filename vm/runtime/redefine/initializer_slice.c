#include "initializer_slice.h"

#include "vitro/base/world.h"
#include "vitro/classfile/opcodes.h"
#include "vitro/classfile/typeflow.h"

/* A set of local slots. The last bit stands for all the higher slots too. */
typedef uint64_t Locals;
enum { LAST_BIT = 63 };

typedef struct Place {
    Locals live;      /* those that may be read before they are written */
    int spans_opened; /* how many branches and handlers begin to reach across here, less that end */
    bool starts_bytecode;
} Place;

typedef struct Slicer {
    const MethodInfo *whole;
    const AddedStatics *added;
    Place *places; /* one for each index of the code, and one for its end */
    uint8_t *code;
} Slicer;

/* ---- Finding the statements ---- */

static int target_count(Bytecode bytecode) {
    if (!opcode_is_branch(bytecode.opcode)) return 0;
    return opcode_is_switch(bytecode.opcode) ? bytecode.immediate + 1 : 1;
}

static int target_of(const MethodInfo *method, int at, Bytecode bytecode, int position) {
    return position == 0 ? bytecode.operand : bytecode_switch_case(method, at, position - 1).target;
}

static Locals live_after(const Slicer *slicer, int at, Bytecode bytecode) {
    bool goes_on = opcode_falls_through(bytecode.opcode) || bytecode.opcode == OPCODE_JSR;
    Locals live = goes_on ? slicer->places[at + bytecode.length].live : 0;
    for (int i = 0; i < target_count(bytecode); i++)
        live |= slicer->places[target_of(slicer->whole, at, bytecode, i)].live;
    return live;
}

static Locals live_before(const Slicer *slicer, int at) {
    const MethodInfo *whole = slicer->whole;
    Bytecode bytecode = bytecode_decode(whole, at);
    Locals live = live_after(slicer, at, bytecode);
    int slot = bytecode.operand;
    switch (bytecode.opcode) {
    case OPCODE_ILOAD ... OPCODE_ALOAD:
    case OPCODE_IINC: live |= (Locals)1 << (slot < LAST_BIT ? slot : LAST_BIT); break;
    case OPCODE_ISTORE ... OPCODE_ASTORE:
        live &= slot < LAST_BIT ? ~((Locals)1 << slot) : live;
        break;
    default: break;
    }
    for (int i = 0; i < whole->handler_count; i++) {
        ExceptionHandler handler = whole->handlers[i];
        if (at >= handler.start && at < handler.end) live |= slicer->places[handler.target].live;
    }
    return live;
}

static void find_live_locals(Slicer *slicer) {
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (int at = (int)slicer->whole->code_length; at-- > 0;) {
            Place *place = &slicer->places[at];
            Locals live = place->starts_bytecode ? live_before(slicer, at) : 0;
            has_grown |= live != place->live;
            place->live = live;
        }
    }
}

/* No statement may start after `first` and before `end`. */
static void add_span(Slicer *slicer, int first, int end) {
    if (first + 1 >= end) return;
    slicer->places[first + 1].spans_opened++;
    slicer->places[end].spans_opened--;
}

/* A branch forward may lead to the start of the next statement. */
static void add_branch(Slicer *slicer, int from, int to) {
    add_span(slicer, to > from ? from : to, to > from ? to : from + 1);
}

static void find_spans(Slicer *slicer) {
    const MethodInfo *whole = slicer->whole;
    for (int at = 0; at < (int)whole->code_length;) {
        Bytecode bytecode = bytecode_decode(whole, at);
        slicer->places[at].starts_bytecode = true;
        for (int i = 0; i < target_count(bytecode); i++)
            add_branch(slicer, at, target_of(whole, at, bytecode, i));
        at += bytecode.length;
    }
    for (int i = 0; i < whole->handler_count; i++) {
        ExceptionHandler handler = whole->handlers[i];
        add_span(slicer, handler.start, handler.end);
        add_branch(slicer, handler.start, handler.target);
    }
}

/* ---- Choosing among them ---- */

typedef enum Use { READS_ADDED = 1, WRITES_ADDED = 2, WRITES_OLD = 4 } Use;

static bool is_own(const ClassFile *file, MemberReference member) {
    return constant_symbol(file, member.class_index) == file->name;
}

static Use use_of_field(const Slicer *slicer, const ClassFile *file, Bytecode bytecode) {
    bool is_write = bytecode.opcode == OPCODE_PUTSTATIC;
    if (!is_write && bytecode.opcode != OPCODE_GETSTATIC) return 0;
    MemberReference member = constant_member(file, bytecode.operand);
    for (uint32_t i = 0; is_own(file, member) && i < slicer->added->fields.count; i++) {
        const Field *field = slicer->added->fields.items[i];
        if (field->name != member.name || field->descriptor != member.descriptor) continue;
        return is_write ? WRITES_ADDED : READS_ADDED;
    }
    return is_write ? WRITES_OLD : 0;
}

static bool uses_added_field(const Slicer *slicer, const MethodInfo *method) {
    for (int at = 0; at < (int)method->code_length;) {
        Bytecode bytecode = bytecode_decode(method, at);
        if (use_of_field(slicer, method->file, bytecode) & ~WRITES_OLD) return true;
        at += bytecode.length;
    }
    return false;
}

/* A call of an old method would repeat what that did the first time, so only new ones count. */
static Use use_by_helper(const Slicer *slicer, Bytecode bytecode) {
    const ClassFile *file = slicer->whole->file;
    if (bytecode.opcode != OPCODE_INVOKESTATIC) return 0;
    MemberReference member = constant_member(file, bytecode.operand);
    for (uint32_t i = 0; is_own(file, member) && i < slicer->added->methods.count; i++) {
        const Method *helper = slicer->added->methods.items[i];
        if (helper->name != member.name || helper->descriptor != member.descriptor) continue;
        return uses_added_field(slicer, helper->info) ? READS_ADDED : 0;
    }
    return 0;
}

static void drop_value(const Slicer *slicer, int at, Bytecode write) {
    const Symbol *descriptor = constant_member(slicer->whole->file, write.operand).descriptor;
    memset(slicer->code + at, OPCODE_NOP, (size_t)write.length);
    slicer->code[at] =
        type_slots(type_of_descriptor(descriptor->text)) == 2 ? OPCODE_POP2 : OPCODE_POP;
}

static void slice_statement(const Slicer *slicer, int start, int end) {
    Use uses = 0;
    for (int at = start; at < end;) {
        Bytecode bytecode = bytecode_decode(slicer->whole, at);
        Use use = use_of_field(slicer, slicer->whole->file, bytecode);
        if (use == WRITES_OLD) drop_value(slicer, at, bytecode);
        uses |= use | use_by_helper(slicer, bytecode);
        at += bytecode.length;
    }
    if ((uses & WRITES_ADDED) || uses == READS_ADDED) return;
    memset(slicer->code + start, OPCODE_NOP, (size_t)(end - start));
}

static void slice_statements(const Slicer *slicer) {
    int length = (int)slicer->whole->code_length;
    int start = 0;
    int spans = 0;
    for (int at = 1; at < length; at++) {
        const Place *place = &slicer->places[at];
        spans += place->spans_opened;
        if (!place->starts_bytecode || spans > 0 || place->live) continue;
        if (typeflow_at(slicer->whole, at, NULL, NULL).depth != 0) continue;
        slice_statement(slicer, start, at);
        start = at;
    }
    slice_statement(slicer, start, length);
}

/* A statement that was dropped takes its handlers with it. */
static void keep_handlers(const Slicer *slicer, MethodInfo *slice) {
    const MethodInfo *whole = slicer->whole;
    ExceptionHandler *handlers = store_allocate((whole->handler_count + 1U) * sizeof *handlers);
    slice->handlers = handlers;
    slice->handler_count = 0;
    for (int i = 0; i < whole->handler_count; i++) {
        if (slicer->code[whole->handlers[i].target] == OPCODE_NOP) continue;
        handlers[slice->handler_count++] = whole->handlers[i];
    }
}

const MethodInfo *initializer_slice(const MethodInfo *whole, const AddedStatics *added) {
    size_t length = whole->code_length;
    WORLD_SCOPED Place *places = world_allocate((length + 1) * sizeof(Place));
    Slicer slicer = {whole, added, places, memcpy(store_allocate(length + 1), whole->code, length)};
    slicer.code[length] = OPCODE_RETURN;
    find_spans(&slicer);
    find_live_locals(&slicer);
    slice_statements(&slicer);

    /* The tables are read now, since the slice gives up the attributes: its StackMapTable would no
     * longer be true. */
    method_line_numbers(whole, &(const LineNumber *){NULL});
    MethodInfo *slice = store_allocate(sizeof *slice);
    *slice = *whole;
    slice->code = slicer.code;
    slice->code_length = (uint32_t)length + 1;
    slice->code_attributes = (Attributes){0};
    slice->flow = NULL;
    keep_handlers(&slicer, slice);
    return slice;
}
