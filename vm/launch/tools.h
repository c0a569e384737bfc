/* Lets the JDK's tools and debuggers find this VM by its process id, and answers them. */
#ifndef VITRO_LAUNCH_TOOLS_H
#define VITRO_LAUNCH_TOOLS_H

/* Call this after loop_create. */
void tools_create(void);

#endif
