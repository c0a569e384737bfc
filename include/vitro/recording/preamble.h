/* A recording's first block: what a replay must know before the VM starts, and what a person wants
 * to know of the run. */
#ifndef VITRO_RECORDING_PREAMBLE_H
#define VITRO_RECORDING_PREAMBLE_H

#include "vitro/recording/container.h"

typedef struct Preamble {
    const char *jdk;  /* its build, as "17.0.9+9 (image of 128903984 bytes, 5f3a09c1)" */
    uint64_t release; /* of the JDK, as 17 */
    uint64_t slice_ticks;
    const char *intrinsics; /* as intrinsics_describe gives them */
    Bytes options;          /* as options_save gives them */

    /* Format 1 has none of these, and a replay needs none. */
    const char *vitro;     /* its version */
    const char *processor; /* as uname names it */
    const char *directory; /* the working one */
    uint64_t date;         /* in seconds since 1970 */
    List command;          /* of char *: the process's command line */
} Preamble;

void preamble_write(Buffer *block, const Preamble *preamble);
/* The result points into the file, and must be freed in either case. False if it is damaged. */
bool preamble_parse(const RecordingFile *file, Preamble *preamble);
void preamble_free(Preamble *preamble);

#endif
