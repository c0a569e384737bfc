/* What a run-time constant pool remembers of resolution. Threads may resolve one constant at once;
 * the outcome that is kept first, a result or a LinkageError, is everyone's. */
#ifndef VITRO_RUNTIME_POOL_H
#define VITRO_RUNTIME_POOL_H

#include "vitro/runtime/resolve.h"

ConstantPool *pool_create(Class *owner, const ClassFile *file);
void pool_clear(ConstantPool *pool);

/* NULL until it is resolved. Then, by its tag, a Class, Field or Method; a Handle for a string; and
 * a Constant for a method handle, a method type or a dynamic constant. */
static inline void *pool_entry(const ConstantPool *pool, int index) {
    return pool->entries ? pool->entries[index] : NULL;
}

void pool_set_entry(ConstantPool *pool, int index, void *entry);
/* Like pool_entry for a field or a method, but NULL again once pools_forget_members has been
 * called. */
void *pool_member(ConstantPool *pool, int index);
/* After members were added to a class or removed, any reference may resolve to another. */
void pools_forget_members(void);
/* For a method whose translations go on in a new version of its class, as `new`. Gives the new pool
 * what Java code had to compute for the method in the old one. Otherwise a form that is translated
 * later would run that code again, and take ticks that the other forms do not. */
void pool_inherit_links(ConstantPool *pool, const MethodInfo *new, const Method *old);

/* The key of a failure is a constant's index, or the address of an invokedynamic instruction. */

/* If resolution has failed before, throws that error again in place of any other. */
bool pool_repeat_failure(Thread *thread, ConstantPool *pool, uint64_t key);
/* Keeps the exception being thrown, if it is a LinkageError and the first. */
void pool_keep_failure(Thread *thread, ConstantPool *pool, uint64_t key);

#endif
