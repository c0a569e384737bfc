/* Caches which method a call selects on a class, and whether a class is a subtype of another. It is
 * filled on demand, and takes the place of vtables and itables. */
#ifndef VITRO_EXEC_METHOD_CACHE_H
#define VITRO_EXEC_METHOD_CACHE_H

#include "instruction.h"

enum { METHOD_CACHE_BITS = 12 };

typedef struct CacheEntry {
    uint64_t key;
    union {
        Method *selected;
        uintptr_t is_subtype;
    };
} CacheEntry;

typedef struct MethodCache {
    CacheEntry recent[1 << METHOD_CACHE_BITS];
    /* Every selection, so that a collision in `recent` does not repeat the search. */
    Table selections;
} MethodCache;

extern __attribute__((visibility("hidden"))) MethodCache *method_cache;

/* `subject` is the short address of the supertype, or of the resolved method. */
static inline uint64_t cache_key(const Class *class, uint32_t subject) {
    return (uint64_t)subject << 32 | short_address(class);
}

/* The one row in which the key can be cached. The caller must check that it holds this key. */
static inline CacheEntry *method_cache_row(uint64_t key) {
    return &method_cache->recent[key * HASH_MULTIPLIER >> (64 - METHOD_CACHE_BITS)];
}

bool method_cache_is_subtype(const Class *class, const Class *target);
/* NULL if it is not known. */
Method *method_cache_find(uint64_t key);
void method_cache_put(uint64_t key, Method *selected);
void method_cache_clear(void);

#endif
