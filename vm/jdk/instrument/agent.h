/* A Java agent. Its InstrumentationImpl knows it by its position among the agents. */
#ifndef VITRO_JDK_INSTRUMENT_AGENT_H
#define VITRO_JDK_INSTRUMENT_AGENT_H

#include "../support.h"
#include "vitro/runtime/agents.h"

#define INSTRUMENTATION "sun/instrument/InstrumentationImpl"

/* The slots of InstrumentationImpl's natives. After `this` comes the agent's position, a long. */
enum { AGENT_ARGUMENT = 1, FIRST_ARGUMENT = 3, SECOND_ARGUMENT };

/* These run Java code, and throw. */
bool append_to_system_class_path(Thread *thread, const char *path);
/* For Launcher-Agent-Class. */
void start_launcher_agent(Thread *thread, const char *jar);

/* As the attach API numbers them. */
typedef enum LateStart {
    LATE_STARTED,
    LATE_BAD_JAR = 100,
    LATE_NOT_ON_CLASS_PATH,
    LATE_FAILED,
} LateStart;

/* For Agent-Class. Takes what -javaagent: does. It prints why it fails, and throws nothing. */
LateStart start_late_agent(Thread *thread, const char *option);

#endif
