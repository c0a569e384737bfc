/* Field and method resolution (JVMS 5.4.3.2 to 5.4.3.4), and the linking checks of calls. */
#include "../loading.h"
#include "vitro/base/release.h"
#include "vitro/base/world.h"
#include "vitro/classfile/opcodes.h"
#include "vitro/runtime/access.h"
#include "vitro/runtime/describe.h"

#define NO_SUCH_METHOD_ERROR "java/lang/NoSuchMethodError"

static const char *describe_query(const MemberQuery *query) {
    return describe_signature(query->named, query->name, query->descriptor);
}

static void append_nest_problems(Buffer *message, const Class *from, const Class *owner) {
    const char *first = from->nest_problem;
    const char *second = owner->nest_problem;
    if (!first && !second) return;
    buffer_format(message, ", (%s%s%s)", first ? first : "", first && second ? ", " : "",
                  second ? second : "");
}

/* `member` is as "field p.A.count". */
static void throw_inaccessible(Thread *thread, const Class *from, const Class *owner, int access,
                               const char *member) {
    Buffer message = {0};
    buffer_format(&message, "class %s tried to access %s%s%s%s (%s)", class_external_name(from),
                  access & ACCESS_ABSTRACT ? "abstract " : "",
                  access & ACCESS_PROTECTED ? "protected " : "",
                  access & ACCESS_PRIVATE ? "private " : "", member, describe_places(from, owner));
    if (access & ACCESS_PRIVATE) append_nest_problems(&message, from, owner);
    throw_new(thread, ILLEGAL_ACCESS_ERROR, "%s", message.data);
    buffer_clear(&message);
}

static bool check_field_access(Thread *thread, const MemberQuery *query, const Field *field) {
    if (member_is_accessible(thread, query->from, query->named, field->owner, field->access)) {
        return true;
    }
    if (thread->exception) return false;
    WORLD_SCOPED char *member =
        world_format("field %s.%s", class_external_name(field->owner), field->name->text);
    throw_inaccessible(thread, query->from, field->owner, field->access, member);
    return false;
}

static bool constrain_field(Thread *thread, const Class *from, const Field *field) {
    const Class *owner = field->owner;
    const Symbol *name = constraints_impose(from->loader, owner->loader, field->descriptor);
    if (!name) return true;
    throw_new(thread, LINKAGE_ERROR,
              "loader constraint violation: when resolving field \"%s\" of type %s, the class "
              "loader %s of the current class, %s, and the class loader %s for the field's "
              "defining %s, %s, have different Class objects for type %s (%s; %s)",
              field->name->text, describe_name(name), describe_loader(from->loader),
              class_external_name(from), describe_loader(owner->loader), describe_kind(owner),
              class_external_name(owner), describe_name(name), describe_place_and_parent(from),
              describe_place_and_parent(owner));
    return false;
}

static void throw_no_field(Thread *thread, const MemberQuery *query) {
    const char *error = "java/lang/NoSuchFieldError";
    if (jdk_is(JDK_17)) {
        throw_new(thread, error, "%s", query->name->text);
        return;
    }
    throw_new(thread, error, "Class %s does not have member field '%s %s'",
              class_external_name(query->named), describe_type(query->descriptor->text),
              query->name->text);
}

Field *lookup_field(Thread *thread, const MemberQuery *query) {
    Field *field = class_find_field(query->named, query->name, query->descriptor);
    if (!field) {
        throw_no_field(thread, query);
        return NULL;
    }
    if (!query->from) return field;
    if (!query->skips_access_check && !check_field_access(thread, query, field)) return NULL;
    return constrain_field(thread, query->from, field) ? field : NULL;
}

static bool check_method_access(Thread *thread, const MemberQuery *query, const Method *method) {
    /* An array's clone is Object's, but public. */
    if (query->named->component && method->name == SYMBOL("clone")) return true;
    if (member_is_accessible(thread, query->from, query->named, method->owner, method->access)) {
        return true;
    }
    if (thread->exception) return false;
    WORLD_SCOPED char *member = world_format("method '%s'", describe_method(method));
    throw_inaccessible(thread, query->from, method->owner, method->access, member);
    return false;
}

static bool constrain_method(Thread *thread, const MemberQuery *query, const Method *method) {
    const Class *from = query->from;
    const Class *owner = method->owner;
    const Symbol *name = constraints_impose(from->loader, owner->loader, method->descriptor);
    if (!name) return true;
    throw_new(thread, LINKAGE_ERROR,
              "loader constraint violation: when resolving %smethod '%s' the class loader %s of "
              "the current class, %s, and the class loader %s for the method's defining class, "
              "%s, have different Class objects for the type %s used in the signature (%s; %s)",
              query->is_interface_method ? "interface " : "", describe_query(query),
              describe_loader(from->loader), from->name->text, describe_loader(owner->loader),
              owner->name->text, name->text, describe_place_and_parent(from),
              describe_place_and_parent(owner));
    return false;
}

