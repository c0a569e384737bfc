/* The socket through which the JDK's attach API (com.sun.tools.attach) reaches a running VM by its
 * process id. A tool asks for the socket by making a file and sending SIGQUIT. Only processes of
 * the same user, and root's, are served.
 *
 * The loop serves it, so tools get answers while a debugger has the program stopped, and a request
 * that only looks at the program leaves no trace in a recording. A request that must run Java code
 * is passed on to the program's Attach Listener thread: see attach.h. */
#ifndef VITRO_OUTSIDE_ATTACH_SERVER_H
#define VITRO_OUTSIDE_ATTACH_SERVER_H

#include "vitro/outside/attach.h"

typedef enum AttachOutcome {
    ATTACH_ANSWERED,
    ATTACH_FOR_PROGRAM, /* the tool waits for the Attach Listener's reply */
    ATTACH_DEFERRED,    /* the tool gets this reply, and the Attach Listener the request */
    ATTACH_TOO_EARLY,   /* the VM is still starting, so the responder is asked again later */
} AttachOutcome;

/* Runs on the loop. */
typedef AttachOutcome (*AttachResponder)(const AttachRequest *request, Buffer *reply);

/* Call this after loop_create. It opens the socket at once if the options say so. */
void attach_server_create(AttachResponder chosen);
/* For the loop, when SIGQUIT arrives. If the signal is a tool's, opens the socket and says so. */
bool attach_server_answer_signal(void);

/* Describes the VM in /tmp/hsperfdata_USER/PID, where jps, jcmd and IDEs look for VMs. */
void perf_data_publish(void);

/* The program's command line and the VM's options, as tools show them. */
const char *attach_java_command(void);
void attach_append_vm_arguments(Buffer *text);

#endif
