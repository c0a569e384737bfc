/* The message of a NullPointerException, in HotSpot's words: what failed, and where the null came
 * from, as an expression. */
#include "sources.h"
#include "vitro/explain/explain.h"
#include "vitro/runtime/describe.h"

#include <string.h>

enum {
    MOST_DETAIL = 5,      /* the fields and elements in a chain such as a.b[0].c */
    DEEPEST_INDEXES = 64, /* a[b[c[...]]], each level of which takes native stack */
};

typedef struct Explanation {
    Buffer *text;
    const MethodInfo *method;
    Sources sources;
    int open_indexes;
} Explanation;

static bool is_call(Opcode opcode) {
    return opcode >= OPCODE_INVOKEVIRTUAL && opcode <= OPCODE_INVOKEINTERFACE;
}

static void append_class(Buffer *text, const ClassFile *file, MemberReference member) {
    const char *name = describe_name(constant_symbol(file, member.class_index));
    bool is_short = !strcmp(name, "java.lang.Object") || !strcmp(name, "java.lang.String");
    buffer_format(text, "%s", is_short ? name + strlen("java.lang.") : name);
}

/* Among parameters, HotSpot also shortens the names that only start like these two. */
static const char *parameter_type(const char *descriptor) {
    const char *name = describe_type(descriptor);
    size_t length = strlen("java.lang.Object");
    bool is_short =
        !strncmp(name, "java.lang.Object", length) || !strncmp(name, "java.lang.String", length);
    return is_short ? name + strlen("java.lang.") : name;
}

static void append_method(Buffer *text, const ClassFile *file, int index) {
    MemberReference member = constant_member(file, index);
    append_class(text, file, member);
    buffer_format(text, ".%s(", member.name->text);
    const char *first = member.descriptor->text + 1;
    for (const char *at = first; *at != ')'; at = descriptor_skip(at)) {
        buffer_format(text, "%s%s", at == first ? "" : ", ", parameter_type(at));
    }
    buffer_format(text, ")");
}

/* Counts from 1. 0 if the slot is no parameter's. */
static int parameter_in_slot(const MethodInfo *method, int slot) {
    int end = method->access & ACCESS_STATIC ? 0 : 1;
    int position = 0;
    for (const char *at = method->descriptor->text + 1; slot >= end; at = descriptor_skip(at)) {
        if (*at == ')') return 0;
        end += type_slots(type_of_descriptor(at));
        position++;
    }
    return position;
}

static void append_local(Explanation *explanation, int load_at, int use_at, int slot) {
    const MethodInfo *method = explanation->method;
    const LocalVariable *variable = method_variable_at(method, slot, load_at);
    bool is_argument = !sources_is_written(&explanation->sources, use_at, slot);
    if (variable) {
        buffer_format(explanation->text, "%s", variable->name->text);
    } else if (is_argument && slot == 0 && !(method->access & ACCESS_STATIC)) {
        buffer_format(explanation->text, "this");
    } else if (is_argument && parameter_in_slot(method, slot)) {
        buffer_format(explanation->text, "<parameter%d>", parameter_in_slot(method, slot));
    } else {
        buffer_format(explanation->text, "<local%d>", slot);
    }
}

static bool append_operand(Explanation *explanation, int use_at, int depth, int detail);

static void append_element(Explanation *explanation, int at, int detail) {
    Buffer *text = explanation->text;
    if (!append_operand(explanation, at, 1, detail - 1)) buffer_format(text, "<array>");
    buffer_format(text, "[");
    bool is_too_deep = ++explanation->open_indexes > DEEPEST_INDEXES;
    if (is_too_deep || !append_operand(explanation, at, 0, detail)) buffer_format(text, "...");
    explanation->open_indexes--;
    buffer_format(text, "]");
}

static void append_field(Explanation *explanation, int at, Bytecode bytecode, int detail) {
    const ClassFile *file = explanation->method->file;
    MemberReference member = constant_member(file, bytecode.operand);
    bool is_static = bytecode.opcode == OPCODE_GETSTATIC;
    if (is_static) append_class(explanation->text, file, member);
    bool has_owner = is_static || append_operand(explanation, at, 0, detail - 1);
    buffer_format(explanation->text, "%s%s", has_owner ? "." : "", member.name->text);
}

