#include "profile.h"

#include <stdlib.h>
#include <string.h>

#include "vitro/classfile/opcodes.h"

static void add_pair(Profile *profile, uint8_t first, uint8_t second) {
    profile->counts[((first << 8 | second) * HASH_MULTIPLIER >> 32) % PROFILE_BUCKETS]++;
}

static void add_bytes(Profile *profile, const void *data, size_t length) {
    const uint8_t *bytes = data;
    for (size_t i = 0; i <= length; i++)
        add_pair(profile, i > 0 ? bytes[i - 1] : 0, i < length ? bytes[i] : 0);
}

static void add_name(Profile *profile, const Symbol *name) {
    add_bytes(profile, name->text, strcspn(name->text, "$"));
}

static void add_constant(Profile *profile, const ClassFile *file, int index);

/* The arguments hold the text of a string concatenation, and the target of a method reference. */
static void add_call_site(Profile *profile, const ClassFile *file, int index) {
    BootstrapMethod bootstrap =
        classfile_bootstrap_method(file, constant_member(file, index).bootstrap_index);
    for (size_t i = 0; i < bootstrap.argument_count; i++)
        add_constant(profile, file, read_u16_at(bootstrap.arguments + i * sizeof(uint16_t)));
}

static void add_constant(Profile *profile, const ClassFile *file, int index) {
    switch (constant_tag(file, index)) {
    case CONSTANT_STRING: {
        const Symbol *text = constant_symbol(file, index);
        add_bytes(profile, text->text, text->length);
        break;
    }
    case CONSTANT_INTEGER ... CONSTANT_FLOAT:
        add_bytes(profile, &(int32_t){constant_number(file, index).as_int}, sizeof(int32_t));
        break;
    case CONSTANT_LONG ... CONSTANT_DOUBLE:
        add_bytes(profile, &(int64_t){constant_number(file, index).as_long}, sizeof(int64_t));
        break;
    case CONSTANT_CLASS: add_name(profile, constant_symbol(file, index)); break;
    case CONSTANT_FIELD ... CONSTANT_INTERFACE_METHOD:
        add_name(profile, constant_member(file, index).name);
        break;
    case CONSTANT_METHOD_HANDLE:
        add_constant(profile, file, constant_handle(file, index).member_index);
        break;
    case CONSTANT_INVOKE_DYNAMIC: add_call_site(profile, file, index); break;
    default: break;
    }
}

void profile_add_code(Profile *profile, const MethodInfo *method) {
    uint8_t previous = OPCODE_NOP;
    for (int at = 0; at < (int)method->code_length;) {
        Bytecode bytecode = bytecode_decode(method, at);
        add_pair(profile, previous, method->code[at]);
        if (opcode_names_constant(bytecode.opcode)) {
            add_constant(profile, method->file, bytecode.operand);
        } else if (bytecode.length > 1 && !opcode_is_branch(bytecode.opcode)) {
            add_bytes(profile, method->code + at, (size_t)bytecode.length);
        }
        previous = method->code[at];
        at += bytecode.length;
    }
}

int profile_distance(const Profile *first, const Profile *second) {
    int distance = 0;
    for (int i = 0; i < PROFILE_BUCKETS; i++)
        distance += abs(first->counts[i] - second->counts[i]);
    return distance;
}
