#include "pool.h"

#include "loading.h"
#include "vitro/base/world.h"
#include "vitro/classfile/opcodes.h"

static WORLD_STATE(uint32_t, method_epoch);

ConstantPool *pool_create(Class *owner, const ClassFile *file) {
    ConstantPool *pool = world_allocate(sizeof(ConstantPool));
    pool->owner = owner;
    pool->file = file;
    return pool;
}

static bool is_loadable_value(ConstantTag tag) {
    return tag == CONSTANT_METHOD_HANDLE || tag == CONSTANT_METHOD_TYPE || tag == CONSTANT_DYNAMIC;
}

void pool_clear(ConstantPool *pool) {
    for (int index = 1; pool->entries && index < pool->file->constant_count; index++) {
        if (is_loadable_value(constant_tag(pool->file, index))) world_free(pool->entries[index]);
    }
    world_free((void *)pool->entries);
    pool->entries = NULL;
    TableEntry *site = NULL;
    while ((site = table_next(&pool->call_sites, site)))
        world_free(site->value);
    table_clear(&pool->call_sites);
    table_clear(&pool->failures);
}

void pool_set_entry(ConstantPool *pool, int index, void *entry) {
    if (!pool->entries) pool->entries = world_allocate(pool->file->constant_count * sizeof(void *));
    pool->entries[index] = entry;
}

void pools_forget_members(void) {
    ++*method_epoch;
}

void *pool_member(ConstantPool *pool, int index) {
    if (pool->method_epoch == *method_epoch) return pool_entry(pool, index);
    pool->method_epoch = *method_epoch;
    for (int i = 1; pool->entries && i < pool->file->constant_count; i++) {
        ConstantTag tag = constant_tag(pool->file, i);
        if (tag >= CONSTANT_FIELD && tag <= CONSTANT_INTERFACE_METHOD) pool->entries[i] = NULL;
    }
    return NULL;
}

static void inherit_entry(Table *table, uint64_t key, const Table *old_table, uint64_t old_key) {
    void *entry = table_get(old_table, old_key);
    if (entry && !table_get(table, key)) table_put(table, key, entry);
}

void pool_inherit_links(ConstantPool *pool, const MethodInfo *new, const Method *old) {
    Bytecode bytecode;
    for (int at = 0; at < (int)new->code_length; at += bytecode.length) {
        bytecode = bytecode_decode(new, at);
        if (!opcode_names_constant(bytecode.opcode)) continue;
        int index = bytecode.operand;
        int old_index = bytecode_decode(old->info, at).operand;
        if (bytecode.opcode == OPCODE_INVOKEDYNAMIC) {
            inherit_entry(&pool->call_sites, key_of(new->code + at), &old->pool->call_sites,
                          key_of(old->info->code + at));
        } else if (!is_loadable_value(constant_tag(pool->file, index))) {
            inherit_entry(&pool->call_sites, index, &old->pool->call_sites, old_index);
        } else if (!pool_entry(pool, index)) {
            pool_set_entry(pool, index, pool_entry(old->pool, old_index));
        }
    }
}

bool pool_repeat_failure(Thread *thread, ConstantPool *pool, uint64_t key) {
    Handle error = table_get(&pool->failures, key);
    if (!error) return false;
    thread->exception = NULL;
    jdk_throw_again(thread, *error);
    return true;
}

void pool_keep_failure(Thread *thread, ConstantPool *pool, uint64_t key) {
    if (pool_repeat_failure(thread, pool, key) || !exception_is(thread, LINKAGE_ERROR)) return;
    Handle error = handle_create_for_class(pool->owner, thread->exception);
    table_put(&pool->failures, key, (void *)error);
}
