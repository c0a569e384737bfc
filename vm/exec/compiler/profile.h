/* What the interpreter learns about a warm method, for the compiler. It is all in the world, so it
 * goes back in time with the classes that it speaks of.
 *
 * A warm method's start and the heads of its loops are entry points, which count how often they are
 * passed until they have code. Just before it is compiled, its calls, branches and type checks are
 * watched for a while too. Both are done by marking instructions of the fast form. */
#ifndef VITRO_EXEC_COMPILER_PROFILE_H
#define VITRO_EXEC_COMPILER_PROFILE_H

#include "../executable.h"
#include "runtime.h"

/* An entry point with this much heat is worth compiling. */
enum { HOT = 1000 };

/* See policy.c. */
typedef enum Stage { STAGE_COUNTING, STAGE_CANDIDATE, STAGE_PROFILED } Stage;

typedef struct EntryPoint {
    Code code; /* its unit's, while that may run */
    int32_t stack_extent;
    uint32_t heat;   /* passes since `counting_since` */
    uint32_t passes; /* its part of the method's clock */
    Method *method;
    struct Profile *profile;
    uint32_t first; /* its instruction. A loop's unit covers those from here to `last` */
    uint32_t last;
    Unit *unit;
    uint64_t awaited_serial; /* of the unit that the back end is making; 0 if none */
    uint64_t counting_since; /* a slice's number */
    uint32_t priority;
    uint32_t samples; /* slices that ended in its code, while that could be better */
    Stage stage;
    uint8_t surprised_versions;
    bool is_loop_head;
    bool is_suspect; /* its unit has had too many surprises once */
    bool is_given_up;
} EntryPoint;

enum { SITE_CLASSES = 3, SEVERAL_TARGETS = 1 };

/* Classes and methods are short addresses. */
typedef struct Site {
    EntryPoint *entry;
    uint16_t remaining; /* passes until it is no longer watched */
    uint16_t count;
    uint16_t timed_count; /* while the method's clock ran */
    uint16_t taken;       /* of a branch */
    uint16_t hits[SITE_CLASSES];
    uint32_t classes[SITE_CLASSES]; /* of the receiver, the checked object or the written array */
    uint32_t target;                /* of a call that selects one; or SEVERAL_TARGETS */
    uint32_t final_clock;           /* the method's, if the watch ended while that ran */
    bool has_other_classes;
    bool has_null;
} Site;

typedef struct Profile {
    uint32_t clock; /* passes of entry points since the sites were watched, up to CLOCK_LIMIT */
    bool is_watched;
    bool is_refused; /* the method cannot be compiled */
    List entries;    /* in the order of their instructions */
    Translation *translation;
    const Instruction *instructions; /* the translation's */
    Site sites[];                    /* one for each of those */
} Profile;

enum { CLOCK_LIMIT = 1000 };

static inline bool profile_is_timing(const Profile *profile) {
    return profile->is_watched && profile->clock < CLOCK_LIMIT;
}

static inline Site *site_at(const Frame *frame, const Instruction *instruction) {
    Profile *profile = frame->method->callable.executable->profile;
    return &profile->sites[instruction - profile->instructions];
}

/* Makes the entry points, if the method has a fast form and they are not there yet. */
Profile *profile_of(Method *method);
/* Starts watching the sites, once. */
void profile_watch(Method *method);
/* Measures the sites' frequencies afresh, unless compiled code has the most of the method's work.
 */
void profile_restart(Method *method);
/* An entry point that is not marked costs nothing, and counts nothing. */
void entry_set_marked(const EntryPoint *entry, bool is_marked);
/* Watches again those from which the compiler may have drawn too bold a conclusion. */
void profile_watch_again(Method *method);
void profile_note_pass(Frame *frame, const Instruction *instruction);
/* The share of the passes of the method's entry points that came by the site. */
double site_frequency(const Profile *profile, const Site *site);

static inline bool is_conditional_branch(Operation operation) {
    return operation >= OP_IF_EQUAL && operation <= OP_IF_NOT_NULL_BACK;
}

static inline bool is_switch(Operation operation) {
    return operation == OP_TABLE_SWITCH || operation == OP_LOOKUP_SWITCH;
}

/* The targets of a jump, a branch or a switch, in turn. NULL follows the last. */
const Instruction *branch_target(const Instruction *branch, uint32_t index);

/* The block of world_allocate's that has this short address. */
static inline void *from_short_address(uint32_t address, const void *any_block) {
    return (void *)(((uintptr_t)any_block & ~(uintptr_t)UINT32_MAX) | address);
}

#endif
