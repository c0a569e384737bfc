/* A journal for history that begins in the middle of a run. */
#ifndef VITRO_OUTSIDE_LATE_JOURNAL_H
#define VITRO_OUTSIDE_LATE_JOURNAL_H

/* For the loop, between slices. From now on the journal is written, and is kept in memory. */
void journal_keep_from_now(void);

#endif