static bool check_kind_of_class(Thread *thread, const MemberQuery *query) {
    bool is_interface = class_is_interface(query->named);
    if (is_interface == query->is_interface_method) return true;
    if (query->opcode == OPCODE_INVOKESTATIC || query->opcode == OPCODE_INVOKESPECIAL) {
        throw_new(thread, INCOMPATIBLE_CHANGE_ERROR, "Method '%s' must be %sMethodref constant",
                  describe_query(query), is_interface ? "Interface" : "");
        return false;
    }
    throw_new(thread, INCOMPATIBLE_CHANGE_ERROR, "Found %s %s, but %s was expected",
              is_interface ? "interface" : "class", class_external_name(query->named),
              is_interface ? "class" : "interface");
    return false;
}

static Method *find_polymorphic(const MemberQuery *query) {
    for (const Class *class = query->named; class; class = class->super) {
        if (!class->has_polymorphic_methods) continue;
        Method *method = class_declared_method(class, query->name, NULL);
        if (method && method_is_polymorphic(method)) return method;
    }
    return NULL;
}

/* A lambda, or a frame of an old body, may outlive the private method that it calls. */
static Method *find_removed(const MemberQuery *query) {
    const List *removed = &query->named->removed_methods;
    for (uint32_t i = removed->count; i-- > 0;) {
        Method *method = removed->items[i];
        bool is_named = method->name == query->name && method->descriptor == query->descriptor;
        if (is_named && (method->access & ACCESS_PRIVATE)) return method;
    }
    return NULL;
}

Method *lookup_method(Thread *thread, const MemberQuery *query) {
    if (!check_kind_of_class(thread, query)) return NULL;
    Method *method = class_find_method(query->named, query->name, query->descriptor);
    if (!method) method = find_polymorphic(query);
    if (!method) method = find_removed(query);
    if (!method) {
        throw_new(thread, NO_SUCH_METHOD_ERROR, "'%s'", describe_query(query));
        return NULL;
    }
    if (!query->from) return method;
    if (!check_method_access(thread, query, method)) return NULL;
    return constrain_method(thread, query, method) ? method : NULL;
}

static bool check_staticness(Thread *thread, const MemberQuery *query, const Method *method) {
    int opcode = query->opcode;
    if (method_is_static(method) == (opcode == OPCODE_INVOKESTATIC)) return true;
    const char *complaint = "Expecting non-static method";
    if (opcode == OPCODE_INVOKESTATIC) complaint = "Expected static method";
    if (opcode == OPCODE_INVOKEINTERFACE) complaint = "Expected instance not static method";
    const Class *holder = opcode == OPCODE_INVOKEINTERFACE ? query->named : method->owner;
    throw_new(thread, INCOMPATIBLE_CHANGE_ERROR, "%s '%s'", complaint,
              describe_signature(holder, method->name, method->descriptor));
    return false;
}

static bool is_direct_supertype(const Class *interface, const Class *class) {
    for (int i = 0; i < class->interface_count; i++) {
        if (class->interfaces[i] == interface) return true;
    }
    return false;
}

static bool check_special_interface(Thread *thread, const MemberQuery *query) {
    const Class *from = query->from;
    if (!from || !class_is_interface(query->named) || from == query->named) return true;
    if (from->skips_access_checks || is_direct_supertype(query->named, from)) return true;
    throw_new(thread, INCOMPATIBLE_CHANGE_ERROR,
              "Interface method reference: '%s', is in an indirect superinterface of %s",
              describe_query(query), class_external_name(from));
    return false;
}

static Method *find_instance_method(const Class *class, const Method *resolved) {
    Method *method = class_search_superclasses(class, resolved->name, resolved->descriptor);
    while (method && method_is_static(method)) {
        class = method->owner->super;
        method = class ? class_search_superclasses(class, method->name, method->descriptor) : NULL;
    }
    return method;
}

/* A call that names any superclass starts from the direct one. */
static Method *select_special(Thread *thread, const MemberQuery *query, Method *resolved) {
    const Class *start = query->named;
    const Class *from = query->from;
    if (from && from != start && class_extends(from, start)) start = from->super;
    Method *selected = find_instance_method(start, resolved);
    if (!selected) selected = class_select_default(thread, start, resolved);
    if (selected && !(selected->access & ACCESS_ABSTRACT)) return selected;
    if (!thread->exception) throw_new(thread, ABSTRACT_METHOD_ERROR, "'%s'", describe_query(query));
    return NULL;
}

Method *lookup_check_call(Thread *thread, const MemberQuery *query, Method *resolved) {
    if (!check_staticness(thread, query, resolved)) return NULL;
    if (query->opcode != OPCODE_INVOKESPECIAL) return resolved;
    if (resolved->is_removed) return resolved;
    if (resolved->name != SYMBOL("<init>")) {
        return check_special_interface(thread, query) ? select_special(thread, query, resolved)
                                                      : NULL;
    }
    if (resolved->owner == query->named) return resolved;
    throw_new(thread, NO_SUCH_METHOD_ERROR, "%s: method '%s' not found",
              class_external_name(query->named),
              describe_signature(NULL, resolved->name, resolved->descriptor));
    return NULL;
}
