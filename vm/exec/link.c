/* Links every kind of instruction but calls. */
#include "link.h"

#include "actions.h"
#include "slow_paths.h"
#include "vitro/classfile/opcodes.h"
#include "vitro/heap/added_fields.h"
#include "vitro/heap/heap.h"
#include "vitro/runtime/added_statics.h"
#include "vitro/runtime/loader.h"
#include "vitro/runtime/resolve.h"
#include "vitro/runtime/throw.h"

Instruction *instruction_to_link(const Thread *thread) {
    return (Instruction *)thread->frame->position;
}

Resumption run_as(const Thread *thread, Operation operation, bool from_now_on) {
    const Frame *frame = thread->frame;
    if (from_now_on) translation_rewrite(translation_of(frame), frame->position, operation);
    return (Resumption){operation_handlers[operation]};
}

int read_variant(Type type) {
    switch (type) {
    case TYPE_BOOLEAN:
    case TYPE_BYTE: return 0;
    case TYPE_CHAR: return OP_GET_FIELD_CHAR - OP_GET_FIELD_BYTE;
    case TYPE_SHORT: return OP_GET_FIELD_SHORT - OP_GET_FIELD_BYTE;
    case TYPE_INT:
    case TYPE_FLOAT: return OP_GET_FIELD_INT - OP_GET_FIELD_BYTE;
    default: return OP_GET_FIELD_LONG - OP_GET_FIELD_BYTE;
    }
}

static int write_variant(Type type) {
    switch (type) {
    case TYPE_BOOLEAN: return 0;
    case TYPE_BYTE: return OP_PUT_FIELD_BYTE - OP_PUT_FIELD_BOOLEAN;
    case TYPE_CHAR:
    case TYPE_SHORT: return OP_PUT_FIELD_SHORT - OP_PUT_FIELD_BOOLEAN;
    case TYPE_INT:
    case TYPE_FLOAT: return OP_PUT_FIELD_INT - OP_PUT_FIELD_BOOLEAN;
    case TYPE_OBJECT: return OP_PUT_FIELD_REFERENCE - OP_PUT_FIELD_BOOLEAN;
    default: return OP_PUT_FIELD_LONG - OP_PUT_FIELD_BOOLEAN;
    }
}

static Operation field_operation(Opcode opcode, Type type) {
    switch (opcode) {
    case OPCODE_GETFIELD: return OP_GET_FIELD_BYTE + read_variant(type);
    case OPCODE_GETSTATIC: return OP_GET_STATIC_BYTE + read_variant(type);
    case OPCODE_PUTFIELD: return OP_PUT_FIELD_BOOLEAN + write_variant(type);
    default: return OP_PUT_STATIC_BOOLEAN + write_variant(type);
    }
}

/* A field that a hot swap has added has no handlers, so its instructions stay unlinked. */
static Resumption use_added_field(Thread *thread, Opcode opcode, const Field *field) {
    Frame *frame = thread->frame;
    Object *object = field->access & ACCESS_STATIC
                         ? field->owner->mirror
                         : frame_slot(frame, frame->position->left)->as_object;
    if (!object) return slow_null_pointer(thread, frame);
    Slot *value = frame_slot(frame, frame->position->result);
    if (opcode == OPCODE_GETFIELD || opcode == OPCODE_GETSTATIC) {
        *value = object_read(object, field->offset, field->type);
    } else {
        object_write(object, field->offset, field->type, *value);
    }
    return resume_after(thread);
}

/* While the field's class is being initialised the instruction stays unlinked, so that other
 * threads that reach it come here too, and wait for the initialisation. */
