/* History for a run that was started without -XX:+Rewind. */
#ifndef VITRO_HISTORY_LATE_START_H
#define VITRO_HISTORY_LATE_START_H

/* Has history begin when the current slice ends. It changes nothing in the world. */
void history_start_late(void);

#endif
