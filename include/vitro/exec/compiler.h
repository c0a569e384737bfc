/* What the rest of the VM must tell the compiler. Nothing here collects or switches threads. */
#ifndef VITRO_EXEC_COMPILER_H
#define VITRO_EXEC_COMPILER_H

/* The back end's program, which lies beside libjvm.so. With --version it names its library. */
#define COMPILER_PROGRAM "vitro-compiler"

/* Compiled code reads and writes memory for Unsafe directly, until this is called. It must precede
 * a late start of the journal, and the mapping of a file, whose pages may go away. */
void compiler_distrust_memory(void);

#endif
