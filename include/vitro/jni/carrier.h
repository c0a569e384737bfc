/* Where foreign code runs, and how its requests reach its green thread.
 *
 * Code that is not expected to wait runs inline, on the loop's own OS thread. All else runs on a
 * carrier: an OS thread that posts each request to the loop, and waits for the reply. A Java thread
 * gets a carrier at its first need; an OS thread that attaches is the carrier of a new Java thread.
 *
 * Carriers are outside the world, which knows them only by their thread's number. */
#ifndef VITRO_JNI_CARRIER_H
#define VITRO_JNI_CARRIER_H

#include "vitro/jni/request.h"

#include <ffi.h>

/* The most arguments of a plain call, with the JNIEnv. */
enum { MOST_PLAIN_ARGUMENTS = 6 };

typedef struct ForeignCall {
    void (*function)(void);
    ffi_cif *signature;
    bool is_plain; /* every argument and the result go in an integer register, as they are */
    Type result;
    const jvalue *arguments; /* all but the JNIEnv */
} ForeignCall;

/* For the green thread. */

/* Makes the call and serves its requests; a replay only does the second. The result is in the form
 * of foreign_value_number. May collect, switch threads and throw. */
uint64_t foreign_call(Thread *thread, const ForeignCall *call, bool is_inline);
void carrier_dismiss(Thread *thread);
/* For a fork of the VM, in which only the calling OS thread exists. */
void carriers_forget_os_threads(void);

/* For foreign code. */

uint64_t foreign_request(JNIEnv *environment, Request *request);
bool foreign_is_inline(JNIEnv *environment);
/* Between these two, inline code keeps the loop's OS thread even if it blocks, so no Java code runs
 * and no object moves. False if it has lost that thread already; the second is then not called. */
bool foreign_begin_critical(void);
void foreign_end_critical(void);
/* The calling OS thread's; NULL if it has none. */
JNIEnv *foreign_environment(void);
/* The Java thread whose code the calling OS thread is running; NULL if there is none. */
Thread *carrier_running_thread(void);
/* Creates the main green thread. With `turns_loop` the loop turns only while the caller waits for
 * one of its requests to be served. NULL if the stacks cannot be allocated. */
JNIEnv *carrier_create_launcher(bool turns_loop);
/* Creates a green thread that serves the calling OS thread. NULL if that fails. */
JNIEnv *carrier_attach(void);
/* Whether the calling OS thread came by one of those two, and is not inside a native method. */
bool carrier_can_detach(void);
/* Ends the green thread of carrier_attach. */
void carrier_detach(void);

#endif
