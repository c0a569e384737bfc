/* Finds bugs of concurrency: seeded schedules (-XX:Schedule), the VM's side of `vitro --hunt`, and
 * the race detector (-XX:+DetectRaces). docs/hunting.md says what each does for its user. */
#ifndef VITRO_HUNT_HUNT_H
#define VITRO_HUNT_HUNT_H

/* Starts what the options ask for. It follows world_create, and precedes the first reading of a
 * clock and the first thread. */
void hunt_create(void);

#endif
