/* The rules about whose members an instruction may use: constructors (JVMS 4.10.1.9), protected
 * members (JVMS 4.10.1.8) and invokespecial (JVMS 4.9.2). */
#include "verifier.h"

static const Symbol *class_name_of(const Verifier *verifier, MemberReference member) {
    return value_name(flow_class_type(&verifier->flow, member.class_index));
}

static bool is_superclass_name(const Class *class, const Symbol *name) {
    const Class *super = class->super;
    while (super && super->name != name)
        super = super->super;
    return super != NULL;
}

/* Whether it is a protected member of a superclass in another package. */
static bool is_protected_elsewhere(Verifier *verifier, MemberReference member) {
    const Class *class = verifier->subject->class;
    const Symbol *name = class_name_of(verifier, member);
    if (!is_superclass_name(class, name)) return false;
    const Class *named = verifier_load(verifier, name);
    if (!named) return false;
    if (member.descriptor->text[0] == '(') {
        const Method *method = class_find_method(named, member.name, member.descriptor);
        return method && (method->access & ACCESS_PROTECTED) &&
               method->owner->package != class->package;
    }
    const Field *field = class_find_field(named, member.name, member.descriptor);
    return field && (field->access & ACCESS_PROTECTED) && field->owner->package != class->package;
}

static void check_constructor(Verifier *verifier, MemberReference member, ValueType receiver) {
    Flow *flow = &verifier->flow;
    const Class *class = verifier->subject->class;
    const Symbol *name = class_name_of(verifier, member);
    if (receiver == VALUE_UNINITIALIZED_THIS) {
        bool is_own = name == class->name || (class->super && name == class->super->name);
        if (!is_own) flow_fail(flow, FAULT_INIT_OF_THIS, 0);
        return;
    }
    Bytecode creation = bytecode_decode(flow->method, value_place(receiver));
    ConstantTag tag = constant_tag(flow->method->file, creation.operand);
    /* A StackMapTable may speak of a `new` that has not been looked at yet. */
    if (tag != CONSTANT_CLASS) {
        flow_fail(flow, FAULT_CONSTANT_TYPE, creation.operand);
    } else if (flow_class_type(flow, creation.operand) != value_named(name)) {
        flow_fail(flow, FAULT_INIT_OF_NEW, 0);
    } else if (is_protected_elsewhere(verifier, member)) {
        flow_fail(flow, FAULT_INIT_PROTECTED, 0);
    }
}

static void check_protected(Verifier *verifier, MemberReference member, ValueType receiver) {
    Flow *flow = &verifier->flow;
    const Class *class = verifier->subject->class;
    ValueType self = value_named(class->name);
    if (receiver == self || !is_protected_elsewhere(verifier, member)) return;
    /* An array's clone is public, but old compilers name Object's. */
    if (value_is_array(receiver) && member.name == SYMBOL("clone")) return;
    bool is_any_object = receiver == VALUE_CLASS("java/lang/Object");
    if (is_any_object || !flow_is_assignable(flow, receiver, self)) {
        flow_fail_type(flow, FAULT_PROTECTED, flow->state->depth, receiver, self);
    }
}

void verifier_check_receiver(Flow *flow, MemberReference member, ValueType receiver) {
    Opcode opcode = flow->bytecode.opcode;
    if (opcode == OPCODE_INVOKESPECIAL) {
        if (member.name == SYMBOL("<init>")) check_constructor(verifier_of(flow), member, receiver);
    } else if (opcode != OPCODE_INVOKEINTERFACE) {
        check_protected(verifier_of(flow), member, receiver);
    }
}

static bool is_direct_supertype_name(const ClassFile *file, const Symbol *name) {
    for (int i = 0; i < file->interface_count; i++) {
        if (file->interface_names[i] == name) return true;
    }
    return name == file->super_name;
}

void verifier_check_special(Verifier *verifier, MemberReference member) {
    Flow *flow = &verifier->flow;
    const Class *class = verifier->subject->class;
    const Symbol *name = class_name_of(verifier, member);
    if (name == class->name) return;
    if (verifier->infers) {
        if (!is_superclass_name(class, name)) flow_fail(flow, FAULT_SPECIAL_CLASS, 0);
    } else if (!is_direct_supertype_name(flow->method->file, name)) {
        if (!flow_is_assignable(flow, value_named(class->name), value_named(name))) {
            flow_fail(flow, FAULT_SPECIAL_CLASS, 0);
        } else if (constant_tag(flow->method->file, flow->bytecode.operand) ==
                   CONSTANT_INTERFACE_METHOD) {
            flow_fail(flow, FAULT_SPECIAL_INTERFACE, 0);
        }
    }
}
