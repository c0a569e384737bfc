/* Remembers what was worked out about a class: which method a call selects on it, and whether it is
 * a subtype of another. It does the work of method and interface tables, and is filled on demand.
 */
#ifndef VITRO_EXEC_ANSWER_CACHE_H
#define VITRO_EXEC_ANSWER_CACHE_H

#include "instruction.h"

enum { ANSWER_CACHE_BITS = 12 };

typedef struct Answer {
    uint64_t question;
    union {
        Method *selected;
        uintptr_t is_subtype;
    };
} Answer;

typedef struct AnswerCache {
    Answer recent[1 << ANSWER_CACHE_BITS];
    Table selections; /* all of them, since two that share a row must not cost a search each */
} AnswerCache;

extern __attribute__((visibility("hidden"))) AnswerCache *answer_cache;

/* `subject` is the short address of the supertype, or of the resolved method. */
static inline uint64_t question_about(const Class *class, uint32_t subject) {
    return (uint64_t)subject << 32 | short_address(class);
}

/* The row holds the answer only if its question is this one. */
static inline Answer *answer_row(uint64_t question) {
    return &answer_cache->recent[question * HASH_MULTIPLIER >> (64 - ANSWER_CACHE_BITS)];
}

bool answer_is_subtype(const Class *class, const Class *target);
/* NULL if it is not known. */
Method *answer_recall_selection(uint64_t question);
void answer_remember_selection(uint64_t question, Method *selected);
void answers_forget(void);

#endif
