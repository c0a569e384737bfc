#include "checks.h"

#include "../library/enums.h"
#include "../loading.h"
#include "../verify/verifier.h"
#include "shapes.h"
#include "versions.h"
#include "vitro/base/world.h"
#include "vitro/options/options.h"
#include "vitro/runtime/describe.h"

/* ---- Methods ---- */

static const ClassFile *newest_file(const Class *class) {
    const ClassFile *next = class_next_file(class);
    return next ? next : class->file;
}

/* The method of that name and descriptor that the class will have after this redefinition. */
static const MethodInfo *newest_method(const Class *class, const MethodInfo *like) {
    const ClassFile *file = newest_file(class);
    for (int i = 0; file && i < file->method_count; i++) {
        const MethodInfo *info = &file->methods[i];
        if (info->name == like->name && info->descriptor == like->descriptor) return info;
    }
    return NULL;
}

static const Class *find_overrider(const Class *class, const MethodInfo *info) {
    if (!can_be_overridden(info->name, info->access)) return NULL;
    for (const Class *other = class_next(class); other; other = class_next(other)) {
        if (!class_extends(other, class)) continue;
        const MethodInfo *method = newest_method(other, info);
        if (method && can_be_overridden(method->name, method->access)) return other;
    }
    return NULL;
}

/* For a method that is new, or has new modifiers. */
static Refusal check_finality(Batch *batch, const Class *class, const MethodInfo *info) {
    const char *name = describe_signature(NULL, info->name, info->descriptor);
    const Method *overridden = class_overridden_final_method(class, info);
    const MethodInfo *newest = overridden ? newest_method(overridden->owner, info) : NULL;
    if (newest && (newest->access & ACCESS_FINAL)) {
        return batch_refuse(batch, class, REFUSAL_VERIFICATION, "%s overrides a final method of %s",
                            name, class_external_name(overridden->owner));
    }
    const Class *overrider = info->access & ACCESS_FINAL ? find_overrider(class, info) : NULL;
    if (!overrider) return REFUSAL_NONE;
    return batch_refuse(batch, class, REFUSAL_VERIFICATION, "%s is final, but %s overrides it",
                        name, class_external_name(overrider));
}

static Refusal check_methods(Batch *batch, const Candidate *candidate) {
    const Class *class = candidate->class;
    bool are_fixed = batch->flags & REDEFINE_SAME_METHODS;
    int kept = 0;
    for (int i = 0; i < candidate->file->method_count; i++) {
        const MethodInfo *info = &candidate->file->methods[i];
        const Method *old = class_declared_method(class, info->name, info->descriptor);
        if (!old && are_fixed) return REFUSAL_METHOD_ADDED;
        kept += old != NULL;
        if (old && !((old->access ^ info->access) & ~ACCESS_NATIVE)) continue;
        if (old && (batch->flags & REDEFINE_SAME_SHAPE)) return REFUSAL_METHOD_MODIFIERS;
        Refusal refusal = check_finality(batch, class, info);
        if (refusal) return refusal;
    }
    return kept != class->method_count && are_fixed ? REFUSAL_METHOD_REMOVED : REFUSAL_NONE;
}

Refusal check_same_shape(Batch *batch, Candidate *candidate) {
    Refusal refusal = compare_shapes(candidate->class->file, candidate->file);
    return refusal ? refusal : check_methods(batch, candidate);
}

/* ---- Supertypes ---- */

/* Whether `class` is among the interface's supertypes, as they will be. */
static bool leads_to(const Batch *batch, const Class *interface, const Class *class, Table *seen) {
    if (interface == class) return true;
    if (table_get(seen, key_of(interface))) return false;
    table_put(seen, key_of(interface), seen);
    const Candidate *candidate = batch_find(batch, interface);
    bool is_changed = candidate && candidate->interfaces;
    Class **supers = is_changed ? candidate->interfaces : interface->interfaces;
    int count = is_changed ? candidate->file->interface_count : interface->interface_count;
    for (int i = 0; i < count; i++) {
        if (leads_to(batch, supers[i], class, seen)) return true;
    }
    return false;
}

static Refusal load_interface(Batch *batch, const Class *class, const Symbol *name,
                              Class **loaded) {
    Thread *thread = batch->thread;
    Class *interface = *loaded = class_load(thread, class->loader, name);
    if (!interface || !class_link(thread, interface) ||
        !class_check_interface(thread, class, interface)) {
        return batch_refuse_for_exception(batch, class, REFUSAL_HIERARCHY);
    }
    Table seen = {0};
    bool is_circular = leads_to(batch, interface, class, &seen);
    table_clear(&seen);
    if (class_is_interface(interface) && !is_circular) return REFUSAL_NONE;
    return batch_refuse(batch, class, REFUSAL_HIERARCHY, "%s %s", describe_name(name),
                        is_circular ? "already extends it" : "is not an interface");
}

