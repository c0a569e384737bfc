/* Instructions and constants in javap's words, each on one line. */
#include "vitro/classfile/opcodes.h"
#include "vitro/explain/explain.h"
#include "vitro/explain/value_text.h"
#include "vitro/runtime/describe.h"

#include <string.h>

enum { SHOWN_CASES = 16 };

const char *explain_constant_tag(ConstantTag tag) {
    static const char *const names[] = {
        [CONSTANT_UTF8] = "Utf8",
        [CONSTANT_INTEGER] = "Integer",
        [CONSTANT_FLOAT] = "Float",
        [CONSTANT_LONG] = "Long",
        [CONSTANT_DOUBLE] = "Double",
        [CONSTANT_CLASS] = "Class",
        [CONSTANT_STRING] = "String",
        [CONSTANT_FIELD] = "Fieldref",
        [CONSTANT_METHOD] = "Methodref",
        [CONSTANT_INTERFACE_METHOD] = "InterfaceMethodref",
        [CONSTANT_NAME_AND_TYPE] = "NameAndType",
        [CONSTANT_METHOD_HANDLE] = "MethodHandle",
        [CONSTANT_METHOD_TYPE] = "MethodType",
        [CONSTANT_DYNAMIC] = "Dynamic",
        [CONSTANT_INVOKE_DYNAMIC] = "InvokeDynamic",
    };
    return names[tag];
}

/* An instruction's comment has its own words for some. */
static const char *tag_in_comment(ConstantTag tag) {
    switch (tag) {
    case CONSTANT_INTEGER: return "int";
    case CONSTANT_FLOAT: return "float";
    case CONSTANT_LONG: return "long";
    case CONSTANT_DOUBLE: return "double";
    case CONSTANT_CLASS: return "class";
    case CONSTANT_FIELD: return "Field";
    case CONSTANT_METHOD: return "Method";
    case CONSTANT_INTERFACE_METHOD: return "InterfaceMethod";
    default: return explain_constant_tag(tag);
    }
}

static void append_name(Buffer *text, const Symbol *name) {
    bool is_identifier = !strpbrk(name->text, "<>[ -");
    buffer_format(text, is_identifier ? "%s" : "\"%s\"", name->text);
}

static void append_string(Buffer *text, const Symbol *string) {
    int characters = 0;
    for (const uint8_t *at = (const uint8_t *)string->text; *at; at++) {
        bool is_continuation = (*at & 0xc0) == 0x80;
        if (!is_continuation && characters++ == SHOWN_CHARACTERS) {
            buffer_format(text, "...");
            return;
        }
        if (*at > 0x7f) {
            buffer_append(text, at, 1);
        } else {
            value_text_character(text, *at, *at == '\'' ? '\'' : '"');
        }
    }
}

static void append_number(Buffer *text, Type type, Slot value, const char *suffix) {
    value_text_primitive(text, type, value);
    buffer_format(text, "%s", suffix);
}

static void append_member(Buffer *text, const ClassFile *file, int index, bool names_own_class) {
    ConstantTag tag = constant_tag(file, index);
    MemberReference member = constant_member(file, index);
    if (tag == CONSTANT_DYNAMIC || tag == CONSTANT_INVOKE_DYNAMIC) {
        buffer_format(text, "#%d:", member.bootstrap_index);
    } else if (tag != CONSTANT_NAME_AND_TYPE &&
               (names_own_class || member.class_index != file->this_index)) {
        append_name(text, constant_symbol(file, member.class_index));
        buffer_format(text, ".");
    }
    append_name(text, member.name);
    buffer_format(text, ":%s", member.descriptor->text);
}

static void append_handle(Buffer *text, const ClassFile *file, int index) {
    static const char *const kinds[] = {
        "getField",     "getStatic",     "putField",         "putStatic",       "invokeVirtual",
        "invokeStatic", "invokeSpecial", "newInvokeSpecial", "invokeInterface",
    };
    HandleReference handle = constant_handle(file, index);
    buffer_format(text, "REF_%s ", kinds[handle.kind - HANDLE_GET_FIELD]);
    append_member(text, file, handle.member_index, true);
}

static void append_constant(Buffer *text, const ClassFile *file, int index, bool names_own_class) {
    switch (constant_tag(file, index)) {
    case CONSTANT_INTEGER: append_number(text, TYPE_INT, constant_number(file, index), ""); break;
    case CONSTANT_FLOAT: append_number(text, TYPE_FLOAT, constant_number(file, index), "f"); break;
    case CONSTANT_LONG: append_number(text, TYPE_LONG, constant_number(file, index), "l"); break;
    case CONSTANT_DOUBLE:
        append_number(text, TYPE_DOUBLE, constant_number(file, index), "d");
        break;
    case CONSTANT_CLASS: append_name(text, constant_symbol(file, index)); break;
    case CONSTANT_UTF8:
    case CONSTANT_STRING: append_string(text, constant_symbol(file, index)); break;
    case CONSTANT_METHOD_TYPE: buffer_format(text, "%s", constant_symbol(file, index)->text); break;
    case CONSTANT_METHOD_HANDLE: append_handle(text, file, index); break;
    default: append_member(text, file, index, names_own_class);
    }
}

void explain_constant(Buffer *text, const ClassFile *file, int index) {
    append_constant(text, file, index, true);
}

static void append_constant_operand(Buffer *text, const MethodInfo *method, int at) {
    Bytecode bytecode = bytecode_decode(method, at);
    buffer_format(text, " #%d", bytecode.operand);
    if (bytecode.length > 3) buffer_format(text, ", %d", method->code[at + 3]);
    buffer_format(text, " // %s ", tag_in_comment(constant_tag(method->file, bytecode.operand)));
    append_constant(text, method->file, bytecode.operand, false);
}

static void append_cases(Buffer *text, const MethodInfo *method, int at) {
    Bytecode bytecode = bytecode_decode(method, at);
    buffer_format(text, " {");
    for (int i = 0; i < bytecode.immediate && i < SHOWN_CASES; i++) {
        SwitchCase row = bytecode_switch_case(method, at, i);
        buffer_format(text, " %d: %d,", row.key, row.target);
    }
    if (bytecode.immediate > SHOWN_CASES) buffer_format(text, " ...,");
    buffer_format(text, " default: %d }", bytecode.operand);
}

void explain_instruction(Buffer *text, const MethodInfo *method, int bytecode_index) {
    Bytecode bytecode = bytecode_decode(method, bytecode_index);
    Opcode spelling = method->code[bytecode_index];
    bool is_wide = spelling == OPCODE_WIDE;
    buffer_format(text, is_wide ? "%s_w" : "%s",
                  opcode_table[is_wide ? bytecode.opcode : spelling].mnemonic);
    if (opcode_names_constant(bytecode.opcode)) {
        append_constant_operand(text, method, bytecode_index);
    } else if (opcode_is_switch(bytecode.opcode)) {
        append_cases(text, method, bytecode_index);
    } else if (bytecode.opcode == OPCODE_NEWARRAY) {
        buffer_format(text, " %s", describe_primitive(newarray_element_type(bytecode.operand)));
    } else if (bytecode.opcode == OPCODE_IINC) {
        buffer_format(text, " %d, %d", bytecode.operand, bytecode.immediate);
    } else if (bytecode.opcode == OPCODE_BIPUSH || bytecode.opcode == OPCODE_SIPUSH) {
        buffer_format(text, " %d", bytecode.immediate);
    } else if (bytecode.length > 1) {
        buffer_format(text, " %d", bytecode.operand);
    }
}
