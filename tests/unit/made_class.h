/* Writes small class files for unit tests: a class T with one static method, run. */
#ifndef VITRO_TESTS_MADE_CLASS_H
#define VITRO_TESTS_MADE_CLASS_H

#include "vitro/base/table.h"
#include "vitro/classfile/classfile.h"

/* The constants that code may name. */
enum { MADE_CLASS_T = 2, MADE_LONG = 8, MADE_STRING = 10 };

typedef struct MadeMethod {
    const char *descriptor;
    uint16_t max_stack;
    uint16_t max_locals;
    Bytes code;
    ExceptionHandler handler; /* none if its end is 0 */
    Bytes stack_map;          /* the attribute's body; the file's version is 49 without one */
} MadeMethod;

#define BYTES(...) ((Bytes){(const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})})

/* The bytes last until the next call. */
Bytes made_class(MadeMethod method);
/* The same, parsed. */
const MethodInfo *made_method(MadeMethod method);

#endif
