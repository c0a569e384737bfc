/* The sandbox's interpreter. The code that it runs is verified, so it checks only what the verifier
 * cannot. Each function gives false where the sandbox gives up. */
#include "sandbox.h"

#include "arithmetic.h"
#include "vitro/base/utf8.h"
#include "vitro/corelib/boxes.h"
#include "vitro/corelib/fields.h"
#include "vitro/corelib/mirror.h"
#include "vitro/runtime/loader.h"
#include "vitro/thread/thread.h"

#include <string.h>

/* A thread's native stack is sure to have room for so many cells and calls. */
enum { MOST_STEPS = 200 * 1000, MOST_CELLS = 4096, CELLS_PER_CALL = 16 };

typedef struct Activation {
    const Method *method;
    Cell *locals;
    Cell *top; /* above the operands */
    int next;  /* the index of the next bytecode */
} Activation;

static int64_t steps_left;
static int used_cells;

static bool run(const Method *method, const Cell *arguments, Cell *result);

/* ---- Linking, which must load and resolve nothing ---- */

Class *class_seen_from(const Class *from, const Symbol *name) {
    Class *class = class_find_loaded(from->loader, name);
    for (Object *loader = loader_object(from->loader); loader && !class;) {
        loader = jdk_loader_parent(loader);
        class = class_find_loaded(loader_of(loader), name);
    }
    return class;
}

const Method *method_selected_by(const Class *class, const Method *method) {
    if (!(method->access & ACCESS_PRIVATE)) {
        method = class_find_method(class, method->name, method->descriptor);
    }
    return method && !(method->access & ACCESS_ABSTRACT) ? method : NULL;
}

static Class *class_at(const Activation *frame, int index) {
    const ClassFile *file = frame->method->info->file;
    if (index == file->this_index) return frame->method->owner;
    return class_seen_from(frame->method->owner, constant_symbol(file, index));
}

static bool is_initialized(const Class *class) {
    return class && class->state == CLASS_INITIALIZED;
}

/* ---- The operand stack ---- */

static void push_cell(Activation *frame, Type type, Cell cell) {
    if (type != TYPE_VOID) *frame->top = cell;
    frame->top += type_slots(type);
}

static void push(Activation *frame, Type type, Slot slot) {
    push_cell(frame, type, (Cell){.slot = slot});
}

static bool push_new(Activation *frame, Object *object) {
    push(frame, TYPE_OBJECT, object_value(object));
    return object != NULL;
}

static Cell pop_cell(Activation *frame, Type type) {
    return *(frame->top -= type_slots(type));
}

static Slot pop(Activation *frame, Type type) {
    return pop_cell(frame, type).slot;
}

static void shuffle(Activation *frame, Shuffle shuffle) {
    Cell taken[4];
    frame->top -= shuffle.taken;
    memcpy(taken, frame->top, shuffle.taken * sizeof(Cell));
    for (const char *digit = shuffle.order; *digit; digit++)
        *frame->top++ = taken[*digit - '0'];
}

/* ---- Bytecodes ---- */

static bool load_constant(Activation *frame, int index) {
    const ClassFile *file = frame->method->info->file;
    const Class *class;
    const Symbol *text;
    switch (constant_tag(file, index)) {
    case CONSTANT_INTEGER:
    case CONSTANT_FLOAT: push(frame, TYPE_INT, constant_number(file, index)); return true;
    case CONSTANT_LONG:
    case CONSTANT_DOUBLE: push(frame, TYPE_LONG, constant_number(file, index)); return true;
    case CONSTANT_CLASS:
        class = class_at(frame, index);
        return class && push_new(frame, class->mirror);
    case CONSTANT_STRING:
        text = constant_symbol(file, index);
        return push_new(frame, sandbox_new_string(bytes_of_text(text->text, text->length)));
    default: return false;
    }
}

