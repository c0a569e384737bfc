/* Resolves what field and invoke instructions refer to, with each instruction's linking checks. */
#include "../library/linkage.h"
#include "../loading.h"
#include "../pool.h"
#include "../redefine/versions.h"
#include "vitro/base/world.h"
#include "vitro/classfile/opcodes.h"
#include "vitro/runtime/access.h"
#include "vitro/runtime/variant.h"

static bool read_query(Thread *thread, ConstantPool *pool, int index, int opcode,
                       MemberQuery *query) {
    MemberReference reference = constant_member(pool->file, index);
    *query = (MemberQuery){
        .from = pool->owner,
        .named = resolve_class(thread, pool, reference.class_index),
        .name = reference.name,
        .descriptor = reference.descriptor,
        .is_interface_method = constant_tag(pool->file, index) == CONSTANT_INTERFACE_METHOD,
        .opcode = opcode,
    };
    return query->named;
}

static const char *named_class(const ConstantPool *pool, int index) {
    return class_external_name(
        resolved_class(pool, constant_member(pool->file, index).class_index));
}

static bool check_final_update(Thread *thread, const Method *from, const Field *field, int index) {
    bool is_static = field->access & ACCESS_STATIC;
    const char *kind = is_static ? "static" : "non-static";
    if (field->owner != from->owner) {
        throw_new(thread, ILLEGAL_ACCESS_ERROR,
                  "Update to %s final field %s.%s attempted from a different class (%s) than the "
                  "field's declaring class",
                  kind, named_class(from->pool, index), field->name->text,
                  class_external_name(from->owner));
        return false;
    }
    const Symbol *initializer = is_static ? SYMBOL("<clinit>") : SYMBOL("<init>");
    if (from->name == initializer) return true;
    if (from->pool->file->major_version < VERSION_JAVA_9) return true;
    throw_new(thread, ILLEGAL_ACCESS_ERROR,
              "Update to %s final field %s.%s attempted from a different method (%s) than the "
              "initializer method %s ",
              kind, named_class(from->pool, index), field->name->text, from->name->text,
              initializer->text);
    return false;
}

/* Old code keeps a field that a swap has removed, or has made static or no longer so. */
static Field *removed_field(const Method *from, const MemberQuery *query, bool wants_static) {
    if (!method_is_old_code(from)) return NULL;
    const Field *present = class_find_field(query->named, query->name, query->descriptor);
    if (present && ((present->access & ACCESS_STATIC) != 0) == wants_static) return NULL;
    return class_removed_field(query->named, query->name, query->descriptor, wants_static);
}

Field *resolve_field(Thread *thread, Method *from, int opcode, int index) {
    ConstantPool *pool = from->pool;
    bool wants_static = opcode == OPCODE_GETSTATIC || opcode == OPCODE_PUTSTATIC;
    Field *field = pool_member(pool, index);
    if (!field) {
        MemberQuery query;
        if (!read_query(thread, pool, index, opcode, &query)) return NULL;
        field = removed_field(from, &query, wants_static);
        if (!field) field = lookup_field(thread, &query);
        if (!field) return NULL;
        pool_set_entry(pool, index, field);
    }
    if (wants_static != ((field->access & ACCESS_STATIC) != 0)) {
        throw_new(thread, INCOMPATIBLE_CHANGE_ERROR, "Expected %s field %s.%s",
                  wants_static ? "static" : "non-static", named_class(pool, index),
                  field->name->text);
        return NULL;
    }
    bool is_write = opcode == OPCODE_PUTSTATIC || opcode == OPCODE_PUTFIELD;
    if (!is_write || !(field->access & ACCESS_FINAL) || method_is_old_code(from)) return field;
    return check_final_update(thread, from, field, index) ? field : NULL;
}

/* A call that the class library links. `query` is NULL for an invokedynamic. */
typedef struct AdapterSite {
    ConstantPool *pool;
    int index;
    uint64_t key; /* in the pool's tables */
    const MemberQuery *query;
    Class *holder;
} AdapterSite;

static CallTarget *keep_adapter(const AdapterSite *site, Method *adapter, Object *appendix) {
    Class *owner = site->pool->owner;
    CallTarget *target = world_allocate(sizeof(CallTarget));
    target->kind = CALL_ADAPTER;
    target->method = adapter;
    if (appendix) target->appendix = handle_create_for_class(owner, appendix);
    /* The adapter's own class is a hidden one, which nothing else need keep loaded. */
    if (!adapter->owner->is_permanent) handle_create_for_class(owner, adapter->owner->mirror);
    table_put(&site->pool->call_sites, site->key, target);
    return target;
}

