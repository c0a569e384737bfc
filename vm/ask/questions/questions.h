/* The questions. Each is a Query's `answer`, and has a row in the table of request.c. */
#ifndef VITRO_ASK_QUESTIONS_H
#define VITRO_ASK_QUESTIONS_H

void answer_output(char **arguments);
void answer_exceptions(char **arguments);
void answer_calls(char **arguments);
void answer_writes(char **arguments);
void answer_log(char **arguments);
void answer_stack(char **arguments);
void answer_why(char **arguments);
void answer_heap(char **arguments);
void answer_moment(char **arguments);

#endif
