#include "bodies.h"

#include "vitro/classfile/flow.h"
#include "vitro/classfile/opcodes.h"

#include <string.h>

/* Constants may nest without end. Those that nest deeper than this are taken to differ. */
enum { DEEPEST_BOOTSTRAP = 2, DEEPEST_LAMBDA = 6 };

typedef struct Versions {
    const ClassFile *old;
    const ClassFile *new;
    int lambda_levels; /* how many levels of inner lambdas go by their code, and not by name */
} Versions;

static bool same_constant(Versions files, int old, int new, int depth);
static bool same_body(const MethodInfo *old, const MethodInfo *new, int lambda_levels);

static bool same_bootstrap(Versions files, int old_index, int new_index, int depth) {
    BootstrapMethod old = classfile_bootstrap_method(files.old, old_index);
    BootstrapMethod new = classfile_bootstrap_method(files.new, new_index);
    if (depth > DEEPEST_BOOTSTRAP || old.argument_count != new.argument_count) return false;
    for (size_t at = 0; at < old.argument_count * sizeof(uint16_t); at += sizeof(uint16_t)) {
        int old_argument = read_u16_at(old.arguments + at);
        int new_argument = read_u16_at(new.arguments + at);
        if (!same_constant(files, old_argument, new_argument, depth)) return false;
    }
    return same_constant(files, old.handle_index, new.handle_index, depth);
}

static bool same_member(Versions files, int old_index, int new_index, int depth) {
    MemberReference old = constant_member(files.old, old_index);
    MemberReference new = constant_member(files.new, new_index);
    if (old.name != new.name || old.descriptor != new.descriptor) return false;
    if (old.class_index) return same_constant(files, old.class_index, new.class_index, depth);
    return same_bootstrap(files, old.bootstrap_index, new.bootstrap_index, depth + 1);
}

bool method_is_lambda_body(const MethodInfo *method) {
    return (method->access & ACCESS_PRIVATE) && method->code &&
           strstr(method->name->text, "lambda$");
}

/* NULL unless the member is the body of one of the file's own lambdas. */
static const MethodInfo *lambda_at(const ClassFile *file, int member_index) {
    MemberReference member = constant_member(file, member_index);
    if (constant_symbol(file, member.class_index) != file->name) return NULL;
    for (int i = 0; i < file->method_count; i++) {
        const MethodInfo *method = &file->methods[i];
        if (method->name != member.name || method->descriptor != member.descriptor) continue;
        return method_is_lambda_body(method) ? method : NULL;
    }
    return NULL;
}

static bool same_handle(Versions files, int old_index, int new_index, int depth) {
    HandleReference old = constant_handle(files.old, old_index);
    HandleReference new = constant_handle(files.new, new_index);
    if (old.kind != new.kind) return false;
    const MethodInfo *first = files.lambda_levels ? lambda_at(files.old, old.member_index) : NULL;
    const MethodInfo *second = first ? lambda_at(files.new, new.member_index) : NULL;
    if (!second) return same_member(files, old.member_index, new.member_index, depth);
    return first->descriptor == second->descriptor &&
           same_body(first, second, files.lambda_levels - 1);
}

static bool same_constant(Versions files, int old, int new, int depth) {
    ConstantTag tag = constant_tag(files.old, old);
    if (tag != constant_tag(files.new, new)) return false;
    switch (tag) {
    case CONSTANT_NONE: return true;
    case CONSTANT_UTF8:
    case CONSTANT_CLASS:
    case CONSTANT_STRING:
    case CONSTANT_METHOD_TYPE:
        return constant_symbol(files.old, old) == constant_symbol(files.new, new);
    case CONSTANT_INTEGER:
    case CONSTANT_FLOAT:
        return constant_number(files.old, old).as_int == constant_number(files.new, new).as_int;
    case CONSTANT_LONG:
    case CONSTANT_DOUBLE:
        return constant_number(files.old, old).bits == constant_number(files.new, new).bits;
    case CONSTANT_METHOD_HANDLE: return same_handle(files, old, new, depth);
    default: return same_member(files, old, new, depth);
    }
}

static bool same_code(Versions files, const MethodInfo *old, const MethodInfo *new) {
    for (int at = 0; at < (int)old->code_length;) {
        if (old->code[at] != new->code[at]) return false;
        Bytecode first = bytecode_decode(old, at);
        if (opcode_names_constant(first.opcode)) {
            Bytecode second = bytecode_decode(new, at);
            if (first.immediate != second.immediate) return false;
            if (!same_constant(files, first.operand, second.operand, 0)) return false;
        } else if (memcmp(old->code + at, new->code + at, (size_t)first.length) != 0) {
            return false;
        }
        at += first.length;
    }
    return true;
}

static bool same_handlers(Versions files, const MethodInfo *old, const MethodInfo *new) {
    for (int i = 0; i < old->handler_count; i++) {
        ExceptionHandler first = old->handlers[i];
        ExceptionHandler second = new->handlers[i];
        if (first.start != second.start || first.end != second.end) return false;
        if (first.target != second.target) return false;
        if (!same_constant(files, first.catch_type, second.catch_type, 0)) return false;
    }
    return true;
}

static bool same_body(const MethodInfo *old, const MethodInfo *new, int lambda_levels) {
    if (old == new) return true;
    if (old->max_stack != new->max_stack || old->max_locals != new->max_locals) return false;
    if (old->code_length != new->code_length) return false;
    if (old->handler_count != new->handler_count) return false;
    Versions files = {old->file, new->file, lambda_levels};
    return same_handlers(files, old, new) && same_code(files, old, new);
}

bool bodies_are_equivalent(const MethodInfo *old, const MethodInfo *new) {
    return same_body(old, new, 0);
}

bool lambdas_are_equivalent(const MethodInfo *old, const MethodInfo *new) {
    return same_body(old, new, DEEPEST_LAMBDA);
}

static bool has_sound_operand(const ClassFile *file, Bytecode bytecode) {
    ConstantTag tag = constant_tag(file, bytecode.operand);
    switch (bytecode.opcode) {
    case OPCODE_NEW: return tag == CONSTANT_CLASS;
    case OPCODE_INVOKEDYNAMIC: return tag == CONSTANT_INVOKE_DYNAMIC;
    default: return !opcode_names_constant(bytecode.opcode) || tag != CONSTANT_NONE;
    }
}

static bool has_sound_code(const MethodInfo *method) {
    Flow flow = {.method = method};
    flow_find_instructions(&flow);
    bool is_sound = !flow.fault;
    flow_end(&flow);
    for (int at = 0; is_sound && at < (int)method->code_length;) {
        Bytecode bytecode = bytecode_decode(method, at);
        is_sound = has_sound_operand(method->file, bytecode);
        at += bytecode.length;
    }
    return is_sound;
}

bool file_has_sound_code(const ClassFile *file) {
    for (int i = 0; i < file->method_count; i++) {
        if (!has_sound_code(&file->methods[i])) return false;
    }
    return true;
}