static bool access_element(Activation *frame, Opcode opcode) {
    const OpcodeInfo *info = &opcode_table[opcode];
    bool is_store = opcode >= OPCODE_IASTORE;
    Slot value = is_store ? pop(frame, (Type)info->pops[2]) : NO_VALUE;
    int32_t index = pop(frame, TYPE_INT).as_int;
    Object *array = pop(frame, TYPE_OBJECT).as_object;
    if (!array || (uint32_t)index >= (uint32_t)((Array *)array)->length) return false;
    if (!is_store) {
        push_cell(frame, (Type)*info->pushes, sandbox_read_element(array, index));
        return true;
    }
    const Object *stored = opcode == OPCODE_AASTORE ? value.as_object : NULL;
    if (stored && !class_is_subtype(stored->class, array->class->component)) return false;
    sandbox_write(array, element_offset(array, index), array->class->element_type, value);
    return true;
}

/* A box's value counts as coming from where the box did, since small boxes are shared. */
static bool access_field(Activation *frame, Bytecode bytecode) {
    MemberReference member = constant_member(frame->method->info->file, bytecode.operand);
    const Class *class = class_at(frame, member.class_index);
    const Field *field = class ? class_find_field(class, member.name, member.descriptor) : NULL;
    bool is_static = bytecode.opcode <= OPCODE_PUTSTATIC;
    if (!field || is_static != !!(field->access & ACCESS_STATIC)) return false;
    bool is_write = bytecode.opcode == OPCODE_PUTSTATIC || bytecode.opcode == OPCODE_PUTFIELD;
    Slot value = is_write ? pop(frame, field->type) : NO_VALUE;
    Cell instance = is_static ? (Cell){0} : pop_cell(frame, TYPE_OBJECT);
    Object *holder = field_holder(field, instance.slot.as_object);
    if (!holder || (is_static && !is_initialized(field->owner))) return false;
    if (is_write) {
        sandbox_write(holder, field->offset, field->type, value);
        return true;
    }
    Cell read = sandbox_read_field(holder, field);
    if (unbox_value(holder, &value) != TYPE_VOID) read.origin = instance.origin;
    push_cell(frame, field->type, read);
    return true;
}

static bool invoke(Activation *frame, Bytecode bytecode) {
    MemberReference member = constant_member(frame->method->info->file, bytecode.operand);
    bool is_static = bytecode.opcode == OPCODE_INVOKESTATIC;
    frame->top -= descriptor_argument_slots(member.descriptor->text) + !is_static;
    const Object *receiver = is_static ? NULL : frame->top->slot.as_object;
    if (!is_static && !receiver) return false;
    bool is_virtual = !is_static && bytecode.opcode != OPCODE_INVOKESPECIAL;
    const Class *class = class_at(frame, member.class_index);
    if (!class && is_virtual) class = receiver->class;
    const Method *callee = class ? class_find_method(class, member.name, member.descriptor) : NULL;
    if (callee && is_virtual) callee = method_selected_by(receiver->class, callee);
    if (!callee || method_is_static(callee) != is_static) return false;
    Cell result;
    if ((is_static && !is_initialized(callee->owner)) || !run(callee, frame->top, &result)) {
        return false;
    }
    push_cell(frame, callee->info->result, result);
    return true;
}

static bool calculate_binary(Activation *frame, Opcode opcode) {
    const char *types = opcode_table[opcode].pops;
    Slot right = pop(frame, (Type)types[1]);
    Slot left = pop(frame, (Type)types[0]);
    Slot result;
    if (!calculate(operator_of_opcode(opcode), (Type)types[0], left, right, &result)) return false;
    push(frame, (Type)types[0], result);
    return true;
}

static bool holds(Operator comparison, Type type, Slot left, Slot right) {
    Slot result;
    return calculate(comparison, type, left, right, &result) && result.as_int;
}

static void compare(Activation *frame, Opcode opcode) {
    Type type = (Type)*opcode_table[opcode].pops;
    Slot right = pop(frame, type);
    Slot left = pop(frame, type);
    bool is_nan_greater = opcode == OPCODE_FCMPG || opcode == OPCODE_DCMPG;
    bool is_greater = holds(OPERATOR_GREATER, type, left, right) ||
                      (is_nan_greater && !holds(OPERATOR_LESS_OR_EQUAL, type, left, right));
    push(frame, TYPE_INT, int_value(is_greater ? 1 : holds(OPERATOR_EQUAL, type, left, right) - 1));
}

