/* The Attach Listener thread, which serves those requests of tools that must run Java code. */
#include <string.h>

#include "../startup.h"
#include "agent.h"
#include "vitro/jdk/diagnostic.h"
#include "vitro/jdk/java_thread.h"
#include "vitro/options/options.h"
#include "vitro/outside/attach.h"
#include "vitro/outside/fd_wait.h"
#include "vitro/outside/recorder.h"

static WORLD_STATE(Thread *, listener_thread);

static bool refuses_late_agents(void) {
    for (uint32_t i = 0; i < options.arguments.count && !options.expects_late_agents; i++) {
        if (strcmp(options.arguments.items[i], "-XX:-EnableDynamicAgentLoading") == 0) return true;
    }
    return false;
}

static void load_library(Thread *thread, const char *const *arguments, Buffer *reply) {
    enum { LIBRARY, IS_PATH, OPTIONS };
    if (refuses_late_agents()) {
        buffer_format(reply, "-1\nDynamic agent loading is not enabled. Use "
                             "-XX:+EnableDynamicAgentLoading to launch target VM.\n");
    } else if (strcmp(arguments[LIBRARY], "instrument") == 0) {
        buffer_format(reply, "0\nreturn code: %d\n", start_late_agent(thread, arguments[OPTIONS]));
    } else {
        buffer_format(reply, "-1\nCannot load the native agent %s: Vitro has no JVMTI\n",
                      arguments[LIBRARY]);
    }
}

static void run_command(Thread *thread, const char *line, Buffer *reply) {
    Buffer output = {0};
    bool has_succeeded = diagnostic_execute(thread, line, &output);
    buffer_format(reply, "%d\n%s", has_succeeded ? 0 : -1, output.data ? output.data : "");
    buffer_clear(&output);
}

static void list_properties(Thread *thread, Buffer *reply) {
    const Array *text = slot_array(
        call_static(thread, "jdk/internal/vm/VMSupport", "serializePropertiesToByteArray", "()[B"));
    buffer_format(reply, "%d\n", thread->exception ? -1 : 0);
    if (!thread->exception) buffer_append(reply, text->elements, (size_t)text->length);
    thread->exception = NULL;
}

/* In a recording of format 1, this thread got every request, and knew only these. */
static void answer_as_in_format_1(Thread *thread, const AttachRequest *request, Buffer *reply) {
    if (strcmp(request->operation, "properties") == 0) {
        list_properties(thread, reply);
    } else if (strcmp(request->operation, "threaddump") == 0) {
        buffer_format(reply, "0\n");
        java_threads_append_dump(reply);
    } else {
        buffer_format(reply, "-1\nVitro does not support the attach command %s\n",
                      request->operation);
    }
}

static void answer(Thread *thread, const AttachRequest *request, Buffer *reply) {
    if (strcmp(request->version, ATTACH_VERSION) != 0) {
        buffer_format(reply, "%d\n", ATTACH_WRONG_VERSION);
    } else if (strcmp(request->operation, "load") == 0) {
        load_library(thread, request->arguments, reply);
    } else if (recording_version() == 1) {
        answer_as_in_format_1(thread, request, reply);
    } else {
        run_command(thread, request->arguments[0], reply);
    }
}

static bool receive(Thread *thread, int connection, Buffer *bytes, AttachRequest *request) {
    while (!attach_parse(bytes, request)) {
        if (bytes->length > ATTACH_REQUEST_LIMIT) return false;
        if (!attach_receive(thread, connection, bytes)) return false;
    }
    return true;
}

static void serve(Thread *thread, int connection) {
    Buffer bytes = {0};
    Buffer reply = {0};
    AttachRequest request;
    if (receive(thread, connection, &bytes, &request)) answer(thread, &request, &reply);
    attach_send(thread, connection, buffer_bytes(&reply));
    attach_close(connection);
    buffer_clear(&bytes);
    buffer_clear(&reply);
}

static void serve_tools(Thread *thread) {
    *listener_thread = thread;
    for (int listener; (listener = attach_listen()) >= 0; attach_close(listener)) {
        while (attach_is_reachable()) {
            int connection = attach_accept(thread, listener);
            if (connection >= 0) serve(thread, connection);
        }
    }
    *listener_thread = NULL;
}

void jdk_start_attach_listener(Thread *thread) {
    if (!*listener_thread) {
        java_thread_start_service(thread, "Attach Listener", serve_tools);
    } else if (!attach_is_reachable()) {
        fd_interrupt(*listener_thread);
    }
}
