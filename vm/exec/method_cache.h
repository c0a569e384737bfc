/* Remembers what was worked out about a class: which method a call selects on it, and whether it is
 * a subtype of another. It does the work of method and interface tables, and is filled on demand.
 */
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
    Table selections; /* all of them, since two that share a row must not cost a search each */
} MethodCache;

extern __attribute__((visibility("hidden"))) MethodCache *method_cache;

/* `subject` is the short address of the supertype, or of the resolved method. */
static inline uint64_t cache_key(const Class *class, uint32_t subject) {
    return (uint64_t)subject << 32 | short_address(class);
}

/* The row holds the answer only if its key is this one. */
static inline CacheEntry *method_cache_row(uint64_t key) {
    return &method_cache->recent[key * HASH_MULTIPLIER >> (64 - METHOD_CACHE_BITS)];
}

bool method_cache_is_subtype(const Class *class, const Class *target);
/* NULL if it is not known. */
Method *method_cache_find(uint64_t key);
void method_cache_put(uint64_t key, Method *selected);
void method_cache_clear(void);

#endif
