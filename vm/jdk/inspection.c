#include "vitro/jdk/inspection.h"
#include "vitro/corelib/strings.h"

#include "support.h"
#include "threads/virtual_threads.h"

#include <jvmti.h>

#define THREAD_CONSTANTS "java/lang/Thread$Constants"
#define HASH_MAP "java/util/concurrent/ConcurrentHashMap"
#define HASH_NODE HASH_MAP "$Node"

static bool is_string_equal_to(const Object *object, const char *text) {
    if (!object || object->class->name != SYMBOL("java/lang/String")) return false;
    int32_t length = string_length(object);
    for (int32_t i = 0; i < length; i++) {
        if (!text[i] || string_char_at(object, i) != text[i]) return false;
    }
    return !text[length];
}

static Object *find_in_bucket(const Object *node, const char *key) {
    for (; node; node = GET_REFERENCE(node, HASH_NODE, "next")) {
        if (is_string_equal_to(GET_REFERENCE(node, HASH_NODE, "key"), key)) {
            return GET_REFERENCE(node, HASH_NODE, "val");
        }
    }
    return NULL;
}

Object *jdk_system_property(const char *name) {
    const Class *system = class_find_loaded(loader_boot(), SYMBOL("java/lang/System"));
    const Object *properties = GET_REFERENCE(system->mirror, "java/lang/System", "props");
    const Object *map =
        properties ? GET_REFERENCE(properties, "java/util/Properties", "map") : NULL;
    const Array *table = map ? (Array *)GET_REFERENCE(map, HASH_MAP, "table") : NULL;
    for (int32_t i = 0; table && i < table->length; i++) {
        Object *value = find_in_bucket(array_reference(table, i), name);
        if (value) return value->class->name == SYMBOL("java/lang/String") ? value : NULL;
    }
    return NULL;
}

Object *jdk_thread_name(const Object *thread) {
    return GET_REFERENCE(thread, "java/lang/Thread", "name");
}

bool jdk_thread_is_virtual(const Object *thread) {
    return is_virtual_thread_object(thread);
}

static Object *virtual_thread_group(const Object *thread) {
    if (VIRTUAL_FIELD(int32_t, thread, "state") == VIRTUAL_TERMINATED) return NULL;
    const Class *constants = class_find_loaded(loader_boot(), SYMBOL(THREAD_CONSTANTS));
    return constants ? GET_REFERENCE(constants->mirror, THREAD_CONSTANTS, "VTHREAD_GROUP") : NULL;
}

Object *jdk_thread_group(const Object *thread) {
    if (is_virtual_thread_object(thread)) return virtual_thread_group(thread);
    if (!thread_holder(thread)) return NULL;
    /* JDK 17 clears the field by itself when the thread ends. */
    bool has_ended = HOLDER_FIELD(int32_t, thread, "threadStatus") & JVMTI_THREAD_STATE_TERMINATED;
    return has_ended ? NULL : HOLDER_FIELD(Object *, thread, "group");
}

bool jdk_thread_has_started(const Object *thread) {
    if (is_virtual_thread_object(thread)) return THREAD_FIELD(int64_t, thread, "eetop") != 0;
    return thread_holder(thread) && HOLDER_FIELD(int32_t, thread, "threadStatus") != 0;
}

Object *jdk_group_name(const Object *group) {
    return GET_REFERENCE(group, "java/lang/ThreadGroup", "name");
}

Object *jdk_group_parent(const Object *group) {
    return GET_REFERENCE(group, "java/lang/ThreadGroup", "parent");
}

void jdk_group_children(const Object *group, List *subgroups) {
    const Array *groups = (Array *)GET_REFERENCE(group, "java/lang/ThreadGroup", "groups");
    for (int32_t i = 0; groups && i < groups->length; i++) {
        if (array_reference(groups, i)) list_add(subgroups, array_reference(groups, i));
    }
    if (jdk_is(JDK_17)) return;
    /* Later releases hold the groups that a program makes only weakly. */
    const Array *weaks = (Array *)GET_REFERENCE(group, "java/lang/ThreadGroup", "weaks");
    for (int32_t i = 0; weaks && i < weaks->length; i++) {
        const Object *weak = array_reference(weaks, i);
        Object *child = weak ? GET_REFERENCE(weak, "java/lang/ref/Reference", "referent") : NULL;
        if (child) list_add(subgroups, child);
    }
}

Object *jdk_module_name(const Object *module) {
    return GET_REFERENCE(module, "java/lang/Module", "name");
}

Object *jdk_module_loader(const Object *module) {
    return GET_REFERENCE(module, "java/lang/Module", "loader");
}
