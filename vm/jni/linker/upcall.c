/* Calls from C to a method handle. The C function is a closure of libffi's, which makes one request
 * of the green thread. The request names the stub by its address, and its text has a register for
 * each argument. */
#include "../services.h"
#include "convention.h"
#include "vitro/base/world.h"
#include "vitro/corelib/fields.h"
#include "vitro/corelib/method_handles.h"
#include "vitro/heap/handle.h"
#include "vitro/jdk/builtins.h"
#include "vitro/outside/journal.h"
#include "vitro/outside/outside.h"
#include "vitro/runtime/call.h"

#include <errno.h>
#include <pthread.h>

#define ABI "jdk/internal/foreign/abi/"
#define CALL_REGISTERS ABI "UpcallLinker$CallRegs"

/* It is outside the world. */
typedef struct Stub {
    ffi_closure closure; /* comes first, since libffi allocates the stub */
    void *address;
    Convention convention;
    RawSignature signature;
} Stub;

/* ---- On the calling OS thread ---- */

static pthread_key_t attached_vm;

static void detach(void *vm) {
    (*(JavaVM *)vm)->DetachCurrentThread(vm);
}

static void create_key(void) {
    pthread_key_create(&attached_vm, detach);
}

/* A thread that C has started becomes a daemon thread, until it ends. NULL if the VM is exiting. */
static JNIEnv *attach_if_needed(void) {
    static pthread_once_t has_key = PTHREAD_ONCE_INIT;
    JavaVM *vm = jni_java_vm();
    void *environment = NULL;
    if ((*vm)->GetEnv(vm, &environment, JNI_VERSION_10) == JNI_OK) return environment;
    if ((*vm)->AttachCurrentThreadAsDaemon(vm, &environment, NULL) != JNI_OK) return NULL;
    pthread_once(&has_key, create_key);
    pthread_setspecific(attached_vm, (const void *)vm);
    return environment;
}

static uint64_t call_java(const Stub *stub, Registers *registers) {
    uint64_t values[MOST_ARGUMENTS];
    size_t count = (size_t)stub->convention.argument_count;
    for (size_t i = 0; i < count; i++)
        values[i] = registers_get(registers, stub->convention.arguments[i]);
    int saved_errno = errno;
    JNIEnv *environment = attach_if_needed();
    errno = saved_errno;
    if (!environment) return 0;
    return REQUEST(environment, UPCALL, .numbers = {number_of(stub->address)},
                   .texts = {{(const uint8_t *)values, count * sizeof *values}});
}

static void receive_upcall(ffi_cif *cif, void *result, void **places, void *context) {
    /* Java may free the stub before it returns. */
    const Stub stub = *(const Stub *)context;
    _Alignas(max_align_t) uint64_t buffer[2 * MOST_RESULTS] = {0};
    Registers registers = {.specials = {[SPECIAL_RESULT_BUFFER] = number_of(buffer),
                                        [SPECIAL_INDIRECT_RESULT] = number_of(result)}};
    for (unsigned i = 0; i < cif->nargs; i++)
        memcpy(&registers.arguments[i], places[i], sizeof *registers.arguments);
    uint64_t returned = call_java(&stub, &registers);
    if (stub.signature.has_indirect_result) return;
    int count = stub.convention.result_count;
    uint64_t *results = result;
    /* On x86-64, a function that returns a structure in memory also returns its address. */
    results[0] = count == 0 ? registers.arguments[0] : returned;
    for (int i = 0; count > 1 && i < count; i++) {
        memcpy(&results[i], registers_buffered_result(&registers, stub.convention.results, i),
               sizeof *results);
    }
}

/* ---- On the green thread ---- */

/* Both are by the stub's address. */
static Table stubs = {.outside = true};
static WORLD_STATE(Table, targets); /* a Handle of each one's method handle */

static int64_t create_stub(void *call_registers) {
    void *address;
    Stub *stub = ffi_closure_alloc(sizeof *stub, &address);
    if (!stub) return 0;
    stub->address = address;
    convention_read(&stub->convention, GET_REFERENCE(call_registers, CALL_REGISTERS, "argRegs"),
                    GET_REFERENCE(call_registers, CALL_REGISTERS, "retRegs"));
    raw_signature_prepare(&stub->signature, &stub->convention);
    ffi_prep_closure_loc(&stub->closure, &stub->signature.cif, receive_upcall, stub, address);
    table_put(&stubs, number_of(address), stub);
    return (int64_t)number_of(address);
}

/* method handle, ABI, the storages, and the buffer of results, which those imply */
BUILTIN(make_stub) {
    int64_t address = outside_number(create_stub, arguments[2].as_object);
    if (address) {
        table_put(targets, (uint64_t)address, (void *)handle_create(arguments[0].as_object));
    }
    return long_value(address);
}

static const BuiltinRow linker_builtins[] = {
    {"registerNatives", "()V", builtin_do_nothing, SINCE_21},
    {"makeUpcallStub", "(L" METHOD_HANDLE ";L" ABI "ABIDescriptor;L" CALL_REGISTERS ";ZJ)J",
     make_stub, SINCE_21},
};
REGISTER_BUILTINS(ABI "UpcallLinker", linker_builtins)

BUILTIN(free_stub) {
    Handle target = (Handle)table_remove(targets, arguments[0].bits);
    if (!target) return int_value(false);
    handle_release(target);
    if (journal_is_live()) ffi_closure_free(table_remove(&stubs, arguments[0].bits));
    return int_value(true);
}

static const BuiltinRow stub_builtins[] = {
    {"registerNatives", "()V", builtin_do_nothing, SINCE_21},
    {"freeUpcallStub0", "(J)Z", free_stub, SINCE_21},
};
REGISTER_BUILTINS(ABI "UpcallStubs", stub_builtins)

/* The handle's entry takes the handle, and then only primitive values. */
static Slot invoke_handle(Thread *thread, Object *handle, Bytes registers) {
    Method *entry = method_handle_entry(handle);
    Slot arguments[entry->info->argument_slots];
    Slot *next = arguments;
    *next++ = object_value(handle);
    const uint64_t *value = (const uint64_t *)registers.data;
    size_t count = registers.length / sizeof *value;
    const char *at = descriptor_skip(entry->descriptor->text + 1);
    for (; *at != ')'; at = descriptor_skip(at)) {
        if (count-- == 0) foreign_fault("an upcall lacks an argument");
        Type type = type_of_descriptor(at);
        *next++ = value_in_register(type, *value++);
        if (type_slots(type) == 2) *next++ = NO_VALUE;
    }
    return call_method(thread, entry, arguments);
}

/* The library's own handler ends the program when an upcall throws. Only a full stack or heap gets
 * past it, and C cannot be told. */
SERVICE(upcall) {
    Handle target = (Handle)table_get(targets, request->numbers[0]);
    if (!target) foreign_fault("an upcall stub was called after its arena was closed");
    Type type = method_handle_entry(*target)->info->result;
    Slot result = invoke_handle(thread, *target, request->texts[0]);
    if (!thread->exception) return register_of(type, result);
    foreign_fault(
        world_format("an upcall has thrown %s", class_external_name(thread->exception->class)));
}
