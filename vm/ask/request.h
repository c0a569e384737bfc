/* The question that the user asked, with its options. It is parsed once, and never changes. */
#ifndef VITRO_ASK_REQUEST_H
#define VITRO_ASK_REQUEST_H

#include "vitro/base/table.h"

typedef struct Query {
    /* Runs on the loop before any Java code has. The process ends when it returns. */
    void (*answer)(char **arguments);
    List arguments; /* of the question; a NULL follows them */
    bool wants_json;
    bool shows_jdk;
    uint64_t from;      /* a moment's name, or 0 */
    uint64_t to;        /* a moment's name, or UINT64_MAX */
    uint64_t limit;     /* of rows, or UINT64_MAX */
    const char *thread; /* NULL if the option is not given, as are the next two */
    const char *test;
    const char *condition;
} Query;

extern Query query;

/* Takes the value of QUESTION_OPTION, and refuses a wrong question. */
void query_parse(const char *text);
/* Refuses a text that is no moment's name. */
uint64_t parse_moment(const char *text);

#endif
