/* Calls from Java to a C function. Each runs on the thread's carrier, as a user's JNI method does,
 * since it may block or call back. A replay only serves its requests and takes its result. */
#include "../services.h"
#include "convention.h"
#include "vitro/base/world.h"
#include "vitro/corelib/fields.h"
#include "vitro/corelib/method_handles.h"
#include "vitro/exec/frame.h"
#include "vitro/jdk/builtins.h"
#include "vitro/outside/journal.h"
#include "vitro/outside/outside.h"
#include "vitro/runtime/throw.h"

#include <errno.h>
#include <stdlib.h>

#define ABI "jdk/internal/foreign/abi/"
#define ENTRY_POINT ABI "NativeEntryPoint"

/* What the carrier needs for one call. It is outside the world, and the carrier frees it. */
typedef struct Downcall {
    Convention convention;
    uint64_t values[MOST_ARGUMENTS]; /* an array is there as a local reference */
} Downcall;

/* ---- On the carrier ---- */

/* The arrays behind the heap segments of a call that is linked as critical. */
typedef struct HeldArrays {
    int count;
    jarray arrays[MOST_ARGUMENTS / 2];
    void *elements[MOST_ARGUMENTS / 2];
} HeldArrays;

/* The elements may be a copy, so two segments of one array must share them. */
static void *hold_array(JNIEnv *environment, HeldArrays *held, jarray array) {
    for (int i = 0; i < held->count; i++) {
        if ((*environment)->IsSameObject(environment, held->arrays[i], array)) {
            return held->elements[i];
        }
    }
    void *elements = (*environment)->GetPrimitiveArrayCritical(environment, array, NULL);
    held->arrays[held->count] = array;
    held->elements[held->count++] = elements;
    return elements;
}

static void release_arrays(JNIEnv *environment, const HeldArrays *held) {
    for (int i = 0; i < held->count; i++) {
        (*environment)
            ->ReleasePrimitiveArrayCritical(environment, held->arrays[i], held->elements[i], 0);
    }
}

/* As for Unsafe, an offset counts from the array's header, and with no array it is an address. */
static uint64_t address_in(JNIEnv *environment, HeldArrays *held, jarray array, uint64_t offset) {
    if (!array) return offset;
    return number_of(hold_array(environment, held, array)) + offset - offsetof(Array, elements);
}

static void load_arguments(JNIEnv *environment, const Downcall *call, HeldArrays *held,
                           Registers *registers) {
    const Convention *convention = &call->convention;
    for (int i = 0; i < convention->argument_count; i++) {
        Location location = convention->arguments[i];
        uint64_t value = call->values[i];
        if (i + 1 < convention->argument_count && convention->arguments[i + 1].type == NO_STORAGE) {
            value = address_in(environment, held, id_of(value), call->values[++i]);
        }
        registers_put(registers, location, value);
    }
}

static void call_function(const Convention *convention, Registers *registers) {
    RawSignature signature;
    raw_signature_prepare(&signature, convention);
    void *places[signature.cif.nargs];
    for (unsigned i = 0; i < signature.cif.nargs; i++)
        places[i] = &registers->arguments[i];
    void *result = signature.has_indirect_result
                       ? id_of(registers->specials[SPECIAL_INDIRECT_RESULT])
                       : registers->results;
    ffi_call(&signature.cif, FFI_FN(id_of(registers->specials[SPECIAL_FUNCTION])), result, places);
    void *captured_errno = id_of(registers->specials[SPECIAL_CAPTURED_STATE]);
    if (captured_errno) memcpy(captured_errno, &errno, sizeof errno);
}

static uint64_t perform_downcall(JNIEnv *environment, Downcall *call) {
    const Convention *convention = &call->convention;
    Registers registers = {0};
    HeldArrays held;
    held.count = 0;
    load_arguments(environment, call, &held, &registers);
    call_function(convention, &registers);
    release_arrays(environment, &held);
    for (int i = 0; convention->result_count > 1 && i < convention->result_count; i++) {
        memcpy(registers_buffered_result(&registers, convention->results, i), &registers.results[i],
               sizeof *registers.results);
    }
    /* A register without a meaning would only swell the journal. */
    uint64_t result = convention->result_count == 1 ? registers.results[0] : 0;
    free(call);
    return result;
}

