/* Allocation, type checks and monitors. */
#include "builder.h"

#include "vitro/heap/heap.h"

/* ---- Allocation ---- */

static Place allocator_place(const void *field, AliasClass alias_class) {
    return (Place){address_constant(field), (int)alias_class};
}

/* The heap gives Eden out in small pieces. Only when it is used up must the code leave. */
static void require_room(const Value *end, const Value *size) {
    const Value *limit = load(allocator_place(&allocator->limit, ALIAS_VM), TYPE_OBJECT);
    const Value *fits = compute(IR_CONDITION, "icmp ule $v, $p", end, limit);
    int exit = safe_exit();
    int extending = new_label();
    int fitting = new_label();
    emit_line("br $v, label %$L, label %$L, !prof !1\n$L:", fits, fitting, extending, extending);
    const Value *has_room =
        compute(IR_CONDITION, "call zeroext i1 $a(i64 $l) cold", heap_extend_limit, size);
    emit_line("br $v, label %$L, label %$L, !prof !1\n$L:", has_room, fitting, exit, fitting);
}

const Value *allocate(Class *class, const Value *size) {
    Place top = allocator_place(&allocator->top, ALIAS_TOP);
    Place number = allocator_place(&allocator->next_header, ALIAS_NUMBER);
    Value *object = load(top, TYPE_OBJECT);
    const Value *end = compute(IR_POINTER, "getelementptr i8, $v, i64 $l", object, size);
    require_room(end, size);
    store(top, TYPE_OBJECT, end);
    const Value *header = load(number, TYPE_LONG);
    store(number, TYPE_LONG, compute(IR_LONG, "add $v, $n", header, 1 << HEADER_NUMBER_SHIFT));
    store((Place){object, ALIAS_CLASS}, TYPE_OBJECT, address_constant(class));
    store(place_at(object, offsetof(Object, header), ALIAS_HEADER), TYPE_LONG, header);
    note_effect();
    object->made = class;
    return object;
}

/* A negative length gives a huge size, for which there is never room. */
static const Value *allocate_array(const Instruction *instruction) {
    const Value *length = value_at(instruction->left);
    const Value *count = compute(IR_LONG, "zext i32 $i to i64", length);
    const Value *bytes = compute(IR_LONG, "mul $v, $n", count, instruction->right);
    const Value *raised =
        compute(IR_LONG, "add $v, $n", bytes, (int)(sizeof(Array) + sizeof(Slot) - 1));
    const Value *array =
        allocate(instruction->class, compute(IR_LONG, "and $v, $n", raised, -(int)sizeof(Slot)));
    store(place_at(array, offsetof(Array, length), ALIAS_LENGTH), TYPE_INT, length);
    return array;
}

void require_no_finalizer(const Value *object) {
    const Class *class = known_class(object);
    if (class) {
        require(constant(IR_CONDITION, !class->has_finalizer));
        return;
    }
    Place flag = place_at(load_class(object), offsetof(Class, has_finalizer), ALIAS_CONSTANT);
    require(compute(IR_CONDITION, "icmp eq $v, 0", load(flag, TYPE_BOOLEAN)));
}

/* ---- Type checks. The object is not null. ---- */

const Value *has_class(const Value *object, const Class *class) {
    const Class *known = known_class(object);
    if (known) return constant(IR_CONDITION, known == class);
    return compute(IR_CONDITION, "icmp eq i32 $i, $n", load_class(object), short_address(class));
}

void require_exact_class(const Value *object, Class *class) {
    require_not_null(object);
    if (known_class(object) == class) return;
    require(has_class(object, class));
    learn(object, FACT_EXACT_CLASS, class);
}

Class *only_class(const Site *site) {
    enum { CONVINCING_PASSES = 20 };
    if (!site || builder.is_cautious || site->hits[0] < CONVINCING_PASSES || site->classes[1]) {
        return NULL;
    }
    return from_short_address(site->classes[0], site);
}

static bool has_no_subtypes(const Class *class) {
    const Class *element = class_element(class);
    return element->type != TYPE_OBJECT || (element->access & ACCESS_FINAL);
}

static bool is_quick_to_check(const Class *class) {
    return has_no_subtypes(class) ||
           (!class->component && !class_is_interface(class) && class->depth < DISPLAY_DEPTH);
}

static const Value *is_instance(const Value *object, const Class *class) {
    if (is_known_subtype_of(object, class)) return constant(IR_CONDITION, true);
    if (known_class(object)) return constant(IR_CONDITION, false);
    if (has_no_subtypes(class)) return has_class(object, class);
    if (!is_quick_to_check(class)) {
        return compute(IR_CONDITION, "call zeroext i1 $a($v, ptr $a) readnone", help_is_subtype,
                       load_class(object), class);
    }
    size_t offset = offsetof(Class, display) + class->depth * sizeof(uint32_t);
    const Value *ancestor = load(place_at(load_class(object), offset, ALIAS_CONSTANT), TYPE_INT);
    return compute(IR_CONDITION, "icmp eq $v, $n", ancestor, short_address(class));
}

/* Where the full check is a call, the classes that the site has seen are tried first. The answer is
 * left in the given slot, on each of the paths. */
