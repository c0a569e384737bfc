/* Walks a method's bytecodes, and packs the result into the world. */
#include <string.h>

#include "translator.h"
#include "vitro/base/world.h"
#include "vitro/exec/upcalls.h"

/* From this version on, code that is never reached is verified too, so it is safe to translate. */
enum { FIRST_VERSION_WITH_STACK_MAPS_ONLY = VERSION_JAVA_7 };

static bool is_handler(const MethodInfo *info, int bytecode_index) {
    for (int row = 0; row < info->handler_count; row++) {
        if (info->handlers[row].target == bytecode_index) return true;
    }
    return false;
}

/* Returns the stack's depth at a branch target, or DEPTH_UNKNOWN if that is never reached. An
 * earlier branch has usually noted it. Only a target that is reached by a backward branch or by a
 * ret needs the full type-flow analysis. */
static int depth_at_label(const Translator *translator, int bytecode_index) {
    const MethodInfo *info = translator->info;
    int depth = translator->labels[bytecode_index].depth;
    if (depth != DEPTH_UNKNOWN) return depth;
    if (info->file->major_version >= FIRST_VERSION_WITH_STACK_MAPS_ONLY &&
        is_handler(info, bytecode_index)) {
        return 1;
    }
    return typeflow_at(info, bytecode_index, NULL, NULL).depth;
}

static void start_block(Translator *translator, int bytecode_index) {
    if (translator->depth != DEPTH_UNKNOWN) fall_into(translator, bytecode_index);
    reset_operands(translator, depth_at_label(translator, bytecode_index));
}

static void translate_bytecode(Translator *translator, Bytecode bytecode) {
    uint32_t count_before = instruction_count(translator);
    if (!translate_move(translator, bytecode) && !translate_object_use(translator, bytecode) &&
        !translate_control(translator, bytecode) && !translate_arithmetic(translator, bytecode)) {
        fatal("cannot translate %s", opcode_table[bytecode.opcode].mnemonic);
    }
    /* A probe needs an instruction to attach to, even for a bytecode such as pop that emits
     * none. */
    if (translator->is_exact && instruction_count(translator) == count_before) {
        emit(translator, OP_NOTHING);
    }
}

static void translate_body(Translator *translator) {
    for (int index = 0; index < (int)translator->info->code_length;) {
        Bytecode bytecode = bytecode_decode(translator->info, index);
        if (translator->labels[index].is_target) start_block(translator, index);
        translator->bytecode_index = index;
        if (translator->depth != DEPTH_UNKNOWN) translate_bytecode(translator, bytecode);
        index += bytecode.length;
    }
}

/* Emits the substitute, followed by the method's first return. That return is used because the
 * locals there are still the arguments, so the frame's slots have the types that the type flow
 * says. */
static void translate_substitute(Translator *translator, Substitute substitute) {
    Instruction *body = emit(translator, OP_SUBSTITUTE);
    body->left = local_offset(translator, 0);
    body->substitute = substitute;
    push_result(translator, body, type_slots(translator->info->result));
    Bytecode bytecode = bytecode_decode(translator->info, 0);
    while (!opcode_is_return(bytecode.opcode)) {
        translator->bytecode_index += bytecode.length;
        bytecode = bytecode_decode(translator->info, translator->bytecode_index);
    }
    translate_control(translator, bytecode);
}

static Translation *pack(const Translator *translator) {
    const Buffer *instructions = &translator->instructions;
    const Buffer *pending = &translator->pending;
    /* Aligned to their size, instructions never straddle two cache lines. */
    const size_t alignment = sizeof(Instruction);
    Translation *translation =
        world_allocate(sizeof *translation + alignment + instructions->length + pending->length);
    char *start = (char *)(translation + 1);
    start += -(uintptr_t)start % alignment;
    translation->count = instruction_count(translator);
    translation->instructions = memcpy(start, instructions->data, instructions->length);
    translation->pending_count = (uint32_t)(pending->length / sizeof(PendingOperand));
    translation->pending = (PendingOperand *)(start + instructions->length);
    if (pending->length) memcpy(translation->pending, pending->data, pending->length);
    return translation;
}

/* No thread switch comes in the middle of a translation, so one set of buffers serves them all. */
static Translator *start_translator(const Method *method) {
    static Translator translator = {
        .instructions.outside = true, .pending.outside = true, .branches.outside = true};
    static Label labels[UINT16_MAX + 1];
    static Operand stack[UINT16_MAX + 1];
    translator.method = method;
    translator.info = method->info;
    translator.uses_monitors = method->access & ACCESS_SYNCHRONIZED;
    translator.bytecode_index = 0;
    translator.stack = stack;
    translator.labels = labels;
    translator.instructions.length = 0;
    translator.pending.length = 0;
    translator.branches.length = 0;
    for (uint32_t i = 0; i <= method->info->code_length; i++) {
        labels[i] = (Label){.depth = DEPTH_UNKNOWN};
    }
    reset_operands(&translator, 0);
    return &translator;
}

Translation *translate(const Method *method, Form form, const Intrinsic *intrinsic) {
    Translator *translator = start_translator(method);
    translator->is_exact = form != FORM_FAST;
    translator->intrinsic = intrinsic;
    find_labels(translator);

    if (method->access & ACCESS_SYNCHRONIZED) emit(translator, OP_LOCK_METHOD);
    if (translator->is_exact) emit(translator, OP_NOTHING);
    uint32_t prologue_count = instruction_count(translator);
    Substitute substitute = substitute_find(method);
    if (substitute) {
        translate_substitute(translator, substitute);
    } else {
        translate_body(translator);
    }

    Translation *translation = pack(translator);
    translation->form = form;
    translation->prologue_count = prologue_count;
    resolve_branches(translator, translation);
    return translation;
}
