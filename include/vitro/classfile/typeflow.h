/* The kind of each local slot and operand before each bytecode. The analysis runs on first use, is
 * kept in the store, and loads no class. A local stays alive until it is overwritten, or until
 * paths that disagree about it meet. */
#ifndef VITRO_CLASSFILE_TYPEFLOW_H
#define VITRO_CLASSFILE_TYPEFLOW_H

#include "vitro/classfile/classfile.h"

typedef enum SlotKind {
    KIND_NONE, /* holds no value, or is the second slot of a long or a double */
    KIND_INT,
    KIND_FLOAT,
    KIND_LONG,
    KIND_DOUBLE,
    KIND_REFERENCE,      /* null and uninitialised objects too */
    KIND_RETURN_ADDRESS, /* as_int is the bytecode index after the jsr */
} SlotKind;

static inline SlotKind slot_kind_of(Type type) {
    switch (type) {
    case TYPE_FLOAT: return KIND_FLOAT;
    case TYPE_LONG: return KIND_LONG;
    case TYPE_DOUBLE: return KIND_DOUBLE;
    case TYPE_OBJECT: return KIND_REFERENCE;
    case TYPE_VOID: return KIND_NONE;
    default: return KIND_INT;
    }
}

typedef struct FrameKinds {
    int depth;               /* of the operand stack, in slots; -1 for code that is never reached */
    const uint8_t *locals;   /* max_locals SlotKinds */
    const uint8_t *operands; /* `depth` SlotKinds, from the bottom */
} FrameKinds;

/* Returns the kinds before the bytecode at that index. Repeated calls are cheap, since the
 * collector makes one for every frame. Inside a jsr subroutine the result depends on which jsr led
 * there, and that is read from the return addresses in the frame's `locals` and `operands`. With
 * NULL for both, an arbitrary one of the jsrs is assumed. */
FrameKinds typeflow_at(const MethodInfo *method, int bytecode_index, const Slot *locals,
                       const Slot *operands);

#endif