static void decide_instance(const Value *object, const Class *class, int slot, List *paths) {
    const Site *site = site_of(builder.scope->shape, builder.scope->instruction);
    bool tries_seen = site && !is_quick_to_check(class) && !known_class(object) &&
                      !site->has_other_classes && !is_known_subtype_of(object, class);
    for (int i = 0; tries_seen && i < SITE_CLASSES && site->classes[i]; i++) {
        const Class *seen = from_short_address(site->classes[i], site);
        Path *path = branch_off(has_class(object, seen), site->classes[1] ? -1 : 1);
        path->slots[slot] = constant(IR_INT, class_is_subtype(seen, class));
        add_path(paths, path);
    }
    builder.path->slots[slot] = is_instance(object, class);
    add_path(paths, suspend_path());
}

const Value *instance_test(const Value *object, const Class *class, bool of_null) {
    if (is_constant(object)) return constant(IR_INT, of_null);
    /* The slot above the operands is spare, but for a call. */
    int slot = builder.scope->end - 1;
    List paths = {0};
    if (!is_known_not_null(object)) {
        Path *null = branch_off(compute(IR_CONDITION, "icmp eq ptr $p, null", object), -1);
        null->slots[slot] = constant(IR_INT, of_null);
        add_path(&paths, null);
    }
    decide_instance(object, class, slot, &paths);
    join_paths(&paths, NULL);
    list_clear(&paths);
    const Value *answer = builder.path->slots[slot];
    builder.path->slots[slot] = NULL;
    return answer;
}

static void require_instance(const Value *object, Class *class) {
    if (is_constant(object) || is_known_subtype_of(object, class)) return;
    const Value *answer = instance_test(object, class, true);
    require(answer->type == IR_CONDITION || is_constant(answer)
                ? answer
                : compute(IR_CONDITION, "icmp ne i32 $i, 0", answer));
    bool is_exact = has_no_subtypes(class) && is_known_not_null(object) && !known_class(object);
    learn(object, is_exact ? FACT_EXACT_CLASS : FACT_SUBTYPE, class);
}

static void count_on_site(const Instruction *instruction, const Value *object) {
    const Site *site = site_of(builder.scope->shape, instruction);
    if (!site || !site->hits[0] || site->has_null || builder.is_cautious || is_constant(object))
        return;
    require_not_null(object);
    Class *seen = only_class(site);
    if (seen && !known_class(object) && !is_known_subtype_of(object, instruction->class)) {
        require_exact_class(object, seen);
    }
}

void require_storable(const Value *array, const Value *value) {
    if (is_constant(value)) return;
    Class *seen = only_class(site_of(builder.scope->shape, builder.scope->instruction));
    if (seen && !known_class(array)) require_exact_class(array, seen);
    const Class *class = known_class(array);
    if (class && class->component) {
        Class *component = class->component;
        if (is_quick_to_check(component) || known_class(value)) {
            require_instance(value, component);
            return;
        }
    }
    require(compute(IR_CONDITION, "call zeroext i1 $a(ptr $p, ptr $p) readonly", help_can_store,
                    array, value));
}

/* ---- Monitors ---- */

static void require_of_helper(const Value *has_succeeded) {
    require(has_succeeded);
    note_effect();
}

static const Value *frame_address(void) {
    return stack_place(builder.scope->frame).address;
}

static void lock(const Value *object) {
    require_of_helper(compute(IR_CONDITION, "call zeroext i1 $a(ptr $p, $v)", help_lock, object,
                              frame_address()));
}

static bool build_monitor_use(const Instruction *instruction) {
    const Scope *scope = builder.scope;
    switch (instruction->operation) {
    case OP_LOCK:
        require_not_null(value_at(instruction->left));
        lock(value_at(instruction->left));
        break;
    case OP_UNLOCK:
        require_not_null(value_at(instruction->left));
        require_of_helper(compute(IR_CONDITION, "call zeroext i1 $a(ptr $p)", help_unlock,
                                  value_at(instruction->left)));
        break;
    case OP_LOCK_METHOD:
        lock(method_is_static(scope->method) ? load_mirror(address_constant(scope->method->owner))
                                             : value_in(scope->locals));
        break;
    case OP_UNLOCK_METHOD:
        require_of_helper(compute(IR_CONDITION, "call zeroext i1 $a($v, i32 $n)",
                                  help_unlock_method, frame_address(), instruction->right));
        break;
    default: return false;
    }
    return true;
}

bool build_object_use(const Instruction *instruction) {
    switch (instruction->operation) {
    case OP_NEW:
        produce(allocate(instruction->class, constant(IR_LONG, (uint32_t)instruction->right)));
        break;
    case OP_NEW_ARRAY: produce(allocate_array(instruction)); break;
    case OP_REGISTER_FINALIZER: require_no_finalizer(value_at(instruction->left)); break;
    case OP_CAST_UNLINKED:
    case OP_INSTANCE_OF_UNLINKED:
        require(compute(IR_CONDITION, "icmp eq ptr $p, null", value_at(instruction->left)));
        if (instruction->operation == OP_INSTANCE_OF_UNLINKED) produce(constant(IR_INT, false));
        break;
    case OP_CAST_TO_CLASS:
    case OP_CAST_TO_TYPE:
        count_on_site(instruction, value_at(instruction->left));
        require_instance(value_at(instruction->left), instruction->class);
        break;
    case OP_INSTANCE_OF_CLASS:
    case OP_INSTANCE_OF_TYPE:
        count_on_site(instruction, value_at(instruction->left));
        produce(instance_test(value_at(instruction->left), instruction->class, false));
        break;
    default: return build_monitor_use(instruction);
    }
    return true;
}
