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
