/* Starts the agent: with the VM, at the exception that onthrow= or onuncaught= waits for, or when a
 * debugger attaches by process id. */
#include "vitro/jdwp/agent.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "connection.h"
#include "events.h"
#include "launch.h"
#include "opening.h"
#include "rewind.h"
#include "thread_ids.h"
#include "threads.h"
#include "transport.h"
#include "unrequested_stop.h"
#include "waiting.h"

static AgentSettings settings;
static bool is_created; /* by the options */
static bool vm_has_started;
static bool has_started;

static bool awaits_exception(void) {
    return settings.starts_on_throw || settings.starts_on_uncaught;
}

static void open_transport(void) {
    bool is_open = transport_open(&settings);
    if (is_open && !debug_has_start_moment()) transport_announce();
    if (!is_open || (settings.launch && !launch_command(&settings, transport_port()))) {
        exit(TRANSPORT_FAILURE_STATUS);
    }
}

/* The threads are suspended before the debugger can attach, so that even its first command finds
 * them suspended.
 */
static void start(const Event *cause) {
    has_started = true;
    transport_start();
    if (settings.is_server && !settings.suspends) return;
    events_greet(cause, settings.suspends ? SUSPEND_ALL : SUSPEND_NONE);
    waiting_begin();
}

static bool is_awaited_exception(const Event *event) {
    if (event->kind != EVENT_EXCEPTION || !vm_has_started) return false;
    if (settings.starts_on_uncaught && !event->catch_location.method.owner) return true;
    const char *name = debug_class_name(debug_object_class(event->object));
    return settings.starts_on_throw && strcmp(name, settings.starts_on_throw) == 0;
}

static void report(const Event *event) {
    if (event->kind == EVENT_VM_START) {
        thread_ids_note_main(debug_object_id(debug_thread_object(event->thread)));
    }
    if (connection_is_open() || event->kind == EVENT_REDEFINED) {
        events_report(event);
    } else if (event->kind == EVENT_VM_START) {
        vm_has_started = true;
        if (!has_started && !awaits_exception() && !debug_has_start_moment()) start(event);
    } else if (!has_started && is_awaited_exception(event)) {
        open_transport();
        start(event);
    }
}

static void report_stop(const Event *stop, const char *reason) {
    if (has_started || !debug_has_start_moment()) {
        unrequested_stop_report(stop, reason);
        return;
    }
    transport_announce();
    start(&(Event){.kind = EVENT_VM_START, .thread = stop->thread ?: debug_next_thread(NULL)});
    opening_begin(stop);
}

static const Listener LISTENER = {
    .interest_in = requests_interest_in,
    .has_breakpoint = requests_have_breakpoint,
    .watches_field = requests_watch_field,
    .report = report,
    .would_stop = rewind_would_stop,
    .stopped = report_stop,
    .announce_thread = events_announce_thread,
    .time_moves = threads_note_time_moves,
    .present_reached = threads_apply_counts,
};

bool agent_create(const char *text) {
    SCOPED_BUFFER(problem);
    if (!settings_parse(&settings, text, &problem)) {
        fprintf(stderr, "ERROR: JDWP %s: -agentlib:jdwp=%s\n", problem.data, text);
        return false;
    }
    if (settings.wants_help) {
        settings_print_help();
        exit(EXIT_SUCCESS);
    }
    is_created = true;
    packet_use_modified_utf8(settings.uses_modified_utf8);
    debug_listen(&LISTENER);
    if (!awaits_exception()) open_transport();
    return true;
}

const AgentSettings *agent_settings(void) {
    return &settings;
}

/* A replay that was started without the agent runs to its end without ever standing still. */
static bool listen_on_demand(void) {
    static const AgentSettings on_demand = {
        .host = "127.0.0.1", .is_server = true, .is_quiet = true, .is_on_demand = true};
    if (!is_created && debug_is_replay()) return false;
    if (!transport_open(&on_demand)) return false;
    if (!has_started) debug_listen(&LISTENER);
    has_started = true;
    transport_start();
    fprintf(stderr, "vitro: a tool has attached; listening for a debugger at %s:%d\n",
            on_demand.host, transport_port());
    return true;
}

bool agent_listen_for_tool(Buffer *address) {
    if (connection_is_in_use()) return false;
    if (is_created && !has_started && (awaits_exception() || !settings.is_server)) return false;
    if (!transport_is_open() && !listen_on_demand()) return false;
    return transport_append_address(address);
}