static Resumption link_field(Thread *thread, Method *method, Bytecode bytecode) {
    Field *field = resolve_field(thread, method, bytecode.opcode, bytecode.operand);
    if (!field) return THROWN;
    bool is_static = field->access & ACCESS_STATIC;
    if (is_static && !class_initialize(thread, field->owner)) return THROWN;
    if (is_static && field_is_added(field)) class_initialize_added_statics(thread, field->owner);
    Resumption diverted = THROWN;
    bool is_probed = thread->frame->position->handler == handle_probe;
    bool is_write = bytecode.opcode == OPCODE_PUTFIELD || bytecode.opcode == OPCODE_PUTSTATIC;
    if (is_probed && field_action_must_wait(thread, field, is_write)) {
        return slow_wait_before_action(thread, thread->frame);
    }
    if (is_probed && !report_field_access(thread, field, &diverted)) return diverted;
    if (field_is_added(field)) return use_added_field(thread, bytecode.opcode, field);
    Instruction *instruction = instruction_to_link(thread);
    instruction->class = field->owner;
    instruction->right = (int32_t)field->offset;
    if (actions_are_watched) note_watched_field(instruction, field);
    return run_as(thread, field_operation(bytecode.opcode, field->type),
                  !is_static || field->owner->state == CLASS_INITIALIZED);
}

static Resumption link_constant(Thread *thread, Method *method, int index) {
    Constant constant;
    if (!resolve_constant(thread, method->pool, index, &constant)) return THROWN;
    Instruction *instruction = instruction_to_link(thread);
    if (!constant.reference) {
        instruction->constant = constant.primitive;
        return run_as(thread, OP_CONSTANT, true);
    }
    instruction->reference = constant.reference;
    return run_as(thread, OP_REFERENCE_CONSTANT, true);
}

static Resumption link_new(Thread *thread, Class *class) {
    if (class->access & (ACCESS_ABSTRACT | ACCESS_INTERFACE)) {
        throw_new(thread, "java/lang/InstantiationError", "%s", class_external_name(class));
        return THROWN;
    }
    if (class->is_mirror_class) {
        throw_new(thread, "java/lang/IllegalAccessError", "%s", class_external_name(class));
        return THROWN;
    }
    if (!class_initialize(thread, class)) return THROWN;
    Instruction *instruction = instruction_to_link(thread);
    instruction->class = class;
    instruction->right = (int32_t) class->instance_size;
    return run_as(thread, OP_NEW, class->state == CLASS_INITIALIZED);
}

static Resumption link_with_class(Thread *thread, Operation operation, Class *class,
                                  int32_t right) {
    Instruction *instruction = instruction_to_link(thread);
    instruction->class = class;
    instruction->right = right;
    return run_as(thread, operation, true);
}

static Resumption link_new_array(Thread *thread, Class *array_class) {
    if (!array_class) return THROWN;
    return link_with_class(thread, OP_NEW_ARRAY, array_class, array_class->element_size);
}

static Resumption link_class_use(Thread *thread, Method *method, Bytecode bytecode) {
    Class *class = resolve_class(thread, method->pool, bytecode.operand);
    if (!class) return THROWN;
    bool is_class = !class->component && !class_is_interface(class);
    switch (bytecode.opcode) {
    case OPCODE_NEW: return link_new(thread, class);
    case OPCODE_ANEWARRAY: return link_new_array(thread, class_array_of(thread, class));
    case OPCODE_MULTIANEWARRAY:
        return link_with_class(thread, OP_NEW_NESTED_ARRAYS, class, bytecode.immediate);
    case OPCODE_CHECKCAST:
        return link_with_class(thread, is_class ? OP_CAST_TO_CLASS : OP_CAST_TO_TYPE, class, 0);
    default:
        return link_with_class(thread, is_class ? OP_INSTANCE_OF_CLASS : OP_INSTANCE_OF_TYPE, class,
                               0);
    }
}

Resumption slow_link(Thread *thread, Frame *frame) {
    Method *method = frame->method;
    Bytecode bytecode = bytecode_decode(method->info, frame->position->bytecode_index);
    switch (bytecode.opcode) {
    case OPCODE_GETSTATIC ... OPCODE_PUTFIELD: return link_field(thread, method, bytecode);
    case OPCODE_INVOKEVIRTUAL ... OPCODE_INVOKEDYNAMIC: return slow_link_call(thread, frame);
    case OPCODE_LDC ... OPCODE_LDC2_W: return link_constant(thread, method, bytecode.operand);
    case OPCODE_NEWARRAY:
        return link_new_array(thread,
                              class_of_primitive_array(newarray_element_type(bytecode.operand)));
    default: return link_class_use(thread, method, bytecode);
    }
}
