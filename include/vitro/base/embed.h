/* Puts a file into the library when it is built. The folder's rules.mk must name the file as a
 * prerequisite of the object that embeds it. */
#ifndef VITRO_BASE_EMBED_H
#define VITRO_BASE_EMBED_H

#include "vitro/base/types.h"

/* Defines `static Bytes name(void)`. `path` is from the top of the tree, or begins with
 * BUILD_DIRECTORY. A NUL follows the last byte, so a text is also a C string. */
#define EMBED_FILE(name, path)                                                                     \
    __asm__(".pushsection .rodata\n" #name "_start:\n.incbin \"" path "\"\n" #name "_end:\n"       \
            ".byte 0\n.popsection");                                                               \
    __attribute__((visibility("hidden"))) extern const uint8_t name##_start[], name##_end[];       \
    static Bytes name(void) {                                                                      \
        return (Bytes){name##_start, (uintptr_t)name##_end - (uintptr_t)name##_start};             \
    }

#endif
