/* What the files that watch a program's outcomes share. */
#ifndef VITRO_JDK_OUTCOMES_WATCHING_H
#define VITRO_JDK_OUTCOMES_WATCHING_H

#include "vitro/base/table.h"
#include "vitro/recording/mark.h"

/* A method whose call says that something has happened. */
typedef struct Hook {
    const char *class_name;
    const char *name;
    const char *parameters; /* how its descriptor starts */
    /* `arguments` start with the first parameter, whether or not the method is static. */
    void (*report)(Thread *thread, const Slot *arguments);
} Hook;

/* junit.c and testng.c. Each ends with a row of NULLs. */
extern const Hook junit_hooks[];
extern const Hook testng_hooks[];

/* outcomes.c */

/* `key` tells the test from the others that run. A framework may say the same thing twice, so only
 * the first start counts, and only the first outcome after it. `exception` may be NULL. */
void report_test_start(Thread *thread, uint64_t key, const char *test);
void report_test_outcome(Thread *thread, uint64_t key, const char *test, MarkKind outcome,
                         const Object *exception);

/* objects.c reads the objects of libraries, whose fields differ from version to version. The object
 * may be NULL, and a field that it lacks reads as NULL, 0 or an empty text. */

const Object *reference_field(const Object *object, const char *name);
int32_t int_field(const Object *object, const char *name);
/* Appends a field that holds a String. False if it holds none. */
bool append_text_field(Buffer *text, const Object *object, const char *name);
/* Whether the field holds the enum constant of that name. */
bool field_is_constant(const Object *object, const char *name, const char *constant);

/* exceptions.c describes an exception without running its methods. */

typedef struct ExceptionTexts {
    Buffer message;
    Buffer place;
    Buffer cause;
} ExceptionTexts;

/* Fills in the mark, whose texts then lie in the result until that is freed. */
ExceptionTexts exception_describe(const Object *exception, Mark *mark);
void exception_texts_free(ExceptionTexts *texts);

#endif
