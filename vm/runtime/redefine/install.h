/* The step of a redefinition that changes a class. It cannot fail, and neither collects nor
 * switches threads. */
#ifndef VITRO_RUNTIME_REDEFINE_INSTALL_H
#define VITRO_RUNTIME_REDEFINE_INSTALL_H

#include "batch.h"

/* Says whether methods came or went. */
bool candidate_install(const Batch *batch, Candidate *candidate);
/* Follows the installing of all the candidates. */
void install_interfaces(const Batch *batch);

#endif
