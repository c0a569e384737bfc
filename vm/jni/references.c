/* Local, global and weak references. A reference is an index, above two bits for its kind. */
#include "services.h"

#include "vitro/base/table.h"
#include "vitro/base/world.h"
#include "vitro/heap/handle.h"
#include "vitro/heap/heap.h"

enum { KIND_BITS = 2, KIND_MASK = 3, LARGEST_CAPACITY = 65536 /* HotSpot's */ };

typedef struct JniThread {
    Activation *activation;
    List locals;       /* of Object; NULL where one was deleted */
    uint32_t floor;    /* where the top frame of locals starts */
    List vacancies;    /* the indexes of deleted locals, the latest last; some are out of date */
    List outer_floors; /* of the frames below it */
} JniThread;

typedef struct Globals {
    Table handles; /* by reference */
    uint64_t count;
} Globals;

static WORLD_STATE(Globals, globals);

static void visit_roots(ReferenceVisitor visit, void *context) {
    for (Thread *thread = thread_next(NULL); thread; thread = thread_next(thread)) {
        JniThread *state = thread->jni;
        if (!state) continue;
        for (uint32_t i = 0; i < state->locals.count; i++) {
            visit((Object **)&state->locals.items[i], context);
        }
        for (Activation *each = state->activation; each; each = each->previous) {
            visit(&each->exception, context);
        }
    }
}

void references_create(void) {
    static const RootSource source = {.strong = visit_roots};
    heap_add_root_source(&source);
}

static void push_frame(JniThread *state) {
    list_add(&state->outer_floors, id_of(state->floor));
    state->floor = state->locals.count;
}

static void pop_frame(JniThread *state) {
    state->locals.count = state->floor;
    state->floor = (uint32_t)number_of(state->outer_floors.items[--state->outer_floors.count]);
}

void activation_begin(Thread *thread, Activation *activation) {
    if (!thread->jni) thread->jni = world_allocate(sizeof(JniThread));
    JniThread *state = thread->jni;
    *activation = (Activation){state->activation, NULL, state->outer_floors.count};
    state->activation = activation;
    push_frame(state);
}

void activation_end(Thread *thread) {
    JniThread *state = thread->jni;
    const Activation *activation = state->activation;
    while (state->outer_floors.count > activation->outer_frame_count) {
        pop_frame(state);
    }
    if (activation->exception) thread->exception = activation->exception;
    state->activation = activation->previous;
}

Activation *activation_current(const Thread *thread) {
    return thread->jni->activation;
}

void activations_forget_thread(Thread *thread) {
    if (!thread->jni) return;
    list_clear(&thread->jni->locals);
    list_clear(&thread->jni->vacancies);
    list_clear(&thread->jni->outer_floors);
    world_free(thread->jni);
    thread->jni = NULL;
}

/* The index of a free local in the top frame. */
static uint64_t take_vacancy(JniThread *state) {
    List *vacancies = &state->vacancies;
    while (vacancies->count > 0) {
        uint64_t index = number_of(vacancies->items[vacancies->count - 1]);
        if (index < state->floor) break;
        vacancies->count--;
        if (index < state->locals.count && !state->locals.items[index]) return index;
    }
    list_add(&state->locals, NULL);
    return state->locals.count - 1;
}

uint64_t local_reference(Thread *thread, Object *object) {
    if (!object) return 0;
    uint64_t index = take_vacancy(thread->jni);
    thread->jni->locals.items[index] = object;
    return index << KIND_BITS | JNILocalRefType;
}

static jobjectRefType kind_of(const Thread *thread, uint64_t reference) {
    jobjectRefType kind = reference & KIND_MASK;
    bool exists = kind == JNILocalRefType ? reference >> KIND_BITS < thread->jni->locals.count
                                          : reference && table_get(&globals->handles, reference);
    return exists ? kind : JNIInvalidRefType;
}

Object *referenced_object(Thread *thread, uint64_t reference) {
    if (!reference) return NULL;
    if ((reference & KIND_MASK) == JNILocalRefType) {
        /* One that was deleted reads as NULL, as it does on HotSpot. */
        const List *locals = &thread->jni->locals;
        return reference >> KIND_BITS < locals->count ? locals->items[reference >> KIND_BITS]
                                                      : NULL;
    }
    Handle handle = table_get(&globals->handles, reference);
    return handle ? *handle : NULL;
}

