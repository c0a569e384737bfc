/* Resolves classes and the other loadable constants (JVMS 5.4.3.1, 5.4.3.5 and 5.4.3.6). */
#include "../library/linkage.h"
#include "../loading.h"
#include "../pool.h"
#include "vitro/base/world.h"
#include "vitro/corelib/boxes.h"
#include "vitro/corelib/strings.h"
#include "vitro/runtime/access.h"

Class *resolved_class(const ConstantPool *pool, int index) {
    return pool_entry(pool, index);
}

static Class *load_accessible_class(Thread *thread, ConstantPool *pool, int index) {
    Class *owner = pool->owner;
    /* This is the only way to refer to a hidden class. */
    if (index == pool->file->this_index) return owner;
    Class *class = class_load(thread, owner->loader, constant_symbol(pool->file, index));
    if (!class || !jdk_check_package_access(thread, owner, class)) return NULL;
    return class_check_access(thread, owner, class) ? class : NULL;
}

Class *resolve_class(Thread *thread, ConstantPool *pool, int index) {
    Class *class = pool_entry(pool, index);
    if (class) return class;
    if (pool_repeat_failure(thread, pool, index)) return NULL;
    class = load_accessible_class(thread, pool, index);
    if (pool_entry(pool, index)) {
        thread->exception = NULL;
        return pool_entry(pool, index);
    }
    if (!class) pool_keep_failure(thread, pool, index);
    if (!class || pool_repeat_failure(thread, pool, index)) return NULL;
    pool_set_entry(pool, index, class);
    return class;
}

static Handle resolve_string(Thread *thread, ConstantPool *pool, int index) {
    Handle handle = pool_entry(pool, index);
    if (handle) return handle;
    Object *string = string_intern_symbol(thread, constant_symbol(pool->file, index));
    if (!string) return NULL;
    handle = handle_create_for_class(pool->owner, string);
    pool_set_entry(pool, index, (void *)handle);
    return handle;
}

static Object *compute(Thread *thread, ConstantPool *pool, int index) {
    /* A dynamic constant may be among its own arguments. */
    if (!native_stack_has_room(thread)) return NULL;
    switch (constant_tag(pool->file, index)) {
    case CONSTANT_METHOD_TYPE:
        return jdk_method_type(thread, pool->owner, constant_symbol(pool->file, index));
    case CONSTANT_METHOD_HANDLE: return jdk_method_handle_constant(thread, pool, index);
    default: return jdk_dynamic_constant(thread, pool, index);
    }
}

static bool is_primitive(const ClassFile *file, int index) {
    if (constant_tag(file, index) != CONSTANT_DYNAMIC) return false;
    return type_of_descriptor(constant_member(file, index).descriptor->text) != TYPE_OBJECT;
}

static const Constant *resolve_computed(Thread *thread, ConstantPool *pool, int index) {
    if (pool_entry(pool, index)) return pool_entry(pool, index);
    if (pool_repeat_failure(thread, pool, index)) return NULL;
    Object *value = compute(thread, pool, index);
    if (pool_entry(pool, index)) {
        thread->exception = NULL;
        return pool_entry(pool, index);
    }
    if (thread->exception) pool_keep_failure(thread, pool, index);
    if (thread->exception || pool_repeat_failure(thread, pool, index)) return NULL;
    Constant *constant = world_allocate(sizeof(Constant));
    if (is_primitive(pool->file, index)) {
        unbox_value(value, &constant->primitive);
    } else {
        constant->reference = handle_create_for_class(pool->owner, value);
    }
    pool_set_entry(pool, index, constant);
    return constant;
}

bool resolve_constant(Thread *thread, ConstantPool *pool, int index, Constant *constant) {
    *constant = (Constant){0};
    switch (constant_tag(pool->file, index)) {
    case CONSTANT_STRING:
        constant->reference = resolve_string(thread, pool, index);
        return constant->reference;
    case CONSTANT_CLASS: {
        Class *class = resolve_class(thread, pool, index);
        if (class) constant->reference = &class->mirror;
        return class;
    }
    case CONSTANT_METHOD_TYPE:
    case CONSTANT_METHOD_HANDLE:
    case CONSTANT_DYNAMIC: {
        const Constant *computed = resolve_computed(thread, pool, index);
        if (computed) *constant = *computed;
        return computed;
    }
    default: constant->primitive = constant_number(pool->file, index); return true;
    }
}