static Refusal load_interfaces(Batch *batch, Candidate *candidate) {
    const ClassFile *file = candidate->file;
    if (files_have_same_supertypes(candidate->class->file, file)) return REFUSAL_NONE;
    Class **interfaces = world_allocate((file->interface_count + 1U) * sizeof(Class *));
    for (int i = 0; i < file->interface_count; i++) {
        Refusal refusal =
            load_interface(batch, candidate->class, file->interface_names[i], &interfaces[i]);
        if (refusal) return refusal;
    }
    candidate->interfaces = interfaces;
    return REFUSAL_NONE;
}

/* ---- Modifiers and fields ---- */

static Refusal check_modifiers(Batch *batch, const Class *class, int access) {
    if ((class->access ^ access) & ACCESS_INTERFACE) {
        return batch_refuse(batch, class, REFUSAL_CLASS_MODIFIERS, "it would become %s",
                            access & ACCESS_INTERFACE ? "an interface" : "a class");
    }
    /* An enum is final unless a constant has a body. Its old constants just lose theirs. */
    if (!(access & ~class->access & ACCESS_FINAL) || (access & ACCESS_ENUM)) return REFUSAL_NONE;
    for (const Class *other = class_next(class); other; other = class_next(other)) {
        if (other->super != class) continue;
        return batch_refuse(batch, class, REFUSAL_CLASS_MODIFIERS, "it is final, but %s extends it",
                            class_external_name(other));
    }
    return REFUSAL_NONE;
}

/* The VM finds fields of the class library by name, and arrays can have none. */
static Refusal check_library_fields(Batch *batch, const Class *class, const ClassFile *file) {
    if (!class->super && file->field_count > 0) {
        return batch_refuse(batch, class, REFUSAL_SCHEMA, "the field %s cannot be added to it",
                            file->fields[0].name->text);
    }
    for (int i = 0; class->loader == loader_boot() && i < class->field_count; i++) {
        const Field *field = &class->fields[i];
        if (file_keeps_field(file, field)) continue;
        return batch_refuse(batch, class, REFUSAL_SCHEMA,
                            "the field %s cannot be removed from a boot class", field->name->text);
    }
    return REFUSAL_NONE;
}

Refusal check_new_shape(Batch *batch, Candidate *candidate) {
    const Class *class = candidate->class;
    const ClassFile *file = candidate->file;
    if (file->name != class->name) {
        return batch_refuse(batch, class, REFUSAL_NAME, "the class file is that of %s",
                            describe_name(file->name));
    }
    if (candidate->retires) return REFUSAL_NONE;
    if (file->super_name != class->file->super_name) {
        return batch_refuse(batch, class, REFUSAL_HIERARCHY, "its superclass would become %s",
                            file->super_name ? describe_name(file->super_name) : "none");
    }
    const FieldInfo *surplus = enum_constant_beyond_sets(class, file);
    if (surplus) {
        return batch_refuse(batch, class, REFUSAL_SCHEMA,
                            "%s would be its 65th constant, which its EnumSets cannot hold",
                            surplus->name->text);
    }
    Refusal refusal = check_modifiers(batch, class, file->access);
    if (!refusal) refusal = check_library_fields(batch, class, file);
    if (!refusal) refusal = load_interfaces(batch, candidate);
    return refusal ? refusal : check_methods(batch, candidate);
}

/* ---- Code ---- */

typedef struct BatchSubject {
    Subject subject; /* first, so that load_newest can find the batch */
    const Batch *batch;
} BatchSubject;

/* New code means a successor where it names a class that retires. */
static Class *load_newest(const Subject *subject, const Symbol *name) {
    Class *class = class_load(subject->thread, subject->class->loader, name);
    const Candidate *candidate = batch_find(((const BatchSubject *)subject)->batch, class);
    return candidate && candidate->successor ? candidate->successor : class;
}

Refusal check_code(Batch *batch, Candidate *candidate) {
    Thread *thread = batch->thread;
    Class *class = candidate->retires ? candidate->successor : candidate->class;
    if (!class || !options.verify || class->skips_access_checks) return REFUSAL_NONE;
    if ((batch->flags & REDEFINE_TRUST_BOOT) && class->loader == loader_boot()) return REFUSAL_NONE;
    BatchSubject subject = {{class, candidate->file, load_newest, thread}, batch};
    if (verify_or_throw(&subject.subject)) return REFUSAL_NONE;
    Refusal refusal = batch_refuse_for_exception(batch, class, REFUSAL_VERIFICATION);
    if (!candidate->is_bystander) return refusal;
    candidate->file = NULL;
    return REFUSAL_NONE;
}
