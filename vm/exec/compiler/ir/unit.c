/* Builds a whole unit: its entry, its own scope, its return, and the module around them. */
#include "builder.h"

#include "vitro/base/world.h"

#include <stdlib.h>

/* How many surprises a new unit is allowed, and how many versions may count on the profile. */
enum { FIRST_PATIENCE = 50, BOLD_VERSIONS = 6 };

/* A smaller unit takes LLVM little time at any effort. */
enum { SMALLEST_BRISK_UNIT = 200 };

/* The names of the parameters, and of the block that calls `leave`, come before all others. */
enum {
    TICKS_NAME = 2,
    FIRST_REGISTER_NAME,
    LAST_FIXED_NAME = FIRST_REGISTER_NAME + REGISTER_SLOTS
};

#define PARAMETERS "ptr %method, ptr %locals, i64 %v2, i64 %v3, i64 %v4, i64 %v5"

static const char declarations[] =
    "declare ptr @llvm.stacksave()\n"
    "declare i32 @llvm.fptosi.sat.i32.f32(float)\ndeclare i64 @llvm.fptosi.sat.i64.f32(float)\n"
    "declare i32 @llvm.fptosi.sat.i32.f64(double)\ndeclare i64 @llvm.fptosi.sat.i64.f64(double)\n"
    "declare double @llvm.sqrt.f64(double)\ndeclare double @llvm.fabs.f64(double)\n"
    "declare double @llvm.floor.f64(double)\ndeclare double @llvm.ceil.f64(double)\n"
    "declare i32 @llvm.smin.i32(i32, i32)\ndeclare i64 @llvm.smin.i64(i64, i64)\n"
    "declare i32 @llvm.smax.i32(i32, i32)\ndeclare i64 @llvm.smax.i64(i64, i64)\n"
    "declare i32 @llvm.abs.i32(i32, i1)\ndeclare i64 @llvm.abs.i64(i64, i1)\n"
    "declare i32 @llvm.ctlz.i32(i32, i1)\ndeclare i64 @llvm.ctlz.i64(i64, i1)\n"
    "declare i32 @llvm.cttz.i32(i32, i1)\ndeclare i64 @llvm.cttz.i64(i64, i1)\n"
    "declare i32 @llvm.ctpop.i32(i32)\ndeclare i64 @llvm.ctpop.i64(i64)\n"
    "declare i32 @llvm.bswap.i32(i32)\ndeclare i64 @llvm.bswap.i64(i64)\n"
    "!1 = !{!\"branch_weights\", i32 1000000, i32 1}\n";

static const Value *parameter(int name) {
    Value *value = builder_allocate(sizeof *value);
    *value = (Value){IR_LONG, .name = name};
    return value;
}

static void load_slot(int slot, SlotKind kind) {
    if (kind == KIND_NONE) return;
    Value *value = compute(ir_type_of_kind(kind), "load $t, ptr $p", ir_type_of_kind(kind),
                           stack_place(slot).address);
    /* A call may pass its arguments where operands were, but never where locals are. */
    if (slot < builder.scope->frame) value->home = slot + 1;
    builder.path->slots[slot] = value;
}

static void take_argument(int slot, Type type) {
    if (slot >= REGISTER_SLOTS) {
        load_slot(slot, slot_kind_of(type));
    } else {
        builder.path->slots[slot] =
            as_type(parameter(FIRST_REGISTER_NAME + slot), ir_type_of(type));
    }
}

/* javac never stores to `this`, but other compilers may. */
static bool assigns_first_local(const Method *method) {
    const MethodInfo *info = method->info;
    for (int index = 0; index < (int)info->code_length;) {
        Bytecode bytecode = bytecode_decode(info, index);
        bool is_store = bytecode.opcode >= OPCODE_ISTORE && bytecode.opcode <= OPCODE_ASTORE;
        if (is_store && bytecode.operand == 0) return true;
        index += bytecode.length;
    }
    return false;
}

/* If the method starts with a loop, the interpreter may enter in a later round. */
static void take_arguments(const Shape *shape) {
    const Method *method = shape->method;
    int slot = 0;
    if (!method_is_static(method)) {
        take_argument(slot++, TYPE_OBJECT);
        if (!assigns_first_local(method)) note_receiver();
    }
    for (const char *at = method->descriptor->text + 1; *at != ')'; at = descriptor_skip(at)) {
        take_argument(slot, type_of_descriptor(at));
        slot += type_slots(type_of_descriptor(at));
    }
}

static void take_frame(const Shape *shape) {
    FrameKinds kinds = kinds_at(shape, &shape->instructions[shape->first]);
    for (int slot = 0; slot < builder.scope->end; slot++)
        load_slot(slot, kind_in(&kinds, slot));
    if (!method_is_static(shape->method) && !assigns_first_local(shape->method)) note_receiver();
}

static void emit_return(Scope *scope) {
    join_paths(&scope->returns, NULL);
    list_clear(&scope->returns);
    if (!builder.path) return;
    int half = compute(IR_LONG, "insertvalue {i64, i64} undef, i64 $l, 0", value_in(0))->name;
    int whole = compute(IR_LONG, "insertvalue {i64, i64} %v$n, $v, 1", half, current_ticks())->name;
    emit_line("ret {i64, i64} %v$n", whole);
}

