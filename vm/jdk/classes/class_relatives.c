/* java.lang.Class: inner and outer classes, nests, and permitted subclasses. */
#include "classes.h"
#include "vitro/class/inner_classes.h"
#include "vitro/corelib/mirror.h"
#include "vitro/corelib/strings.h"
#include "vitro/heap/handle.h"
#include "vitro/jdk/builtins.h"
#include "vitro/runtime/access.h"
#include "vitro/runtime/resolve.h"

/* Of an attribute that starts with their number. */
static int row_count(Bytes attribute) {
    return attribute.data ? read_u16_at(attribute.data) : 0;
}

static int class_index_at(Bytes list, int position) {
    return read_u16_at(list.data + sizeof(uint16_t) * (position + 1));
}

BUILTIN(get_modifiers) {
    return int_value(class_modifiers(this_class(arguments)));
}

static bool check_agreement(Thread *thread, const Class *outer, const Class *inner,
                            bool is_member) {
    InnerClass row = inner_class_row(outer, inner);
    if (row.inner && (is_member ? constant_names_class(outer, row.outer, outer) : !row.outer)) {
        /* The outer class's loader may know another class by that name. */
        const Class *known = resolve_class(thread, outer->pool, row.inner);
        if (!known || known == inner) return known;
    }
    throw_new(thread, "java/lang/IncompatibleClassChangeError",
              "%s and %s disagree on InnerClasses attribute", class_external_name(outer),
              class_external_name(inner));
    return false;
}

BUILTIN(get_declaring_class) {
    Class *class = this_class(arguments);
    InnerClass row = inner_class_row(class, class);
    Bytes enclosing = class_attribute(class, "EnclosingMethod");
    if (!row.inner || (!row.outer && !enclosing.data)) return NO_VALUE;
    Class *outer =
        resolve_class(thread, class->pool, row.outer ? row.outer : read_u16_at(enclosing.data));
    if (!outer || !check_agreement(thread, outer, class, row.outer)) return NO_VALUE;
    return mirror_value(row.outer ? outer : NULL);
}

BUILTIN(get_simple_binary_name) {
    const Class *class = this_class(arguments);
    InnerClass row = inner_class_row(class, class);
    if (!row.name) return NO_VALUE;
    return object_value(string_intern_symbol(thread, constant_symbol(class->file, row.name)));
}

/* Consumes the list. */
static Slot list_value(Thread *thread, List *classes) {
    Array *array = NULL;
    if (!thread->exception) array = mirrors_of(thread, (Class **)classes->items, classes->count);
    list_clear(classes);
    return object_value(array);
}

BUILTIN(get_declared_classes) {
    const Class *class = this_class(arguments);
    ConstantPool *pool = class->pool;
    Bytes table = class_attribute(class, "InnerClasses");
    List members = {0};
    for (int i = 0; i < row_count(table) && pool == class->pool; i++) {
        InnerClass row = inner_class_at(table, i);
        if (!row.inner || !constant_names_class(class, row.outer, class)) continue;
        Class *inner = resolve_class(thread, pool, row.inner);
        if (!inner || !check_agreement(thread, class, inner, true)) break;
        list_add(&members, inner);
    }
    return list_value(thread, &members);
}

/* Gives the class, and the method's name and descriptor if there is a method. */
BUILTIN(get_enclosing_method) {
    enum { CLASS, NAME, DESCRIPTOR, LENGTH };
    ConstantPool *pool = this_class(arguments)->pool;
    Bytes enclosing = class_attribute(this_class(arguments), "EnclosingMethod");
    if (!enclosing.data) return NO_VALUE;
    Class *outer = resolve_class(thread, pool, read_u16_at(enclosing.data));
    Array *answer = outer ? NEW_ARRAY(thread, "java/lang/Object", LENGTH) : NULL;
    if (!answer) return NO_VALUE;
    HOLD(answer);
    array_set_reference(answer, CLASS, outer->mirror);
    int method_index = read_u16_at(enclosing.data + sizeof(uint16_t));
    if (!method_index) return object_value(answer);
    MemberReference method = constant_member(pool->file, method_index);
    Object *text = string_intern_symbol(thread, method.name);
    if (!text) return NO_VALUE;
    array_set_reference(answer, NAME, text);
    text = string_intern_symbol(thread, method.descriptor);
    array_set_reference(answer, DESCRIPTOR, text);
    return object_value(answer);
}

/* Passes over those that cannot be loaded, unless a VirtualMachineError is the reason. */
static void add_listed_classes(Thread *thread, ConstantPool *pool, Bytes list, List *classes) {
    for (int i = 0; i < row_count(list); i++) {
        Class *class = resolve_class(thread, pool, class_index_at(list, i));
        if (class && class->file) list_add(classes, class);
        if (!class && exception_is(thread, "java/lang/VirtualMachineError")) return;
        thread->exception = NULL;
    }
}

BUILTIN(get_nest_host) {
    return mirror_value(class_nest_host(thread, this_class(arguments)));
}

BUILTIN(get_nest_members) {
    Class *host = class_nest_host(thread, this_class(arguments));
    if (!host) return NO_VALUE;
    List listed = {0};
    add_listed_classes(thread, host->pool, class_nest_attribute(host, "NestMembers"), &listed);
    List members = {0};
    list_add(&members, host);
    for (uint32_t i = 0; i < listed.count && !thread->exception; i++) {
        if (class_nest_host(thread, listed.items[i]) == host) list_add(&members, listed.items[i]);
    }
    list_clear(&listed);
    return list_value(thread, &members);
}

BUILTIN(get_permitted_subclasses) {
    const Class *class = this_class(arguments);
    Bytes permitted = class_attribute(class, "PermittedSubclasses");
    if (!permitted.data) return NO_VALUE;
    List subclasses = {0};
    add_listed_classes(thread, class->pool, permitted, &subclasses);
    return list_value(thread, &subclasses);
}

static const BuiltinRow relative_builtins[] = {
    {"getModifiers", "()I", get_modifiers, UNTIL_21},
    {"getDeclaringClass0", "()Ljava/lang/Class;", get_declaring_class, ALL_JDKS},
    {"getSimpleBinaryName0", "()Ljava/lang/String;", get_simple_binary_name, ALL_JDKS},
    {"getDeclaredClasses0", "()[Ljava/lang/Class;", get_declared_classes, ALL_JDKS},
    {"getEnclosingMethod0", "()[Ljava/lang/Object;", get_enclosing_method, ALL_JDKS},
    {"getNestHost0", "()Ljava/lang/Class;", get_nest_host, ALL_JDKS},
    {"getNestMembers0", "()[Ljava/lang/Class;", get_nest_members, ALL_JDKS},
    {"getPermittedSubclasses0", "()[Ljava/lang/Class;", get_permitted_subclasses, ALL_JDKS},
};

REGISTER_BUILTINS("java/lang/Class", relative_builtins)
