/* What the machine, the container and the shell's limits allow this process. These answers are not
 * journaled, so a caller that shows one to the program must do that. */
#ifndef VITRO_BASE_MACHINE_H
#define VITRO_BASE_MACHINE_H

#include "vitro/base/types.h"

/* The limits of the process's control groups, of version 1 or 2. SIZE_MAX stands for none. */
typedef struct ContainerLimits {
    size_t memory;
    size_t processors; /* the quota of processor time, rounded up */
} ContainerLimits;

/* Reads the files below `root`, which is "" except in tests. */
ContainerLimits container_limits(const char *root);

/* These two ignore the container unless `heeds_container`. */
size_t machine_memory(bool heeds_container);
size_t machine_processors(bool heeds_container);

/* The size of the largest writable mapping that can be made now, up to `wanted`. `ulimit -v`,
 * `ulimit -d`, strict overcommit and a small address space all bound it. */
size_t machine_address_space(size_t wanted);

#endif