static bool is_branch_taken(Activation *frame, Opcode opcode) {
    bool has_two = opcode >= OPCODE_IF_ICMPEQ && opcode <= OPCODE_IF_ACMPNE;
    Slot right = has_two ? pop(frame, TYPE_INT) : NO_VALUE;
    Slot left = pop(frame, TYPE_INT);
    if (opcode >= OPCODE_IF_ACMPEQ) {
        return (left.as_object == right.as_object) ==
               (opcode == OPCODE_IF_ACMPEQ || opcode == OPCODE_IFNULL);
    }
    return holds(OPERATOR_EQUAL + opcode - (has_two ? OPCODE_IF_ICMPEQ : OPCODE_IFEQ), TYPE_INT,
                 left, right);
}

static void take_switch(Activation *frame, Bytecode bytecode, int at) {
    int32_t key = pop(frame, TYPE_INT).as_int;
    frame->next = bytecode.operand;
    for (int i = 0; i < bytecode.immediate; i++) {
        SwitchCase each = bytecode_switch_case(frame->method->info, at, i);
        if (each.key == key) frame->next = each.target;
    }
}

/* No object is an instance of a class that is not loaded, but it may be one of an array class. */
static bool check_type(Activation *frame, Bytecode bytecode) {
    const Object *object = frame->top[-1].slot.as_object;
    const Class *class = class_at(frame, bytecode.operand);
    if (object && !class && object->class->component) return false;
    const Symbol *name = constant_symbol(frame->method->info->file, bytecode.operand);
    if (object && !class && !is_reserved_name(name->text)) return false;
    bool is_instance = object && class && class_is_subtype(object->class, class);
    if (bytecode.opcode == OPCODE_CHECKCAST) return !object || is_instance;
    frame->top[-1] = (Cell){.slot = int_value(is_instance)};
    return true;
}

static bool allocate(Activation *frame, Bytecode bytecode) {
    if (bytecode.opcode == OPCODE_NEWARRAY) {
        const Class *class = class_of_primitive_array(newarray_element_type(bytecode.operand));
        return push_new(frame, sandbox_new_array(class, pop(frame, TYPE_INT).as_int));
    }
    const Class *class = class_at(frame, bytecode.operand);
    if (bytecode.opcode == OPCODE_NEW) {
        return is_initialized(class) && push_new(frame, sandbox_new_object(class));
    }
    return class &&
           push_new(frame, sandbox_new_array(class->array_class, pop(frame, TYPE_INT).as_int));
}

static bool measure_array(Activation *frame) {
    const Array *array = slot_array(pop(frame, TYPE_OBJECT));
    if (array) push(frame, TYPE_INT, int_value(array->length));
    return array != NULL;
}

/* No other thread runs meanwhile, so a monitor is as good as entered if no other one owns it. */
static bool can_lock(const Object *object) {
    if (!object || !(object->header & HEADER_LOCKED)) return object != NULL;
    const Thread *thread = thread_current();
    for (uint32_t i = 0; thread && i < thread->lock_count; i++) {
        if (thread->locks[i].object == object) return true;
    }
    return !thread;
}

static void push_small_constant(Activation *frame, Bytecode bytecode) {
    Type type = (Type)*opcode_table[bytecode.opcode].pushes;
    int32_t value = bytecode.immediate;
    if (type == TYPE_LONG) value = (int32_t)bytecode.opcode - OPCODE_LCONST_0;
    if (type == TYPE_FLOAT) value = (int32_t)bytecode.opcode - OPCODE_FCONST_0;
    if (type == TYPE_DOUBLE) value = (int32_t)bytecode.opcode - OPCODE_DCONST_0;
    push(frame, type, type == TYPE_OBJECT ? NO_VALUE : convert(int_value(value), TYPE_INT, type));
}

