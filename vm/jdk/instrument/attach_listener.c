/* Serves the attach API's commands. A request is five texts, each ended by a NUL. A reply is a line
 * with 0, or another number for a failure, and then the command's output or the failure's cause. */
#include <string.h>

#include "../startup.h"
#include "agent.h"
#include "vitro/jdk/java_thread.h"
#include "vitro/options/options.h"
#include "vitro/outside/attach.h"
#include "vitro/outside/fd_wait.h"

enum { VERSION, COMMAND, LIBRARY, IS_PATH, LIBRARY_OPTIONS, PART_COUNT };
enum { REQUEST_SIZE_LIMIT = 64 * 1024, WRONG_VERSION = 101 };

static WORLD_STATE(Thread *, listener_thread);

/* False while some are still to come. */
static bool split(const Buffer *request, const char *parts[PART_COUNT]) {
    size_t start = 0;
    for (int i = 0; i < PART_COUNT; i++) {
        if (start >= request->length) return false;
        parts[i] = request->data + start;
        start += strlen(parts[i]) + 1;
    }
    return start <= request->length;
}

static bool refuses_late_agents(void) {
    for (uint32_t i = 0; i < options.arguments.count && !options.expects_late_agents; i++) {
        if (strcmp(options.arguments.items[i], "-XX:-EnableDynamicAgentLoading") == 0) return true;
    }
    return false;
}

static void load_library(Thread *thread, const char *const *parts, Buffer *reply) {
    if (refuses_late_agents()) {
        buffer_format(reply, "-1\nDynamic agent loading is not enabled. Use "
                             "-XX:+EnableDynamicAgentLoading to launch target VM.\n");
    } else if (strcmp(parts[LIBRARY], "instrument") == 0) {
        buffer_format(reply, "0\nreturn code: %d\n",
                      start_late_agent(thread, parts[LIBRARY_OPTIONS]));
    } else {
        buffer_format(reply, "-1\nCannot load the native agent %s: Vitro has no JVMTI\n",
                      parts[LIBRARY]);
    }
}

static void list_properties(Thread *thread, Buffer *reply) {
    const Array *text = slot_array(
        call_static(thread, "jdk/internal/vm/VMSupport", "serializePropertiesToByteArray", "()[B"));
    buffer_format(reply, "%d\n", thread->exception ? -1 : 0);
    if (!thread->exception) buffer_append(reply, text->elements, (size_t)text->length);
    thread->exception = NULL;
}

static void answer(Thread *thread, const char *const *parts, Buffer *reply) {
    if (strcmp(parts[VERSION], "1") != 0) {
        buffer_format(reply, "%d\n", WRONG_VERSION);
    } else if (strcmp(parts[COMMAND], "load") == 0) {
        load_library(thread, parts, reply);
    } else if (strcmp(parts[COMMAND], "properties") == 0) {
        list_properties(thread, reply);
    } else if (strcmp(parts[COMMAND], "threaddump") == 0) {
        buffer_format(reply, "0\n");
        java_threads_append_dump(reply);
    } else {
        buffer_format(reply, "-1\nVitro does not support the attach command %s\n", parts[COMMAND]);
    }
}

static bool receive_request(Thread *thread, int connection, Buffer *request, const char **parts) {
    while (!split(request, parts)) {
        if (request->length > REQUEST_SIZE_LIMIT) return false;
        if (!attach_receive(thread, connection, request)) return false;
    }
    return true;
}

static void serve(Thread *thread, int connection) {
    Buffer request = {0};
    Buffer reply = {0};
    const char *parts[PART_COUNT];
    if (receive_request(thread, connection, &request, parts)) answer(thread, parts, &reply);
    attach_send(thread, connection, buffer_bytes(&reply));
    attach_close(connection);
    buffer_clear(&request);
    buffer_clear(&reply);
}

/* Opens the socket anew whenever it finds that its file has been removed. */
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
