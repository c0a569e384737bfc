/* A recording's first block: all that a replay must know before the VM starts. */
#ifndef VITRO_OUTSIDE_PREAMBLE_H
#define VITRO_OUTSIDE_PREAMBLE_H

#include "vitro/base/table.h"

typedef struct Preamble {
    const char *jdk; /* as preamble_describe_jdk gives it */
    size_t slice_ticks;
    const char *intrinsics; /* as intrinsics_describe gives them */
    Bytes options;          /* as options_save gives them */
} Preamble;

/* Appends this run's. */
void preamble_write(Buffer *block);
/* The result points into the block. False if that is damaged. */
bool preamble_parse(Bytes block, Preamble *preamble);
/* Appends the build of this run's JDK, as "17.0.9+9 (image of 128903984 bytes, 5f3a09c1)". */
void preamble_describe_jdk(Buffer *text);

#endif