static bool execute(Activation *frame, Bytecode bytecode, int at) {
    Opcode opcode = bytecode.opcode;
    Type popped = (Type)*opcode_table[opcode].pops;
    Type pushed = (Type)*opcode_table[opcode].pushes;
    Cell *local = frame->locals + (opcode <= OPCODE_IINC ? bytecode.operand : 0);
    switch (opcode) {
    case OPCODE_NOP: break;
    case OPCODE_ACONST_NULL ... OPCODE_SIPUSH: push_small_constant(frame, bytecode); break;
    case OPCODE_LDC ... OPCODE_LDC2_W: return load_constant(frame, bytecode.operand);
    case OPCODE_ILOAD ... OPCODE_ALOAD: push_cell(frame, pushed, *local); break;
    case OPCODE_ISTORE ... OPCODE_ASTORE: *local = pop_cell(frame, popped); break;
    case OPCODE_IALOAD ... OPCODE_SALOAD:
    case OPCODE_IASTORE ... OPCODE_SASTORE: return access_element(frame, opcode);
    case OPCODE_POP ... OPCODE_SWAP: shuffle(frame, shuffle_of_opcode(opcode)); break;
    case OPCODE_IADD ... OPCODE_DREM:
    case OPCODE_ISHL ... OPCODE_LXOR: return calculate_binary(frame, opcode);
    case OPCODE_INEG ... OPCODE_DNEG:
        push(frame, popped, negate(popped, pop(frame, popped)));
        break;
    case OPCODE_IINC:
        *local = (Cell){.slot = int_value(local->slot.as_int + bytecode.immediate)};
        break;
    case OPCODE_I2L ... OPCODE_I2S:
        push(frame, pushed, convert(pop(frame, popped), popped, conversion_result(opcode)));
        break;
    case OPCODE_LCMP ... OPCODE_DCMPG: compare(frame, opcode); break;
    case OPCODE_IFEQ ... OPCODE_IF_ACMPNE:
    case OPCODE_IFNULL ... OPCODE_IFNONNULL:
        if (is_branch_taken(frame, opcode)) frame->next = bytecode.operand;
        break;
    case OPCODE_GOTO: frame->next = bytecode.operand; break;
    case OPCODE_TABLESWITCH ... OPCODE_LOOKUPSWITCH: take_switch(frame, bytecode, at); break;
    case OPCODE_GETSTATIC ... OPCODE_PUTFIELD: return access_field(frame, bytecode);
    case OPCODE_INVOKEVIRTUAL ... OPCODE_INVOKEINTERFACE: return invoke(frame, bytecode);
    case OPCODE_NEW ... OPCODE_ANEWARRAY: return allocate(frame, bytecode);
    case OPCODE_ARRAYLENGTH: return measure_array(frame);
    case OPCODE_CHECKCAST ... OPCODE_INSTANCEOF: return check_type(frame, bytecode);
    case OPCODE_MONITORENTER ... OPCODE_MONITOREXIT:
        return can_lock(pop(frame, TYPE_OBJECT).as_object);
    default: return false;
    }
    return true;
}

static bool interpret(Activation *frame, Cell *result) {
    const MethodInfo *info = frame->method->info;
    while (--steps_left > 0) {
        int at = frame->next;
        Bytecode bytecode = bytecode_decode(info, at);
        frame->next += bytecode.length;
        if (opcode_is_return(bytecode.opcode)) {
            *result = info->result == TYPE_VOID ? (Cell){0} : pop_cell(frame, info->result);
            return true;
        }
        if (!execute(frame, bytecode, at)) break;
    }
    return false;
}

static bool run(const Method *method, const Cell *arguments, Cell *result) {
    const MethodInfo *info = method->info;
    if (!info->code) return sandbox_call_native(method, arguments, result);
    int cell_count = info->max_locals + info->max_stack + CELLS_PER_CALL;
    if (used_cells + cell_count > MOST_CELLS) return false;
    if (method->access & ACCESS_SYNCHRONIZED) {
        const Object *monitor =
            method_is_static(method) ? method->owner->mirror : arguments[0].slot.as_object;
        if (!can_lock(monitor)) return false;
    }
    Cell cells[info->max_locals + info->max_stack + 1];
    memcpy(cells, arguments, info->argument_slots * sizeof(Cell));
    used_cells += cell_count;
    bool has_returned =
        interpret(&(Activation){method, cells, cells + info->max_locals, 0}, result);
    used_cells -= cell_count;
    return has_returned;
}

bool sandbox_call(const Method *method, const Cell *arguments, Cell *result) {
    steps_left = MOST_STEPS;
    if (method_is_static(method) && !is_initialized(method->owner)) return false;
    return run(method, arguments, result);
}
