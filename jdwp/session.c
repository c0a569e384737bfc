#include "session.h"

#include "commands/commands.h"
#include "connection.h"
#include "events.h"
#include "requests.h"
#include "thread_ids.h"
#include "threads.h"
#include "waiting.h"

typedef struct Command {
    uint8_t set;
    uint8_t number;
    DebugError (*handler)(Reader *in, Writer *out);
} Command;

#define COMMAND_ROW(set, number, handler) {set, number, handler},
static const Command COMMAND_TABLE[] = {COMMANDS(COMMAND_ROW)};

/* The command being served. */
static struct {
    int32_t id;
    bool is_deferred;
    void (*after_reply)(void);
} serving;

void session_begin(void) {
    debug_set_attended(true);
    events_hold(false);
    waiting_end();
}

void session_end(void) {
    requests_clear_all();
    debug_set_attended(false);
    events_forget();
    redefinition_abandon();
    debug_change(&(Change){.kind = CHANGE_UNPIN}, NULL);
    threads_release_all();
    debug_unshare_all();
    thread_ids_forget();
}

int32_t session_defer_reply(void) {
    serving.is_deferred = true;
    return serving.id;
}

void session_after_reply(void (*action)(void)) {
    serving.after_reply = action;
}

void session_reply(int32_t id, DebugError error, const Writer *body) {
    size_t length = error ? 0 : body->length;
    SCOPED_BUFFER(packet);
    write_i32(&packet, (int32_t)(PACKET_HEADER_SIZE + length));
    write_i32(&packet, id);
    write_u8(&packet, PACKET_FLAG_REPLY);
    write_unsigned(&packet, error, sizeof(uint16_t));
    if (length > 0) buffer_append(&packet, body->data, length);
    connection_send(&packet);
}

static DebugError dispatch(Reader *in, Writer *out) {
    uint8_t set = read_u8(in);
    uint8_t number = read_u8(in);
    for (size_t i = 0; i < COUNT_OF(COMMAND_TABLE); i++) {
        const Command *command = &COMMAND_TABLE[i];
        if (command->set == set && command->number == number) return command->handler(in, out);
    }
    return ERROR_NOT_IMPLEMENTED;
}

void session_serve(Bytes packet) {
    Reader in = reader_of(packet);
    read_i32(&in); /* the length */
    serving.id = read_i32(&in);
    serving.is_deferred = false;
    serving.after_reply = NULL;
    read_u8(&in); /* the flags */

    SCOPED_BUFFER(out);
    DebugError error = dispatch(&in, &out);
    if (!serving.is_deferred) session_reply(serving.id, error, &out);
    if (serving.after_reply) serving.after_reply();
}
