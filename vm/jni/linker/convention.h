/* The VM's half of java.lang.foreign.Linker. The class library knows the platform's calling
 * convention, and breaks each call down to ints, longs, floats and doubles with a register or a
 * place on the stack for each. HotSpot generates machine code from that; Vitro has libffi load the
 * registers.
 *
 * The green thread only copies locations, and only the foreign side gives them a meaning. So a
 * recording replays on a processor with another convention. */
#ifndef VITRO_JNI_LINKER_CONVENTION_H
#define VITRO_JNI_LINKER_CONVENTION_H

#include "vitro/base/types.h"

#include <ffi.h>

enum {
    MOST_ARGUMENTS = 255, /* no method handle has more */
    MOST_RESULTS = 4,
    /* The type of location of an offset into the array that is the argument before it. */
    NO_STORAGE = -1,
};

/* A jdk.internal.foreign.abi.VMStorage. */
typedef struct Location {
    int8_t type;
    uint16_t size;  /* on the stack */
    uint32_t index; /* of a register, or the offset on the stack */
} Location;

/* Where one function's values are passed. Several results go through a buffer, whose address is
 * one of the arguments. */
typedef struct Convention {
    int argument_count;
    int result_count;
    Location arguments[MOST_ARGUMENTS];
    Location results[MOST_RESULTS];
} Convention;

/* convention.c, for the green thread. Nothing there collects. */

/* Takes two arrays of VMStorage. */
void convention_read(Convention *convention, const Object *arguments, const Object *results);
/* Between a primitive value and the register that holds it. */
uint64_t register_of(Type type, Slot value);
Slot value_in_register(Type type, uint64_t bits);

/* registers.c, for the foreign side. */

enum { MOST_REGISTERS = 16 };

/* The arguments that the library passes to the VM, and not to the function. */
typedef enum Special {
    SPECIAL_FUNCTION, /* these three are in the order of jdk.internal.foreign.abi.StubLocations */
    SPECIAL_RESULT_BUFFER,
    SPECIAL_CAPTURED_STATE,
    SPECIAL_INDIRECT_RESULT, /* where arm64 returns a big structure */
    SPECIAL_UNUSED,
    SPECIALS,
} Special;

/* All of a call's arguments and results, in the order in which libffi has them. */
typedef struct Registers {
    uint64_t arguments[MOST_REGISTERS + MOST_ARGUMENTS];
    uint64_t specials[SPECIALS];
    uint64_t results[MOST_RESULTS];
} Registers;

/* A signature that makes libffi use every register for arguments, and then the stack. */
typedef struct RawSignature {
    ffi_cif cif;
    ffi_type *arguments[MOST_REGISTERS + MOST_ARGUMENTS];
    ffi_type result;
    ffi_type *result_parts[MOST_RESULTS + 1];
    bool has_indirect_result;
} RawSignature;

bool registers_are_known(void);
void raw_signature_prepare(RawSignature *signature, const Convention *convention);
void registers_put(Registers *registers, Location location, uint64_t value);
uint64_t registers_get(Registers *registers, Location location);
/* Where the result with that index lies in the buffer of results. */
void *registers_buffered_result(const Registers *registers, const Location *results, int index);

#endif
