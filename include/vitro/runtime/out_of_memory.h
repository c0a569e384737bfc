/* Lets a higher part look at the heap when it has run out. */
#ifndef VITRO_RUNTIME_OUT_OF_MEMORY_H
#define VITRO_RUNTIME_OUT_OF_MEMORY_H

/* `watcher` is called before the VM throws OutOfMemoryError or exits for it, with every frame
 * exact. It must change nothing in the program. */
void out_of_memory_watch(void (*watcher)(const char *message));

#endif