static const CallTarget *link_adapter(Thread *thread, const AdapterSite *site) {
    ConstantPool *pool = site->pool;
    const MemberQuery *query = site->query;
    if (pool_repeat_failure(thread, pool, site->key)) {
        if (!query) jdk_forget_cause(thread->exception); /* as HotSpot does */
        return NULL;
    }
    Object *appendix = NULL;
    HOLD(appendix);
    Method *adapter = query ? jdk_link_polymorphic(thread, pool->owner, site->holder, query->name,
                                                   query->descriptor, &appendix)
                            : jdk_link_call_site(thread, pool, site->index, &appendix);
    const CallTarget *earlier = table_get(&pool->call_sites, site->key);
    if (earlier) {
        thread->exception = NULL;
        return earlier;
    }
    if (!adapter) pool_keep_failure(thread, pool, site->key);
    if (!adapter || pool_repeat_failure(thread, pool, site->key)) return NULL;
    return keep_adapter(site, adapter, appendix);
}

static bool resolve_adapter(Thread *thread, const AdapterSite *site, CallTarget *target) {
    const CallTarget *linked = table_get(&site->pool->call_sites, site->key);
    if (!linked) linked = link_adapter(thread, site);
    if (linked) *target = *linked;
    return linked;
}

static CallKind polymorphic_kind(const Symbol *name) {
    if (name == SYMBOL("invokeBasic")) return CALL_INVOKE_BASIC;
    if (name == SYMBOL("linkToStatic")) return CALL_LINK_TO_STATIC;
    if (name == SYMBOL("linkToSpecial")) return CALL_LINK_TO_SPECIAL;
    if (name == SYMBOL("linkToVirtual") || name == SYMBOL("linkToInterface")) {
        return CALL_LINK_TO_VIRTUAL;
    }
    return CALL_ADAPTER;
}

static CallKind call_kind(int opcode, const Method *method) {
    if (opcode == OPCODE_INVOKESTATIC) return CALL_STATIC;
    if (opcode == OPCODE_INVOKESPECIAL) return CALL_DIRECT;
    if (method->access & (ACCESS_PRIVATE | ACCESS_FINAL)) return CALL_DIRECT;
    bool is_last = (method->owner->access & ACCESS_FINAL) && !(method->access & ACCESS_ABSTRACT);
    return is_last ? CALL_DIRECT : CALL_VIRTUAL;
}

static Class *receiver_bound(const MemberQuery *query, const Method *method) {
    int opcode = query->opcode;
    if (opcode == OPCODE_INVOKEINTERFACE) return query->named;
    /* Such a call may select a method that is not public, so it shares no answer with others. */
    if (opcode == OPCODE_INVOKEVIRTUAL && class_is_interface(method->owner)) return query->named;
    bool is_super_call = opcode == OPCODE_INVOKESPECIAL && query->name != SYMBOL("<init>");
    return is_super_call && class_is_interface(query->from) ? query->from : NULL;
}

/* Old code keeps a constructor or a private method that a swap has removed, or has made static or
 * no longer so. */
static Method *removed_method(const Method *from, const MemberQuery *query) {
    if (!method_is_old_code(from)) return NULL;
    bool wants_static = query->opcode == OPCODE_INVOKESTATIC;
    const Method *present = class_declared_method(query->named, query->name, query->descriptor);
    if (present && method_is_static(present) == wants_static) return NULL;
    return class_removed_method(query->named, query->name, query->descriptor, wants_static);
}

bool resolve_call(Thread *thread, Method *from, int bytecode_index, CallTarget *target) {
    ConstantPool *pool = from->pool;
    const uint8_t *instruction = from->info->code + bytecode_index;
    int opcode = instruction[0];
    int index = read_u16_at(instruction + 1);
    if (opcode == OPCODE_INVOKEDYNAMIC) {
        AdapterSite site = {.pool = pool, .index = index, .key = key_of(instruction)};
        return resolve_adapter(thread, &site, target);
    }
    MemberQuery query;
    if (!read_query(thread, pool, index, opcode, &query)) return false;
    Method *resolved = pool_member(pool, index);
    if (!resolved) resolved = removed_method(from, &query);
    if (!resolved) resolved = lookup_method(thread, &query);
    if (!resolved) return false;
    pool_set_entry(pool, index, resolved);
    Method *method = lookup_check_call(thread, &query, resolved);
    if (!method) return false;
    *target = (CallTarget){call_kind(opcode, method), method, NULL, receiver_bound(&query, method)};
    if (!method_is_polymorphic(method)) return true;
    if (method->name == SYMBOL("linkToNative")) {
        target->method = polymorphic_variant(method, query.descriptor);
        return true;
    }
    target->kind = polymorphic_kind(method->name);
    AdapterSite site = {pool, index, (uint64_t)index, &query, method->owner};
    return target->kind != CALL_ADAPTER || resolve_adapter(thread, &site, target);
}
