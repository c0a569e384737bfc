/* Sets and reads registers through libffi. Every call is given to it as one that takes a 64-bit
 * integer for each integer register, then a double for each vector register, and then integers,
 * which must go on the stack. Its result is a structure with a member for each result register. */
#include "convention.h"

#include "vitro/base/area.h"

#include <string.h>

enum { WORD = sizeof(uint64_t), VECTOR_SIZE = 16, VECTOR_REGISTERS = 8 };

/* The types of location, and the numbers of the registers, are the class library's. */
enum { STORAGE_INTEGER, STORAGE_VECTOR };

#ifdef __x86_64__

enum { STORAGE_STACK = 3, STORAGE_SPECIAL };
/* NOLINTNEXTLINE(readability-magic-numbers): rdi, rsi, rdx, rcx, r8 and r9. */
static const uint32_t integer_registers[] = {7, 6, 2, 1, 8, 9};
/* rax counts a variadic call's vector registers, and libffi sets it. */
#define OTHER_REGISTER SPECIAL_UNUSED

#else

enum { STORAGE_STACK = 2, STORAGE_SPECIAL };
/* NOLINTNEXTLINE(readability-magic-numbers): x0 to x7. */
static const uint32_t integer_registers[] = {0, 1, 2, 3, 4, 5, 6, 7};
/* That is x8. */
#define OTHER_REGISTER SPECIAL_INDIRECT_RESULT

#endif

enum {
    FIRST_VECTOR = COUNT_OF(integer_registers),
    FIRST_ON_STACK = FIRST_VECTOR + VECTOR_REGISTERS,
};

bool registers_are_known(void) {
#if defined(__x86_64__) || defined(__AARCH64EL__)
    return true;
#else
    return false;
#endif
}

/* Its place among the integer arguments, or -1. */
static int position_of(Location integer) {
    for (int i = 0; i < FIRST_VECTOR; i++) {
        if (integer_registers[i] == integer.index) return i;
    }
    return -1;
}

static void *place_of(Registers *registers, Location location) {
    switch (location.type) {
    case STORAGE_VECTOR: return &registers->arguments[FIRST_VECTOR + location.index];
    case STORAGE_STACK: return (char *)&registers->arguments[FIRST_ON_STACK] + location.index;
    case STORAGE_SPECIAL: return &registers->specials[location.index];
    default: break;
    }
    int position = position_of(location);
    return position < 0 ? &registers->specials[OTHER_REGISTER] : &registers->arguments[position];
}

static size_t size_of(Location location) {
    return location.type == STORAGE_STACK ? smaller_size(location.size, WORD) : WORD;
}

void registers_put(Registers *registers, Location location, uint64_t value) {
    memcpy(place_of(registers, location), &value, size_of(location));
}

uint64_t registers_get(Registers *registers, Location location) {
    uint64_t value = 0;
    memcpy(&value, place_of(registers, location), size_of(location));
    return value;
}

void *registers_buffered_result(const Registers *registers, const Location *results, int index) {
    uint64_t address = registers->specials[SPECIAL_RESULT_BUFFER];
    for (int i = 0; i < index; i++)
        address += results[i].type == STORAGE_VECTOR ? VECTOR_SIZE : WORD;
    return (void *)(uintptr_t)address;
}

static bool is_indirect_result(Location location) {
    return OTHER_REGISTER == SPECIAL_INDIRECT_RESULT && location.type == STORAGE_INTEGER &&
           position_of(location) < 0;
}

/* Three words are too many for arm64's registers, so libffi passes such a result's address in x8.
 */
static void prepare_result(RawSignature *signature, const Convention *convention) {
    size_t count = signature->has_indirect_result ? 3 : larger_size(convention->result_count, 1);
    for (int i = 0; i < (int)count; i++) {
        bool is_vector =
            i < convention->result_count && convention->results[i].type == STORAGE_VECTOR;
        signature->result_parts[i] = is_vector ? &ffi_type_double : &ffi_type_uint64;
    }
    signature->result_parts[count] = NULL;
    signature->result = (ffi_type){.type = FFI_TYPE_STRUCT, .elements = signature->result_parts};
}

void raw_signature_prepare(RawSignature *signature, const Convention *convention) {
    size_t count = FIRST_ON_STACK;
    signature->has_indirect_result = false;
    for (int i = 0; i < convention->argument_count; i++) {
        Location location = convention->arguments[i];
        signature->has_indirect_result |= is_indirect_result(location);
        if (location.type != STORAGE_STACK) continue;
        count = larger_size(count, FIRST_ON_STACK + location.index / WORD + 1);
    }
    for (size_t i = 0; i < count; i++) {
        bool is_vector = i >= FIRST_VECTOR && i < FIRST_ON_STACK;
        signature->arguments[i] = is_vector ? &ffi_type_double : &ffi_type_uint64;
    }
    prepare_result(signature, convention);
    ffi_prep_cif(&signature->cif, FFI_DEFAULT_ABI, (unsigned)count, &signature->result,
                 signature->arguments);
}