/* ---- On the green thread ---- */

/* The library takes a stub's number for its address. */
typedef struct Stubs {
    Table conventions;
    uint64_t count;
} Stubs;

static WORLD_STATE(Stubs, stubs);

/* type, ABI, the arguments' storages, the results' storages, and flags that those imply */
BUILTIN(make_stub) {
    Convention *convention = world_allocate(sizeof *convention);
    convention_read(convention, arguments[2].as_object, arguments[3].as_object);
    table_put(&stubs->conventions, ++stubs->count, convention);
    return long_value((int64_t)stubs->count);
}

BUILTIN(free_stub) {
    Convention *convention = table_remove(&stubs->conventions, arguments[0].bits);
    bool is_found = convention != NULL;
    world_free(convention);
    return int_value(is_found);
}

static const BuiltinRow entry_point_builtins[] = {
    {"registerNatives", "()V", builtin_do_nothing, SINCE_21},
    {"makeDowncallStub",
     "(L" METHOD_TYPE ";L" ABI "ABIDescriptor;[L" ABI "VMStorage;[L" ABI "VMStorage;ZIZ)J",
     make_stub, SINCE_21},
    {"freeDowncallStub0", "(J)Z", free_stub, SINCE_21},
};
REGISTER_BUILTINS(ENTRY_POINT, entry_point_builtins)

/* The last argument is the NativeEntryPoint. A replay gets NULL, but makes the same references. */
static Downcall *prepare_downcall(Thread *thread, const Method *method, const Slot *arguments) {
    const Object *entry_point = arguments[method->info->argument_slots - 1].as_object;
    const Convention *convention =
        table_get(&stubs->conventions,
                  NAMED_FIELD(uint64_t, entry_point, ENTRY_POINT, "downcallStubAddress"));
    Downcall *call = malloc(sizeof *call);
    if (!call) fatal("no memory is left for a foreign call");
    call->convention = *convention;
    const char *at = method->descriptor->text + 1;
    for (int i = 0; i < convention->argument_count; i++, at = descriptor_skip(at)) {
        Type type = type_of_descriptor(at);
        call->values[i] = type == TYPE_OBJECT ? local_reference(thread, arguments->as_object)
                                              : register_of(type, *arguments);
        arguments += type_slots(type);
    }
    if (journal_is_live()) return call;
    free(call);
    return NULL;
}

static uint64_t order_downcall(Thread *thread, Downcall *call) {
    static ffi_type *pointers[] = {&ffi_type_pointer, &ffi_type_pointer};
    static ffi_cif signature;
    if (!signature.nargs) {
        ffi_prep_cif(&signature, FFI_DEFAULT_ABI, COUNT_OF(pointers), &ffi_type_uint64, pointers);
    }
    jvalue argument = {.l = (jobject)call};
    ForeignCall order = {.function = FFI_FN(perform_downcall),
                         .signature = &signature,
                         .result = TYPE_LONG,
                         .arguments = &argument};
    return foreign_call(thread, &order, false);
}

/* It runs as a hidden variant of the method, which has the descriptor of its call. */
BUILTIN(link_to_native) {
    const Method *method = frame_top(thread)->method;
    if (!method->is_hidden || journal_is_scratch()) {
        throw_new(thread, "java/lang/UnsupportedOperationException", "a foreign function cannot %s",
                  method->is_hidden ? "run in the past" : "be called reflectively");
        return NO_VALUE;
    }
    Activation activation;
    activation_begin(thread, &activation);
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): the carrier frees the call. */
    uint64_t result = order_downcall(thread, prepare_downcall(thread, method, arguments));
    activation_end(thread);
    return value_in_register(method->info->result, result);
}

static const BuiltinRow link_builtins[] = {
    {"linkToNative", "([Ljava/lang/Object;)Ljava/lang/Object;", link_to_native, SINCE_21},
};
REGISTER_BUILTINS(METHOD_HANDLE, link_builtins)

BUILTIN(is_supported) {
    return int_value(outside_known_number(registers_are_known()) != 0);
}

static const BuiltinRow support_builtins[] = {
    {"isSupported0", "()Z", is_supported, SINCE_21},
};
REGISTER_BUILTINS("jdk/internal/vm/ForeignLinkerSupport", support_builtins)
