/* The EventRequest command set. */
#include "../requests.h"
#include "commands.h"

COMMAND(event_request_set) {
    write_i32(out, requests_add(in));
    return in->error;
}

COMMAND(event_request_clear) {
    EventKind kind = read_event_kind(in);
    int32_t id = read_i32(in);
    if (in->error) return in->error;
    requests_clear(kind, id);
    return ERROR_NONE;
}

COMMAND(event_request_clear_all_breakpoints) {
    requests_clear_breakpoints(NULL);
    return ERROR_NONE;
}
