/* Decides whether a class may take its new file. These may load classes, and leave nothing thrown.
 */
#ifndef VITRO_RUNTIME_REDEFINE_CHECKS_H
#define VITRO_RUNTIME_REDEFINE_CHECKS_H

#include "batch.h"

/* HotSpot's limits, which hold for agents. */
Refusal check_same_shape(Batch *batch, Candidate *candidate);
/* Vitro's own limits. It also loads the interfaces that the file names. */
Refusal check_new_shape(Batch *batch, Candidate *candidate);
/* Verifies the file. A bystander that fails loses its file, and is not refused. */
Refusal check_code(Batch *batch, Candidate *candidate);

#endif
