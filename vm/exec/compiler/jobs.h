/* A job takes an entry point through the back end. Nothing here collects or switches threads. */
#ifndef VITRO_EXEC_COMPILER_JOBS_H
#define VITRO_EXEC_COMPILER_JOBS_H

#include "units.h"

/* Installs what the worker has finished, and says whether it can take another job. A worker is
 * started only if there is work for it. */
bool job_finish(int worker, bool has_work);
/* False if it has turned out that there is nothing to compile. */
bool job_start(int worker, EntryPoint *entry, Effort effort);
/* Waits for the code. */
void job_run_now(EntryPoint *entry, Effort effort);
/* Whether there has turned out to be no back end. */
bool jobs_are_impossible(void);

#endif