/* The operand that lies `depth` below the top. False, with nothing appended, if it has no words. */
static bool append_operand(Explanation *explanation, int use_at, int depth, int detail) {
    int at = sources_of_operand(&explanation->sources, use_at, depth);
    if (detail == 0 || at == NO_SOURCE) return false;
    Bytecode bytecode = bytecode_decode(explanation->method, at);
    switch (bytecode.opcode) {
    case OPCODE_ILOAD:
    case OPCODE_ALOAD: append_local(explanation, at, use_at, bytecode.operand); return true;
    case OPCODE_ACONST_NULL: buffer_format(explanation->text, "null"); return true;
    case OPCODE_ICONST_M1 ... OPCODE_ICONST_5:
    case OPCODE_BIPUSH:
    case OPCODE_SIPUSH: buffer_format(explanation->text, "%d", bytecode.immediate); return true;
    case OPCODE_IALOAD:
    case OPCODE_AALOAD: append_element(explanation, at, detail); return true;
    case OPCODE_GETSTATIC:
    case OPCODE_GETFIELD: append_field(explanation, at, bytecode, detail); return true;
    case OPCODE_INVOKEVIRTUAL ... OPCODE_INVOKEINTERFACE:
        append_method(explanation->text, explanation->method->file, bytecode.operand);
        return true;
    default: return false;
    }
}

static void append_cause(Buffer *text, const MethodInfo *method, int use_at, int depth) {
    Explanation explanation = {.text = text, .method = method};
    sources_find(&explanation.sources, method, use_at);
    int at = sources_of_operand(&explanation.sources, use_at, depth);
    if (at != NO_SOURCE) {
        bool is_result = is_call(bytecode_decode(method, at).opcode);
        buffer_format(text, " because %s\"", is_result ? "the return value of " : "");
        if (append_operand(&explanation, use_at, depth, MOST_DETAIL)) {
            buffer_format(text, "\" is null");
        }
    }
    sources_release(&explanation.sources);
}

enum { NO_NULL_OPERAND = -1 };

static int append_failed_member_use(Buffer *text, const ClassFile *file, Bytecode bytecode) {
    MemberReference member = constant_member(file, bytecode.operand);
    if (bytecode.opcode == OPCODE_GETFIELD) {
        buffer_format(text, "Cannot read field \"%s\"", member.name->text);
        return 0;
    }
    if (bytecode.opcode == OPCODE_PUTFIELD) {
        buffer_format(text, "Cannot assign field \"%s\"", member.name->text);
        return type_slots(type_of_descriptor(member.descriptor->text));
    }
    if (member.name == SYMBOL("<init>")) return NO_NULL_OPERAND;
    buffer_format(text, "Cannot invoke \"");
    append_method(text, file, bytecode.operand);
    buffer_format(text, "\"");
    return descriptor_argument_slots(member.descriptor->text);
}

/* Gives how many slots lie above the null. */
static int append_failure(Buffer *text, const ClassFile *file, Bytecode bytecode) {
    static const char *const elements[] = {"int",    "long",         "float", "double",
                                           "object", "byte/boolean", "char",  "short"};
    Opcode opcode = bytecode.opcode;
    switch (opcode) {
    case OPCODE_IALOAD ... OPCODE_SALOAD:
        buffer_format(text, "Cannot load from %s array", elements[opcode - OPCODE_IALOAD]);
        return 1;
    case OPCODE_IASTORE ... OPCODE_SASTORE:
        buffer_format(text, "Cannot store to %s array", elements[opcode - OPCODE_IASTORE]);
        return 1 + type_slots(opcode_table[opcode].pops[2]);
    case OPCODE_ARRAYLENGTH: buffer_format(text, "Cannot read the array length"); return 0;
    case OPCODE_ATHROW: buffer_format(text, "Cannot throw exception"); return 0;
    case OPCODE_MONITORENTER: buffer_format(text, "Cannot enter synchronized block"); return 0;
    case OPCODE_MONITOREXIT: buffer_format(text, "Cannot exit synchronized block"); return 0;
    case OPCODE_GETFIELD ... OPCODE_INVOKESPECIAL:
    case OPCODE_INVOKEINTERFACE: return append_failed_member_use(text, file, bytecode);
    default: return NO_NULL_OPERAND;
    }
}

bool explain_null_pointer(Buffer *text, const MethodInfo *method, int bytecode_index) {
    int depth = append_failure(text, method->file, bytecode_decode(method, bytecode_index));
    if (depth == NO_NULL_OPERAND) return false;
    append_cause(text, method, bytecode_index, depth);
    return true;
}
