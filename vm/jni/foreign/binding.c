#include "binding.h"

#include "vitro/base/utf8.h"
#include "vitro/base/world.h"
#include "vitro/exec/compiler.h"
#include "vitro/jni/carrier.h"
#include "vitro/jni/gate.h"
#include "vitro/outside/outside.h"
#include "vitro/runtime/agents.h"
#include "vitro/runtime/describe.h"
#include "vitro/runtime/throw.h"
#include "vitro/thread/thread.h"

#include <ctype.h>
#include <string.h>

static Table signatures = {.outside = true}; /* by descriptor */

static ffi_type *ffi_type_of(Type type) {
    switch (type) {
    case TYPE_BOOLEAN: return &ffi_type_uint8;
    case TYPE_BYTE: return &ffi_type_sint8;
    case TYPE_CHAR: return &ffi_type_uint16;
    case TYPE_SHORT: return &ffi_type_sint16;
    case TYPE_INT: return &ffi_type_sint32;
    case TYPE_LONG: return &ffi_type_sint64;
    case TYPE_FLOAT: return &ffi_type_float;
    case TYPE_DOUBLE: return &ffi_type_double;
    case TYPE_VOID: return &ffi_type_void;
    default: return &ffi_type_pointer;
    }
}

static ffi_cif *signature_of(const Method *method) {
    ffi_cif *signature = table_get(&signatures, (uintptr_t)method->descriptor);
    if (signature) return signature;
    signature = store_allocate(sizeof *signature);
    ffi_type **types = store_allocate((method->info->argument_slots + 2) * sizeof(ffi_type *));
    unsigned count = 0;
    types[count++] = &ffi_type_pointer; /* the JNIEnv */
    types[count++] = &ffi_type_pointer; /* `this`, or the class */
    for (const char *at = method->descriptor->text + 1; *at != ')'; at = descriptor_skip(at)) {
        types[count++] = ffi_type_of(type_of_descriptor(at));
    }
    ffi_prep_cif(signature, FFI_DEFAULT_ABI, count, ffi_type_of(method->info->result), types);
    table_put(&signatures, (uintptr_t)method->descriptor, signature);
    return signature;
}

static bool is_plain(const ffi_cif *signature) {
#if defined(__x86_64__) || defined(__AARCH64EL__)
    bool is_plain = signature->nargs <= MOST_PLAIN_ARGUMENTS &&
                    signature->rtype != &ffi_type_float && signature->rtype != &ffi_type_double;
    for (unsigned i = 0; i < signature->nargs; i++) {
        const ffi_type *type = signature->arg_types[i];
        is_plain &= type == &ffi_type_pointer || type == &ffi_type_sint64 ||
                    type == &ffi_type_sint32 || type == &ffi_type_uint8;
    }
    return is_plain;
#else
    (void)signature;
    return false;
#endif
}

void gate_bind(Method *method, uint64_t address) {
    if (!method->foreign) {
        method->foreign = world_allocate(sizeof *method->foreign);
        method->foreign->rule = jdk_foreign_rule(jdk_native_wrapper(method));
        method->foreign->signature = signature_of(method);
        method->foreign->is_plain = is_plain(method->foreign->signature);
    }
    method->foreign->address = address;
}

static void append_mangled_unit(Buffer *name, uint16_t unit) {
    switch (unit) {
    case '/': buffer_append(name, "_", 1); break;
    case '_': buffer_append(name, "_1", 2); break;
    case ';': buffer_append(name, "_2", 2); break;
    case '[': buffer_append(name, "_3", 2); break;
    default: buffer_format(name, isascii(unit) && isalnum(unit) ? "%c" : "_0%04x", unit);
    }
}

/* As "Resolving Native Method Names" in the JNI specification has it. */
static void append_mangled(Buffer *name, const char *text, const char *end) {
    for (Bytes rest = bytes_of_text(text, (size_t)(end - text)); rest.length > 0;) {
        uint16_t units[2];
        int count = character_split(utf8_take(&rest), units);
        for (int i = 0; i < count; i++) {
            append_mangled_unit(name, units[i]);
        }
    }
}

static int64_t ask_libjava(void *name) {
    return (intptr_t)jdk_find_in_libjava(name);
}

static uint64_t find_function(Thread *thread, const Method *method, char *name) {
    uint64_t address = 0;
    if (method->owner->loader == loader_boot()) address = outside_number(ask_libjava, name);
    return address ? address : jdk_find_native(thread, method, name);
}

static uint64_t find_by_either_name(Thread *thread, const Method *method) {
    const Symbol *class_name = method->owner->name;
    Buffer name = {0};
    buffer_format(&name, "Java_");
    append_mangled(&name, class_name->text, class_name->text + class_name->length);
    buffer_format(&name, "_");
    append_mangled(&name, method->name->text, method->name->text + method->name->length);
    uint64_t address = find_function(thread, method, name.data);
    if (!address && !thread->exception) {
        const char *descriptor = method->descriptor->text;
        buffer_format(&name, "__");
        append_mangled(&name, descriptor + 1, descriptor_result(descriptor) - 1);
        address = find_function(thread, method, name.data);
    }
    buffer_clear(&name);
    return address;
}

const ForeignBinding *binding_of(Thread *thread, Method *method) {
    if (LIKELY(method->foreign && method->foreign->address)) return method->foreign;
    if (method->name == SYMBOL("map0")) compiler_distrust_memory();
    uint64_t address = find_by_either_name(thread, method);
    const Method *wrapper = jdk_native_wrapper(method);
    if (!address && wrapper != method && !thread->exception)
        address = find_by_either_name(thread, wrapper);
    if (address) {
        gate_bind(method, address);
        return method->foreign;
    }
    if (!thread->exception) {
        throw_new(thread, "java/lang/UnsatisfiedLinkError", "'%s'", describe_method(method));
    }
    return NULL;
}
