#include "method_cache.h"

#include <string.h>

#include "vitro/base/world.h"

WORLD_STATE(MethodCache, method_cache);

bool method_cache_is_subtype(const Class *class, const Class *target) {
    uint64_t key = cache_key(class, short_address(target));
    CacheEntry *row = method_cache_row(key);
    if (row->key != key) {
        *row = (CacheEntry){.key = key, .is_subtype = class_is_subtype(class, target)};
    }
    return row->is_subtype;
}

Method *method_cache_find(uint64_t key) {
    CacheEntry *row = method_cache_row(key);
    if (row->key == key) return row->selected;
    Method *selected = table_get(&method_cache->selections, key);
    if (selected) *row = (CacheEntry){.key = key, .selected = selected};
    return selected;
}

void method_cache_put(uint64_t key, Method *selected) {
    table_put(&method_cache->selections, key, selected);
    *method_cache_row(key) = (CacheEntry){.key = key, .selected = selected};
}

void method_cache_clear(void) {
    memset(method_cache->recent, 0, sizeof method_cache->recent);
    table_clear(&method_cache->selections);
}
