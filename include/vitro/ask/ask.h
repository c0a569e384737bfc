/* Questions about a recording: `vitro --ask FILE QUESTION`. A question observes a replay, prints
 * its answer as rows, and ends the process. */
#ifndef VITRO_ASK_ASK_H
#define VITRO_ASK_ASK_H

/* The command passes a question as -XX:Question=WORDS. Each word is its length in decimal, a colon
 * and its text, so that it may hold any character. */
#define QUESTION_OPTION "-XX:Question="

/* Takes over the loop if the options have a question. A wrong one ends the process. */
void ask_create(void);

#endif
