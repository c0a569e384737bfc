/* The classes of one redefinition, from their bytes until they are installed. */
#ifndef VITRO_RUNTIME_REDEFINE_BATCH_H
#define VITRO_RUNTIME_REDEFINE_BATCH_H

#include "vitro/runtime/redefine.h"

typedef struct Candidate {
    Class *class;
    Handle mirror; /* keeps the class loaded */
    Bytes bytes;
    const ClassFile *file;
    Class **interfaces;     /* those that the file names; NULL if they are the class's own */
    Buffer retransformable; /* the class's, once it is changed */
    /* The class keeps its file, and is here only because it names a class that retires. */
    bool is_bystander;
    /* The class stays as it is for its objects, and gives up its name: see retirement.h. */
    bool retires;
    Class *successor; /* made from the file; NULL for a bystander, whose loader finds one */
} Candidate;

typedef struct Batch {
    Thread *thread;
    int flags;
    List candidates;
    List retiring; /* the classes of those that retire */
    Buffer reason; /* why it is refused */
} Batch;

/* NULL past the last. */
static inline Candidate *batch_at(const Batch *batch, uint32_t position) {
    return position < batch->candidates.count ? batch->candidates.items[position] : NULL;
}

Candidate *batch_add(Batch *batch, Class *class, Bytes bytes);
/* NULL if the class is not in the batch. */
Candidate *batch_find(const Batch *batch, const Class *class);
void batch_retire(Batch *batch, Candidate *candidate);
void batch_clear(Batch *batch);

/* Notes the reason, which follows the class's name, and returns `refusal`. */
Refusal batch_refuse(Batch *batch, const Class *class, Refusal refusal, const char *format, ...)
    PRINTF_LIKE(4);
/* Takes the reason from the exception that is being thrown, and clears that. */
Refusal batch_refuse_for_exception(Batch *batch, const Class *class, Refusal refusal);

/* NULL, with `problem` filled, if the bytes are no class file. */
const ClassFile *parse_version(const Class *class, Bytes bytes, ClassProblem *problem);

#endif
