/* Remembers the latest write and two reads of each variable, by its object's allocation number.
 *
 * Most objects are used only just after they are made. Their variables go to a table of their own,
 * so that they do not push out those of the objects that last. */
#include "races.h"

#include "vitro/base/area.h"
#include "vitro/outside/upcalls.h"

enum { OLD_BITS = 20, YOUNG_BITS = 15, YOUNG_OBJECTS = 64, READ_COUNT = 2 };

typedef struct Variable {
    _Alignas(64) uint64_t key;
    Access write;
    Access reads[READ_COUNT];
} Variable;

typedef struct Lock {
    uint32_t class_number;
    int32_t identity_hash;
} Lock;

static Area tables; /* the old variables, and then the young */

/* ---- Locks ---- */

/* The mirror of a class stands for that class, and has no hash. */
static Lock lock_of(const Object *object) {
    if (object->class->is_mirror_class) return (Lock){mirror_class(object)->number, -1};
    return (Lock){object->class->number, object_identity_hash(object)};
}

void actor_note_owned_lock(Actor *actor, const Object *object, bool is_owned) {
    Lock lock = lock_of(object);
    Lock *locks = (Lock *)actor->owned_locks.data;
    size_t count = actor->owned_locks.length / sizeof lock;
    actor->are_locks_stale = true;
    for (size_t i = count; i-- > 0;) {
        if (memcmp(&locks[i], &lock, sizeof lock) != 0) continue;
        locks[i] = locks[count - 1];
        actor->owned_locks.length -= sizeof lock;
        break;
    }
    if (is_owned) buffer_append(&actor->owned_locks, &lock, sizeof lock);
}

static uint32_t add_lock(uint32_t path, Lock lock) {
    return path_extend((PathStep){path, lock.class_number, (uint32_t)lock.identity_hash});
}

static uint32_t held_locks(const Thread *thread, Actor *actor) {
    if (!actor->are_locks_stale) return actor->locks;
    uint32_t path = 0;
    for (size_t i = 0; i < actor->owned_locks.length / sizeof(Lock); i++)
        path = add_lock(path, ((const Lock *)actor->owned_locks.data)[i]);
    for (uint32_t i = 0; i < thread->lock_count; i++) {
        if (!thread->locks[i].is_recursive) path = add_lock(path, lock_of(thread->locks[i].object));
    }
    actor->are_locks_stale = false;
    return actor->locks = path;
}

/* ---- Variables ---- */

static Variable *variable_of(const Action *action) {
    const size_t old_count = 1 << OLD_BITS;
    const size_t young_count = 1 << YOUNG_BITS;
    if (UNLIKELY(!tables.start))
        tables = area_reserve((old_count + young_count) * sizeof(Variable));
    uint64_t number = object_number(action->object);
    size_t position = action->offset;
    if (!action->field) position >>= __builtin_ctz(action->object->class->element_size);
    uint64_t key = number << 31 ^ position;
    size_t index = (number * HASH_MULTIPLIER >> 40) + position;
    Variable *young = (Variable *)tables.start + old_count + index % young_count;
    bool is_young = heap_next_number() - number <= YOUNG_OBJECTS;
    Variable *variable = is_young ? young : (Variable *)tables.start + index % old_count;
    if (variable->key != key) *variable = young->key == key ? *young : (Variable){.key = key};
    return variable;
}

/* Accesses name paths by number, so the two can only be forgotten together. */
static void forget_the_past(void) {
    area_discard(tables);
    paths_forget();
    contexts_forget();
    for (uint16_t i = 1; actor_at(i); i++)
        actor_at(i)->are_locks_stale = true;
}

static bool is_now(const Access *access, const Actor *actor) {
    return access->actor == actor->index && access->time == actor->time;
}

static bool is_unordered(const Access *access, const Actor *actor) {
    return access->actor && !actor_knows(actor, access->actor, access->time);
}

/* A read that this thread knows of is the one to give up, since any write that races with it races
 * with this read too. */
static Access *read_to_replace(Variable *variable, const Actor *actor) {
    Access *reads = variable->reads;
    return is_unordered(&reads[0], actor) || reads[1].actor == actor->index ? &reads[1] : &reads[0];
}

void variable_access(Thread *thread, Actor *actor, const Action *action) {
    Variable *variable = variable_of(action);
    bool is_write = action->kind != ACTION_READ;
    if (is_now(&variable->write, actor)) return;
    if (!is_write && (is_now(&variable->reads[0], actor) || is_now(&variable->reads[1], actor))) {
        return;
    }
    Context *context = context_of(thread);
    if (!context->is_checked) return;
    Access access = {actor->time, context_path(context), held_locks(thread, actor), actor->index,
                     (uint16_t)frame_bytecode_index(thread->frame)};
    if (is_unordered(&variable->write, actor)) report_race(action, access, variable->write, true);
    if (is_write) {
        for (int i = 0; i < READ_COUNT; i++) {
            const Access *read = &variable->reads[i];
            if (is_unordered(read, actor)) report_race(action, access, *read, false);
        }
        *variable = (Variable){.key = variable->key, .write = access};
    } else {
        *read_to_replace(variable, actor) = access;
    }
    if (UNLIKELY(paths_are_too_many())) forget_the_past();
}
