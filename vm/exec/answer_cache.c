#include "answer_cache.h"

#include <string.h>

#include "vitro/world.h"

WORLD_STATE(AnswerCache, answer_cache);

bool answer_is_subtype(const Class *class, const Class *target) {
    uint64_t question = question_about(class, short_address(target));
    Answer *row = answer_row(question);
    if (row->question != question) {
        *row = (Answer){.question = question, .is_subtype = class_is_subtype(class, target)};
    }
    return row->is_subtype;
}

Method *answer_recall_selection(uint64_t question) {
    Answer *row = answer_row(question);
    if (row->question == question) return row->selected;
    Method *selected = table_get(&answer_cache->selections, question);
    if (selected) *row = (Answer){.question = question, .selected = selected};
    return selected;
}

void answer_remember_selection(uint64_t question, Method *selected) {
    table_put(&answer_cache->selections, question, selected);
    *answer_row(question) = (Answer){.question = question, .selected = selected};
}

void answers_forget(void) {
    memset(answer_cache->recent, 0, sizeof answer_cache->recent);
    table_clear(&answer_cache->selections);
}
