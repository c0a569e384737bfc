#include "versions.h"

#include "../pool.h"
#include "vitro/base/world.h"

ClassVersions *class_versions(Class *class) {
    if (!class->versions) {
        class->versions = world_allocate(sizeof(ClassVersions));
        class->versions->first_pool = class->pool;
    }
    return class->versions;
}

void class_begin_version(Class *class, const ClassFile *file) {
    ConstantPool *old = class->pool;
    table_put(&class_versions(class)->pools, old->version, old);
    class->file = file;
    class->pool = pool_create(class, file);
    class->pool->version = (old->version + 1) % (1 << CLASS_VERSION_BITS);
}

const MethodInfo *method_in_version(const Method *method, uint32_t version) {
    if (method->pool->version == version) return method->info;
    const ConstantPool *pool = table_get(&method->owner->versions->pools, version);
    for (int i = 0; pool && i < pool->file->method_count; i++) {
        const MethodInfo *info = &pool->file->methods[i];
        if (info->name == method->name && info->descriptor == method->descriptor) return info;
    }
    return method->info;
}

Field *class_removed_field(const Class *class, const Symbol *name, const Symbol *descriptor,
                           bool is_static) {
    for (; class; class = class->super) {
        for (uint32_t i = class->versions ? class->versions->removed_fields.count : 0; i-- > 0;) {
            Field *field = class->versions->removed_fields.items[i];
            if (field->name != name || field->descriptor != descriptor) continue;
            if (((field->access & ACCESS_STATIC) != 0) == is_static) return field;
        }
    }
    return NULL;
}

Method *class_removed_method(const Class *class, const Symbol *name, const Symbol *descriptor,
                             bool is_static) {
    for (uint32_t i = class->removed_methods.count; i-- > 0;) {
        Method *method = class->removed_methods.items[i];
        if (method->name != name || method->descriptor != descriptor) continue;
        if (method_is_static(method) != is_static) continue;
        if ((method->access & ACCESS_PRIVATE) || name == SYMBOL("<init>")) return method;
    }
    return NULL;
}