/* A method's code checks for all of its frames at once. If anything is short, the interpreter runs
 * the method, and finds out exactly. The code of a loop is entered only by a handler that checks.
 */
static void emit_prologue(int body) {
    emit_line("entry:");
    if (builder.unit->entry->first > 0) {
        emit_line("br label %$L", body);
        return;
    }
    const Value *state = address_constant(&crossing);
    const Value *end = stack_place(builder.unit->stack_extent / (int)sizeof(Slot)).address;
    const Value *limit = load_pointer(state, offsetof(Crossing, stack_limit));
    emit_line("br $v, label %fits, label %short, !prof !1\nfits:",
              compute(IR_CONDITION, "icmp ule $v, $p", end, limit));
    if (builder.has_calls) {
        const Value *native_limit = load_pointer(state, offsetof(Crossing, native_stack_limit));
        const Value *top = compute(IR_POINTER, "call ptr @llvm.stacksave()");
        emit_line("br $v, label %roomy, label %short, !prof !1\nroomy:",
                  compute(IR_CONDITION, "icmp ugt $v, $p", top, native_limit));
    }
    emit_line("br $v, label %$L, label %short, !prof !1\nshort:",
              compute(IR_CONDITION, "icmp sge $v, 0", parameter(TICKS_NAME)), body);
    emit_line("%interpreted = tail call {i64, i64} $a($s) cold\nret {i64, i64} %interpreted",
              call_interpreter, PARAMETERS);
}

static uint64_t hash_of(const Buffer *text) {
    uint64_t hash = 0;
    for (size_t i = 0; i < text->length; i++)
        hash = (hash + (uint8_t)text->data[i]) * HASH_MULTIPLIER;
    return hash;
}

/* The back end reads the effort from the first line. */
static void write_module(Buffer *ir, int body_label) {
    static const char *const effort_comments[] = {"; quick\n", "; brisk\n", ""};
    Buffer body = builder.text;
    builder.text = (Buffer){.outside = true};
    emit_prologue(body_label);
    buffer_format(ir, "%s", effort_comments[builder.unit->effort]);
    buffer_format(ir, "define dso_local {i64, i64} @unit(%s) nounwind null_pointer_is_valid {\n",
                  PARAMETERS);
    const Buffer *parts[] = {&builder.text, &body, &builder.exits_text};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i]->length) buffer_append(ir, parts[i]->data, parts[i]->length);
    }
    builder.unit->hash = hash_of(ir);
    append_common_exit(ir);
    buffer_format(ir, "}\n%s", declarations);
    append_alias_classes(ir);
    buffer_clear(&body);
}

static void build(EntryPoint *entry, Buffer *ir) {
    const Shape *shape = shape_of(entry->method, entry->first, entry->last);
    Scope scope;
    enter_scope(&scope, entry->method, shape, 0);
    builder.has_failed = scope.end > MOST_SLOTS;
    if (builder.has_failed) return;
    Path start = {new_label(), builder_allocate((size_t)scope.end * sizeof(Value *)),
                  .ticks = parameter(TICKS_NAME)};
    resume_path(&start);
    if (entry->first == 0) {
        take_arguments(shape);
    } else {
        take_frame(shape);
    }
    build_scope();
    emit_return(&scope);
    Unit *unit = builder.unit;
    if (unit->effort == EFFORT_BRISK && unit->size < SMALLEST_BRISK_UNIT)
        unit->effort = EFFORT_FULL;
    if (!builder.has_failed) write_module(ir, start.label);
}

static Unit *try_to_build(EntryPoint *entry, Effort effort, bool is_irreducible, Buffer *ir) {
    Unit *unit = malloc(sizeof *unit);
    if (!unit) return NULL;
    const List none = {.outside = true};
    *unit = (Unit){entry,         .effort = effort, .methods = none,
                   .exits = none, .frames = none,   .patience = FIRST_PATIENCE};
    builder = (Builder){unit,
                        .text.outside = true,
                        .exits_text.outside = true,
                        .alias_classes.outside = true,
                        .shapes.outside = true,
                        .blocks_to_free = none,
                        .last_name = LAST_FIXED_NAME,
                        .is_cautious = entry->surprised_versions >= BOLD_VERSIONS,
                        .is_irreducible = is_irreducible};
    build(entry, ir);
    buffer_clear(&builder.text);
    buffer_clear(&builder.exits_text);
    table_clear(&builder.alias_classes);
    table_clear(&builder.shapes);
    builder_free_all();
    builder.scope = NULL;
    if (!builder.has_failed) return unit;
    unit_free(unit);
    return NULL;
}

/* That a loop is irreducible shows only when it is built. */
Unit *unit_build(EntryPoint *entry, Effort effort, Buffer *ir) {
    return try_to_build(entry, effort, false, ir) ?: try_to_build(entry, effort, true, ir);
}
