/* Reads the constant pool in place. */
#include "layout.h"

static const uint8_t *entry_body(const ClassFile *file, int index) {
    return file->bytes.data + file->constant_offsets[index] + 1;
}

ConstantTag constant_tag(const ClassFile *file, int index) {
    if (index <= 0 || index >= file->constant_count) return CONSTANT_NONE;
    uint32_t offset = file->constant_offsets[index];
    return offset ? file->bytes.data[offset] : CONSTANT_NONE;
}

Bytes constant_bytes(const ClassFile *file, int index) {
    const uint8_t *body = entry_body(file, index);
    return (Bytes){body + 2, read_u16_at(body)};
}

const Symbol *constant_symbol(const ClassFile *file, int index) {
    if (constant_tag(file, index) != CONSTANT_UTF8) index = read_u16_at(entry_body(file, index));
    if (!file->symbols[index]) {
        Bytes text = constant_bytes(file, index);
        file->symbols[index] = symbol_intern((const char *)text.data, text.length);
    }
    return file->symbols[index];
}

Slot constant_number(const ClassFile *file, int index) {
    const uint8_t *body = entry_body(file, index);
    ConstantTag tag = constant_tag(file, index);
    uint64_t bits = read_u32_at(body);
    if (tag == CONSTANT_LONG || tag == CONSTANT_DOUBLE) bits = bits << 32 | read_u32_at(body + 4);
    return (Slot){.bits = bits};
}

MemberReference constant_member(const ClassFile *file, int index) {
    MemberReference member = {0};
    const uint8_t *body = entry_body(file, index);
    ConstantTag tag = constant_tag(file, index);
    if (tag == CONSTANT_DYNAMIC || tag == CONSTANT_INVOKE_DYNAMIC) {
        member.bootstrap_index = read_u16_at(body);
    } else if (tag != CONSTANT_NAME_AND_TYPE) {
        member.class_index = read_u16_at(body);
    }
    if (tag != CONSTANT_NAME_AND_TYPE) body = entry_body(file, read_u16_at(body + 2));
    member.name = constant_symbol(file, read_u16_at(body));
    member.descriptor = constant_symbol(file, read_u16_at(body + 2));
    return member;
}

HandleReference constant_handle(const ClassFile *file, int index) {
    const uint8_t *body = entry_body(file, index);
    return (HandleReference){body[0], read_u16_at(body + 1)};
}

BootstrapMethod classfile_bootstrap_method(const ClassFile *file, int bootstrap_index) {
    const uint8_t *at = attribute_find(file, file->attributes, "BootstrapMethods").data + 2;
    for (int row = 0;; row++) {
        BootstrapMethod method = {read_u16_at(at), read_u16_at(at + 2), at + 4};
        if (row == bootstrap_index) return method;
        at = method.arguments + method.argument_count * sizeof(uint16_t);
    }
}
