/* Rules for particular JNI methods of the class library: which of them may block, and which have
 * effects, besides their JNI calls, that the journal must record. */
#ifndef VITRO_JDK_FOREIGN_RULE_H
#define VITRO_JDK_FOREIGN_RULE_H

#include "vitro/base/release.h"
#include "vitro/base/types.h"

typedef enum Route {
    ROUTE_INLINE,
    ROUTE_CARRIER,
    ROUTE_SKIPPED, /* the call is not made, and gives the rule's skipped_result */
} Route;

typedef struct ForeignRule {
    const char *class_name;
    const char *name;
    const char *descriptor;
    Releases releases;
    /* Runs before the call, and decides where it is made. It may park the thread until the call
     * would not block, and then shorten a time-out in the arguments. */
    Route (*choose_route)(Thread *thread, Slot *arguments);
    int32_t skipped_result;
    /* Runs after the call if there is a journal, to record or replay its effects. May be NULL. */
    void (*journal_effects)(Thread *thread, const Slot *arguments, Slot result);
} ForeignRule;

/* Ends with a zeroed row. */
extern const ForeignRule foreign_rules[];

/* Never NULL: a method that is not known to return at once runs on a carrier. */
const ForeignRule *jdk_foreign_rule(const Method *method);
/* A function of the JDK's libjava, or NULL. */
void *jdk_find_in_libjava(const char *name);
/* Asks the method's loader for a function of its libraries. May collect and throw. */
uint64_t jdk_find_native(Thread *thread, const Method *method, const char *name);
/* The loader that FindClass uses. May collect and throw. */
Loader *jdk_loader_for_foreign_code(Thread *thread);

#endif
