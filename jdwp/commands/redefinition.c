/* VirtualMachine.RedefineClasses. Verifying the new classes may load others, so the VM does the
 * work on a thread of its own, and later commands wait for it. */
#include "../connection.h"
#include "../session.h"
#include "../threads.h"
#include "commands.h"

static int32_t reply_id;
static bool is_running;
static bool reply_is_due;

static void read_definitions(Reader *in, Buffer *definitions) {
    for (int32_t left = read_count(in, ID_SIZE + sizeof(int32_t)); left > 0; left--) {
        const ClassRecord *class = read_class(in);
        Bytes bytes = read_bytes(in);
        if (in->error) return;
        Redefinition heading = {.class = class->number, .length = (uint32_t)bytes.length};
        buffer_append(definitions, &heading, sizeof heading);
        buffer_append(definitions, bytes.data, bytes.length);
    }
}

COMMAND(virtual_machine_redefine_classes) {
    if (is_running) return ERROR_ALREADY_INVOKING; /* for a debugger that has since detached */
    SCOPED_BUFFER(definitions);
    read_definitions(in, &definitions);
    if (in->error || definitions.length == 0) return in->error;
    Change change = {.kind = CHANGE_REDEFINE, .data = buffer_bytes(&definitions)};
    DebugError error = debug_change(&change, NULL);
    if (error) return error;
    reply_id = session_defer_reply();
    is_running = true;
    reply_is_due = true;
    connection_hold_commands(true);
    threads_let_service_run(true);
    return ERROR_NONE;
}

void redefinition_finish(const Event *event) {
    is_running = false;
    threads_let_service_run(false);
    if (!reply_is_due) return;
    session_reply(reply_id, event->error, &(Writer){0});
    connection_hold_commands(false);
}

void redefinition_abandon(void) {
    reply_is_due = false;
}
