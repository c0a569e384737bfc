/* A signature-polymorphic method of MethodHandle is declared to take an Object[]. Where one gets a
 * frame, that must hold the call's real arguments, so it runs as a hidden copy of the method. */
#ifndef VITRO_RUNTIME_VARIANT_H
#define VITRO_RUNTIME_VARIANT_H

#include "vitro/class/class.h"

/* invokeBasic or a linkTo method, made to take the arguments of that descriptor. It does not
 * collect. */
Method *polymorphic_variant(const Method *method, const Symbol *descriptor);

#endif
