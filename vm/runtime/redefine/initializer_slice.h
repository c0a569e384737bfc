/* Cuts a class's <clinit> down to what initialises the static fields that a swap has added.
 *
 * The code is divided into statements. One ends where the operand stack is empty, no local is live,
 * and no branch or exception handler reaches across. A statement is kept if it writes an added
 * field. It is also kept if it uses one and writes no old one, as one that fills a new map does.
 * The writes of old fields are taken out of those that are kept. */
#ifndef VITRO_RUNTIME_REDEFINE_INITIALIZER_SLICE_H
#define VITRO_RUNTIME_REDEFINE_INITIALIZER_SLICE_H

#include "versions.h"

/* The result is in the store, and has the bytecode indexes and the lines of `whole`. */
const MethodInfo *initializer_slice(const MethodInfo *whole, const AddedStatics *added);

#endif