static void delete_local(JniThread *state, uint64_t index) {
    List *locals = &state->locals;
    locals->items[index] = NULL;
    while (locals->count > state->floor && !locals->items[locals->count - 1]) {
        locals->count--;
    }
    if (index < locals->count) list_add(&state->vacancies, id_of(index));
}

SERVICE(new_reference) {
    Object *object = OBJECT_AT(0);
    uint64_t kind = request->numbers[1];
    if (!object || kind == JNILocalRefType) return local_reference(thread, object);
    uint64_t reference = ++globals->count << KIND_BITS | kind;
    Handle handle = kind == JNIGlobalRefType ? handle_create(object) : handle_create_weak(object);
    table_put(&globals->handles, reference, (void *)handle);
    return reference;
}

SERVICE(delete_reference) {
    uint64_t reference = request->numbers[0];
    jobjectRefType kind = kind_of(thread, reference);
    if (kind == JNILocalRefType) {
        delete_local(thread->jni, reference >> KIND_BITS);
    } else if (kind != JNIInvalidRefType) {
        handle_release(table_remove(&globals->handles, reference));
    }
    return 0;
}

SERVICE(push_locals) {
    push_frame(thread->jni);
    return 0;
}

SERVICE(pop_locals) {
    JniThread *state = thread->jni;
    Object *kept = OBJECT_AT(0);
    if (state->outer_floors.count > state->activation->outer_frame_count + 1) pop_frame(state);
    return local_reference(thread, kept);
}

SERVICE(reference_kind) {
    return kind_of(thread, request->numbers[0]);
}

SERVICE(is_same) {
    return OBJECT_AT(0) == OBJECT_AT(1);
}

static jint ensure_local_capacity(JNIEnv *environment, jint capacity) {
    (void)environment;
    return capacity >= 0 && capacity <= LARGEST_CAPACITY ? JNI_OK : JNI_ERR;
}

static jint push_local_frame(JNIEnv *environment, jint capacity) {
    if (ensure_local_capacity(environment, capacity) != JNI_OK) return JNI_ERR;
    return (jint)ASK(environment, PUSH_LOCALS, 0);
}

static jobject pop_local_frame(JNIEnv *environment, jobject kept) {
    return id_of(ASK(environment, POP_LOCALS, number_of(kept)));
}

static jobject new_local(JNIEnv *environment, jobject object) {
    return id_of(ASK(environment, NEW_REFERENCE, number_of(object), JNILocalRefType));
}

static jobject new_global(JNIEnv *environment, jobject object) {
    return id_of(ASK(environment, NEW_REFERENCE, number_of(object), JNIGlobalRefType));
}

static jobject new_weak(JNIEnv *environment, jobject object) {
    return id_of(ASK(environment, NEW_REFERENCE, number_of(object), JNIWeakGlobalRefType));
}

static void delete_reference(JNIEnv *environment, jobject reference) {
    if (reference) ASK(environment, DELETE_REFERENCE, number_of(reference));
}

static jobjectRefType get_reference_type(JNIEnv *environment, jobject reference) {
    return (jobjectRefType)ASK(environment, REFERENCE_KIND, number_of(reference));
}

static jboolean is_same_object(JNIEnv *environment, jobject first, jobject second) {
    return first == second || ASK(environment, IS_SAME, number_of(first), number_of(second));
}

void install_reference_functions(Functions *functions) {
    functions->EnsureLocalCapacity = ensure_local_capacity;
    functions->PushLocalFrame = push_local_frame;
    functions->PopLocalFrame = pop_local_frame;
    functions->NewLocalRef = new_local;
    functions->NewGlobalRef = new_global;
    functions->NewWeakGlobalRef = new_weak;
    functions->DeleteLocalRef = delete_reference;
    functions->DeleteGlobalRef = delete_reference;
    functions->DeleteWeakGlobalRef = delete_reference;
    functions->GetObjectRefType = get_reference_type;
    functions->IsSameObject = is_same_object;
}
