/* What `vitro --hunt` and the JVMs under it say to each other.
 *
 * A trial is one run of the program under one plan. All plans run alike up to the start of the
 * schedule, which is where the program first starts a thread. There the JVM connects to the command
 * and sends MESSAGE_ARRIVED. The command may have it fork workers, each of which connects too, and
 * runs every plan that it is sent in a copy of itself. At last the JVM gets a plan of its own, and
 * goes on. Each plan is answered with one result. */
#ifndef VITRO_HUNT_TRIAL_H
#define VITRO_HUNT_TRIAL_H

#include "vitro/base/table.h"

/* The environment variable that has the path of the command's socket. */
#define HUNT_SOCKET_VARIABLE "VITRO_HUNT_SOCKET"
/* Workers connect to that path with this added. */
#define WORKER_SOCKET_SUFFIX "-workers"

/* ---- Plans ---- */

/* Left to itself, a schedule runs each thread until it waits. A choice departs from that. */
typedef enum ChoiceKind {
    CHOICE_SWITCH,   /* the subject is the thread that runs next */
    CHOICE_DELAY,    /* the first timer runs out, though threads could run */
    CHOICE_SPURIOUS, /* the subject is a waiting thread, which wakes for no reason */
    CHOICE_WAITER,   /* the subject is the position of the waiter that a monitor wakes */
} ChoiceKind;

/* A choice is tied to how far one thread has come with its own work. So it keeps its meaning when
 * earlier choices are left out. */
typedef struct Choice {
    uint64_t step;
    uint32_t thread;
    uint32_t kind : 2;
    uint32_t subject : 30;
} Choice;

/* A place is an instruction, together with the program's own call that led to it. Places are hashed
 * into a table. A collision only makes a private place count as shared. */
enum { PLACE_COUNT = 1 << 14 };
typedef enum Sharing { PLACE_UNKNOWN, PLACE_PRIVATE, PLACE_SHARED } Sharing;

/* What trials have shown of the program. */
typedef struct Knowledge {
    uint64_t ticks;       /* since the start of the schedule */
    uint64_t point_count; /* how often a thread could have been switched */
    uint64_t test_count;  /* of the tests that ended */
    uint8_t places[PLACE_COUNT];
} Knowledge;

typedef struct PlanSettings {
    uint64_t seed;
    uint64_t tick_limit; /* a run that needs more is endless; 0 for no limit */
    uint64_t last_test;  /* a copy stops once so many tests have ended; 0 for never */
    bool is_listed;      /* it makes the listed choices and no others */
    bool tells_story;
    Knowledge knowledge; /* all zero for -XX:Schedule */
} PlanSettings;

typedef struct Plan {
    PlanSettings settings;
    Buffer choices; /* of Choice, in the order of time */
} Plan;

void plan_write(Buffer *bytes, const Plan *plan);
/* Appends to plan->choices. False if the bytes are no plan. */
bool plan_read(Bytes bytes, Plan *plan);

/* ---- Results ---- */

typedef enum ResultKind {
    RESULT_PASSED,
    RESULT_FAILED,
    RESULT_ENDLESS,
    RESULT_NEEDS_OUTSIDE, /* a copy was about to change something outside itself */
    RESULT_NO_PROGRAM,    /* the launcher found nothing to run */
} ResultKind;

/* The buffers are outside the world. */
typedef struct Result {
    ResultKind kind;
    Knowledge knowledge;
    Buffer choices;     /* that it made; empty if it passed */
    Buffer signature;   /* the same for two failures of the same sort and place */
    Buffer description; /* this and the story are lines of modified UTF-8 */
    Buffer story;
} Result;

#define EMPTY_RESULT                                                                               \
    ((Result){.choices.outside = true,                                                             \
              .signature.outside = true,                                                           \
              .description.outside = true,                                                         \
              .story.outside = true})

void result_write(Buffer *bytes, const Result *result);
bool result_read(Bytes bytes, Result *result);
void result_clear(Result *result);

/* ---- Messages ---- */

typedef enum MessageKind {
    MESSAGE_NONE,       /* the other side has gone */
    MESSAGE_ARRIVED,    /* with the path of the JVM's recording */
    MESSAGE_THREADLESS, /* the same, from a JVM that has failed or ended before any such start */
    MESSAGE_FORK,       /* with the number of workers, as a uint32_t */
    MESSAGE_WORKER,     /* a worker's first; and the JVM's answer, once it has forked them */
    MESSAGE_PLAN,
    MESSAGE_RESULT,
} MessageKind;

/* These block. */
bool message_send(int socket, MessageKind kind, Bytes contents);
MessageKind message_receive(int socket, Buffer *contents);
/* A socket that is connected to that path, or that listens there. -1, with errno set, on failure.
 */
int socket_at(const char *path, bool listens);

#endif
