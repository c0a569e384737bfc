/* Linking: verification and preparation (JVMS 5.4.1 and 5.4.2). */
#include "../loading.h"
#include "vitro/corelib/strings.h"
#include "vitro/heap/heap.h"
#include "vitro/options/options.h"
#include "vitro/runtime/describe.h"
#include "vitro/runtime/observer.h"

static bool constrain_override(Thread *thread, const Method *method, const Method *overridden) {
    const Class *class = method->owner;
    const Class *super = overridden->owner;
    const Symbol *name = constraints_impose(class->loader, super->loader, method->descriptor);
    if (!name) return true;
    throw_new(thread, LINKAGE_ERROR,
              "loader constraint violation for class %s: when selecting overriding method '%s' the "
              "class loader %s of the selected method's type %s, and the class loader %s for its "
              "super type %s have different Class objects for the type %s used in the signature "
              "(%s; %s)",
              class_external_name(class), describe_method(method), describe_loader(class->loader),
              class_external_name(class), describe_loader(super->loader),
              class_external_name(super), describe_name(name), describe_place_and_parent(class),
              describe_place_and_parent(super));
    return false;
}

static bool constrain_overrides_of(Thread *thread, const Class *class, const Class *super) {
    for (int i = 0; i < class->method_count; i++) {
        const Method *method = class->methods[i];
        if (!can_be_overridden(method->name, method->access)) continue;
        const Method *overridden = class_declared_method(super, method->name, method->descriptor);
        if (!overridden || !method_is_overridable_in(overridden, class)) continue;
        if (!constrain_override(thread, method, overridden)) return false;
    }
    return true;
}

static bool constrain_implementation(Thread *thread, const Class *class, const Method *declared) {
    const Method *method = class_find_method(class, declared->name, declared->descriptor);
    const Class *interface = declared->owner;
    const Class *holder = method->owner;
    if (!can_be_overridden(method->name, method->access)) return true;
    const Symbol *name = constraints_impose(holder->loader, interface->loader, method->descriptor);
    if (!name) return true;
    throw_new(thread, LINKAGE_ERROR,
              "loader constraint violation in interface itable initialization for class %s: when "
              "selecting method '%s' the class loader %s for super interface %s, and the class "
              "loader %s of the selected method's %s, %s have different Class objects for the type "
              "%s used in the signature (%s; %s)",
              class_external_name(class), describe_method(declared),
              describe_loader(interface->loader), class_external_name(interface),
              describe_loader(holder->loader), describe_kind(holder), class_external_name(holder),
              describe_name(name), describe_place_and_parent(interface),
              describe_place_and_parent(holder));
    return false;
}

static bool constrain_implementations(Thread *thread, const Class *class, const Class *interface) {
    for (int i = 0; i < interface->method_count; i++) {
        const Method *declared = interface->methods[i];
        if (!can_be_overridden(declared->name, declared->access)) continue;
        if (!constrain_implementation(thread, class, declared)) return false;
    }
    return true;
}

/* The JDK's java.* types name only one another in their methods, and on those all loaders agree. */
static bool may_disagree_with(const Class *supertype) {
    return !is_reserved_name(supertype->name->text);
}

static bool has_supertypes_of_other_loaders(const Class *class) {
    for (const Class *super = class->super; super; super = super->super) {
        if (super->loader != class->loader && may_disagree_with(super)) return true;
    }
    for (uint32_t i = 0; i < class->all_interfaces.count; i++) {
        const Class *interface = class->all_interfaces.members[i];
        if (interface->loader != class->loader && may_disagree_with(interface)) return true;
    }
    return false;
}

/* A method and the one that it overrides must mean the same classes by their descriptor. */
static bool impose_constraints(Thread *thread, const Class *class) {
    if (class->loader == loader_boot() || class_is_interface(class)) return true;
    if (!has_supertypes_of_other_loaders(class)) return true;
    for (const Class *super = class->super; super; super = super->super) {
        if (super->loader == class->loader) continue;
        if (!constrain_overrides_of(thread, class, super)) return false;
    }
    for (uint32_t i = 0; i < class->all_interfaces.count; i++) {
        if (!constrain_implementations(thread, class, class->all_interfaces.members[i])) {
            return false;
        }
    }
    return true;
}

bool field_assign_constant(Thread *thread, const Field *field) {
    const ClassFile *file = field->owner->file;
    int index = field->info->constant_value;
    if (!index || !(field->access & ACCESS_STATIC)) return true;
    Slot value = field->type == TYPE_OBJECT
                     ? object_value(string_intern_symbol(thread, constant_symbol(file, index)))
                     : constant_number(file, index);
    if (thread->exception) return false;
    object_write(field->owner->mirror, field->offset, field->type, value);
    return true;
}

static bool assign_constant_values(Thread *thread, const Class *class) {
    for (int i = 0; i < class->field_count; i++) {
        if (!field_assign_constant(thread, &class->fields[i])) return false;
    }
    return true;
}

static bool needs_verifying(const Class *class) {
    return options.verify && class->loader != loader_boot() && !class->skips_access_checks;
}

static bool link_supertypes(Thread *thread, const Class *class) {
    if (!native_stack_has_room(thread)) return false;
    if (class->super && !class_link(thread, class->super)) return false;
    for (int i = 0; i < class->interface_count; i++) {
        if (!class_link(thread, class->interfaces[i])) return false;
    }
    return true;
}

/* Verifying may run a loader, and so another thread may link the class meanwhile. The steps after
 * it run no Java code unless they fail. */
bool class_link(Thread *thread, Class *class) {
    if (class->state != CLASS_LOADED) return true;
    Object *mirror = class->mirror;
    HOLD(mirror);
    if (!link_supertypes(thread, class)) return false;
    if (needs_verifying(class) && !class_verify(thread, class)) return false;
    if (class->state != CLASS_LOADED) return true;
    if (!impose_constraints(thread, class) || !assign_constant_values(thread, class)) return false;
    class->state = CLASS_LINKED;
    NOTIFY(class_prepared, thread, class);
    return !thread->exception;
}
