/* Looks at the heap for what loads will find.
 *
 * A method handle is a tree of objects that never change, and a call through it is only fast if the
 * code knows that tree. So an object of java.lang.invoke is made certain: it comes from a constant,
 * or a guard checks its allocation number. Its final fields are then certain too. Any other object
 * in a final field is only a guess, since reflection can change that field. */
#include "builder.h"

#include "vitro/corelib/method_handles.h"
#include "vitro/heap/heap.h"

static bool name_starts_with(const Class *class, const char *prefix) {
    return strncmp(class->name->text, prefix, strlen(prefix)) == 0;
}

static bool is_of_method_handles(const Class *class) {
    return name_starts_with(class, "java/lang/invoke/");
}

const Value *certainly(Value *value, Object *object) {
    value->guess = object;
    value->is_certain = object != NULL;
    return value;
}

Class *certain_class(const Value *mirror) {
    bool is_mirror = mirror->is_certain && mirror->guess->class->is_mirror_class;
    return is_mirror ? mirror_class(mirror->guess) : NULL;
}

static const Value *made_certain(Value *value, Object *guess) {
    if (!guess || builder.is_cautious) return value;
    require_not_null(value);
    const Value *header = load(place_at(value, offsetof(Object, header), ALIAS_HEADER), TYPE_LONG);
    const Value *number = compute(IR_LONG, "lshr $v, $n", header, HEADER_NUMBER_SHIFT);
    require(compute(IR_CONDITION, "icmp eq $v, $N", number, (int64_t)object_number(guess)));
    return certainly(value, guess);
}

static const Field *field_at(const Object *object, size_t offset, Type type) {
    const Field *field = object_field_at(object, offset);
    return field && field->offset == offset && field->type == type ? field : NULL;
}

static bool is_stable(const Field *field) {
    return attribute_has_annotation(field->owner->file, field->info->attributes,
                                    "Ljdk/internal/vm/annotation/Stable;");
}

/* The class library changes these two, final though they are. */
static bool is_form(const Field *field) {
    return field->name == SYMBOL("form") && field->owner->name == SYMBOL(METHOD_HANDLE);
}

static bool is_target_of_call_site(const Field *field) {
    return field->name == SYMBOL("target") &&
           field->owner->name == SYMBOL("java/lang/invoke/CallSite");
}

static const Value *load_part_of_handle(const Value *holder, const Field *field) {
    Slot found = object_read(holder->guess, field->offset, field->type);
    bool is_final = (field->access & ACCESS_FINAL) && !is_target_of_call_site(field);
    if (is_final && (field->type != TYPE_OBJECT || !found.as_object)) {
        return constant(ir_type_of(field->type), found.bits);
    }
    Place place = field_place(holder, field->offset);
    if (is_final) place.alias_class = ALIAS_CONSTANT;
    Value *value = load(place, field->type);
    if (field->type != TYPE_OBJECT) return value;
    value->has_stable_parts = is_stable(field);
    if (is_final) return certainly(value, found.as_object);
    bool is_lasting = is_stable(field) || is_target_of_call_site(field);
    return is_lasting ? made_certain(value, found.as_object) : value;
}

/* The only long field that such a class reads is the buffer's address. */
static bool is_direct_buffer(const Class *class) {
    return name_starts_with(class, "java/nio/Direct");
}

const Value *load_field(const Value *object, size_t offset, Type type) {
    const Field *field = object->guess ? field_at(object->guess, offset, type) : NULL;
    if (field && object->is_certain && is_of_method_handles(field->owner) && !is_form(field)) {
        return load_part_of_handle(object, field);
    }
    Value *value = load(field_place(object, offset), type);
    if (type == TYPE_LONG && is_direct_buffer(builder.scope->method->owner))
        value->buffer_address = value;
    bool is_guessed = field && type == TYPE_OBJECT &&
                      ((field->access & ACCESS_FINAL) || field->name == SYMBOL("vmentry"));
    if (is_guessed) value->guess = OBJECT_FIELD(Object *, object->guess, offset);
    return value;
}

const Value *load_handle(Handle handle) {
    return certainly(load((Place){address_constant(handle), ALIAS_CONSTANT}, TYPE_OBJECT), *handle);
}

const Value *load_static(const Value *mirror, const Class *class, size_t offset, Type type) {
    Value *value = load(field_place(mirror, offset), type);
    const Field *field = type == TYPE_OBJECT ? field_at(class->mirror, offset, type) : NULL;
    if (!field || !(field->access & ACCESS_FINAL)) return value;
    Object *found = OBJECT_FIELD(Object *, class->mirror, offset);
    value->guess = found;
    bool is_worth_a_guard =
        found && (is_of_method_handles(found->class) || found->class->is_mirror_class);
    return is_worth_a_guard ? made_certain(value, found) : value;
}

const Value *load_element(const Value *array, const Value *index, Type type) {
    Value *value = load(element_place(array, index, type), type);
    const Array *known =
        array->is_certain && array->has_stable_parts ? (Array *)array->guess : NULL;
    if (!known || !is_constant(index) || known->object.class->element_type != TYPE_OBJECT ||
        (uint32_t)index->bits >= (uint32_t)known->length) {
        return value;
    }
    return made_certain(value, ARRAY_ELEMENTS(Object *, known)[(uint32_t)index->bits]);
}
