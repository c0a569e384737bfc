/* The compiler's back end: a program that turns LLVM's textual IR into machine code that can be
 * copied to any address. */
#ifndef VITRO_EXEC_COMPILER_BACKEND_H
#define VITRO_EXEC_COMPILER_BACKEND_H

#include "vitro/base/types.h"

/* llvm.c */

/* Returns the name of the library, or NULL if there is none. */
const char *llvm_load(bool verifies_modules);
/* The text ends with a NUL. It is not optimised if it starts with the comment "; quick". Gives an
 * ELF object, which lasts until the next call; or nothing. */
Bytes llvm_compile(const char *ir, size_t length);

/* linker.c */

/* Lays out an object that has one function and refers to nothing else. The function comes first.
 * The result is from malloc; it is absent if the object needs more than that. */
Bytes link_object(Bytes object);

#endif
