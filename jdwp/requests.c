#include "requests.h"

#include <stdlib.h>

enum { MAXIMUM_MODIFIERS = 65535 };

static Table by_id = {.outside = true};
static EventRequest *by_kind[EVENT_KIND_LIMIT];
static Table breakpoints_by_location = {.outside = true};
static Table breakpoint_counts = {.outside = true}; /* by method number; the values are counts */
static int32_t last_id = 1;                         /* the first id is 2, as on HotSpot */

const Modifier *find_modifier(const EventRequest *request, ModifierKind kind) {
    for (int32_t i = 0; i < request->modifier_count; i++) {
        if (request->modifiers[i].kind == kind) return &request->modifiers[i];
    }
    return NULL;
}

static Location breakpoint_location(const EventRequest *request) {
    const Modifier *modifier = find_modifier(request, MODIFIER_LOCATION_ONLY);
    return modifier ? modifier->location : (Location){0};
}

/* ---- Chains ---- */

static uint64_t key_of(Location location) {
    return (uint64_t)location.method.number << 32 | (uint32_t)location.index;
}

static EventRequest *chain(EventKind kind, Location location) {
    if (kind != EVENT_BREAKPOINT) return by_kind[kind];
    return table_get(&breakpoints_by_location, key_of(location));
}

static void put_or_remove(Table *table, uint64_t key, void *value) {
    if (value) {
        table_put(table, key, value);
    } else {
        table_remove(table, key);
    }
}

static void set_chain_head(const EventRequest *member, EventRequest *head) {
    if (member->kind == EVENT_BREAKPOINT) {
        put_or_remove(&breakpoints_by_location, key_of(breakpoint_location(member)), head);
    } else {
        by_kind[member->kind] = head;
    }
}

static void count_breakpoint(const EventRequest *request, intptr_t change) {
    if (request->kind != EVENT_BREAKPOINT) return;
    uint32_t method = breakpoint_location(request).method.number;
    intptr_t count = (intptr_t)table_get(&breakpoint_counts, method) + change;
    put_or_remove(&breakpoint_counts, method, (void *)count);
}

static void link_request(EventRequest *request) {
    request->next = chain(request->kind, breakpoint_location(request));
    if (request->next) request->next->previous = request;
    set_chain_head(request, request);
    count_breakpoint(request, 1);
    table_put(&by_id, (uint32_t)request->id, request);
}

static void unlink_request(EventRequest *request) {
    table_remove(&by_id, (uint32_t)request->id);
    count_breakpoint(request, -1);
    if (request->next) request->next->previous = request->previous;
    if (request->previous) {
        request->previous->next = request->next;
    } else {
        set_chain_head(request, request->next);
    }
}

/* ---- Planning ---- */

/* Whether the request can match in that class. A Count modifier must count even the events that
 * later modifiers reject, so only the modifiers before it can rule a class out. */
static bool admits_class(const ClassRecord *class, void *context) {
    const EventRequest *request = context;
    for (int32_t i = 0; i < request->modifier_count; i++) {
        const Modifier *modifier = &request->modifiers[i];
        if (modifier->kind == MODIFIER_COUNT) break;
        if (!modifier_admits_class(modifier, class)) return false;
    }
    return true;
}

static bool any_admits(EventKind kind, const ClassRecord *class) {
    for (EventRequest *request = by_kind[kind]; request; request = request->next) {
        if (admits_class(class, request)) return true;
    }
    return false;
}

int requests_interest_in(DebugMethod method) {
    const ClassRecord *class = method.owner;
    int interest = 0;
    if (any_admits(EVENT_METHOD_ENTRY, class)) interest |= INTEREST_ENTRY;
    if (any_admits(EVENT_METHOD_EXIT, class) ||
        any_admits(EVENT_METHOD_EXIT_WITH_RETURN_VALUE, class)) {
        interest |= INTEREST_EXIT;
    }
    if (any_admits(EVENT_FIELD_ACCESS, class) || any_admits(EVENT_FIELD_MODIFICATION, class)) {
        interest |= INTEREST_FIELDS;
    }
    if (table_get(&breakpoint_counts, method.number)) interest |= INTEREST_BREAKPOINTS;
    return interest;
}

bool requests_have_breakpoint(DebugMethod method, int index) {
    return chain(EVENT_BREAKPOINT, (Location){method, index}) != NULL;
}

bool requests_watch_field(const Symbol *name, bool is_write) {
    const EventRequest *request = by_kind[is_write ? EVENT_FIELD_MODIFICATION : EVENT_FIELD_ACCESS];
    for (; request; request = request->next) {
        const Symbol *watched = find_modifier(request, MODIFIER_FIELD_ONLY)->field.info->name;
        if (!name || watched == name) return true;
    }
    return false;
}

static void replan_for(const EventRequest *request) {
    switch (request->kind) {
    case EVENT_BREAKPOINT: debug_replan_method(breakpoint_location(request).method.number); break;
    case EVENT_METHOD_ENTRY:
    case EVENT_METHOD_EXIT:
    case EVENT_METHOD_EXIT_WITH_RETURN_VALUE:
    case EVENT_FIELD_ACCESS:
    case EVENT_FIELD_MODIFICATION: debug_replan_all(); break;
    default: break; /* a step places its own probes, and the other kinds need none */
    }
}

/* ---- Setting and clearing ---- */

EventKind read_event_kind(Reader *in) {
#define X(NAME, number) [number] = true,
    static const bool is_known[UINT8_MAX + 1] = {PROTOCOL_EVENTS(X)};
#undef X
    uint8_t kind = read_u8(in);
    if (!is_known[kind]) reader_fail(in, ERROR_INVALID_EVENT_TYPE);
    return (EventKind)kind;
}

static bool has_essential_modifier(const EventRequest *request) {
    switch (request->kind) {
    case EVENT_BREAKPOINT: return find_modifier(request, MODIFIER_LOCATION_ONLY);
    case EVENT_SINGLE_STEP: return find_modifier(request, MODIFIER_STEP);
    case EVENT_FIELD_ACCESS:
    case EVENT_FIELD_MODIFICATION: return find_modifier(request, MODIFIER_FIELD_ONLY);
    default: return true;
    }
}

static void free_request(EventRequest *request) {
    for (int32_t i = 0; i < request->modifier_count; i++) {
        modifier_free(&request->modifiers[i]);
    }
    free(request);
}

static EventRequest *read_request(Reader *in) {
    EventKind kind = read_event_kind(in);
    uint8_t policy = read_u8(in);
    if (policy > SUSPEND_ALL) reader_fail(in, ERROR_ILLEGAL_ARGUMENT);
    int32_t count = read_i32(in);
    if (count < 0 || count > MAXIMUM_MODIFIERS) reader_fail(in, ERROR_ILLEGAL_ARGUMENT);
    if (in->error) return NULL;
    EventRequest *request = calloc(1, sizeof *request + (size_t)count * sizeof(Modifier));
    request->kind = kind;
    request->policy = (SuspendPolicy)policy;
    while (request->modifier_count < count && !in->error) {
        request->modifiers[request->modifier_count++] = read_modifier(in, kind);
    }
    if (!has_essential_modifier(request)) reader_fail(in, ERROR_INTERNAL);
    if (!in->error) return request;
    free_request(request);
    return NULL;
}

static void begin_steps(EventRequest *request) {
    for (int32_t i = 0; i < request->modifier_count; i++) {
        Modifier *modifier = &request->modifiers[i];
        if (modifier->kind != MODIFIER_STEP) continue;
        modifier->step.running = debug_step_begin(modifier->step.thread, modifier->step.size,
                                                  modifier->step.depth, admits_class, request);
    }
}

int32_t requests_add(Reader *in) {
    EventRequest *request = read_request(in);
    if (!request) return 0;
    do {
        last_id = last_id % INT32_MAX + 1;
    } while (table_get(&by_id, (uint32_t)last_id));
    request->id = last_id;
    link_request(request);
    begin_steps(request);
    replan_for(request);
    return request->id;
}

static void clear(EventRequest *request) {
    unlink_request(request);
    replan_for(request);
    free_request(request);
}

void requests_clear(EventKind kind, int32_t id) {
    EventRequest *request = table_get(&by_id, (uint32_t)id);
    if (request && request->kind == kind) clear(request);
}

static void clear_where(bool (*is_chosen)(const EventRequest *, const ClassRecord *),
                        const ClassRecord *class) {
    SCOPED_LIST(chosen);
    for (TableEntry *entry = NULL; (entry = table_next(&by_id, entry));) {
        if (!is_chosen || is_chosen(entry->value, class)) list_add(&chosen, entry->value);
    }
    for (uint32_t i = 0; i < chosen.count; i++) {
        clear(chosen.items[i]);
    }
}

static bool is_breakpoint_in(const EventRequest *request, const ClassRecord *class) {
    if (request->kind != EVENT_BREAKPOINT) return false;
    return !class || breakpoint_location(request).method.owner == class;
}

void requests_clear_breakpoints(const ClassRecord *class) {
    clear_where(is_breakpoint_in, class);
}

void requests_clear_all(void) {
    clear_where(NULL, NULL);
}

/* ---- Matching ---- */

static bool passes(EventRequest *request, const Event *event, bool *has_expired) {
    for (int32_t i = 0; i < request->modifier_count; i++) {
        Modifier *modifier = &request->modifiers[i];
        if (!modifier_passes(modifier, event)) return false;
        if (modifier->kind == MODIFIER_COUNT) *has_expired = true;
    }
    return true;
}

const EventRequest *requests_step_of(uint64_t thread_id) {
    const EventRequest *request = by_kind[EVENT_SINGLE_STEP];
    while (request && find_modifier(request, MODIFIER_STEP)->step.thread_id != thread_id) {
        request = request->next;
    }
    return request;
}

/* With each step, Eclipse and VS Code ask for the thread's method exits and exceptions, in order to
 * show a result. Those events make no sense to them in the reverse order. */
static bool accompanies_backward_step(const EventRequest *request) {
    bool is_of_that_kind = request->kind == EVENT_METHOD_ENTRY ||
                           request->kind == EVENT_METHOD_EXIT_WITH_RETURN_VALUE ||
                           request->kind == EVENT_METHOD_EXIT || request->kind == EVENT_EXCEPTION;
    if (!is_of_that_kind || !debug_time_runs_backward()) return false;
    const Modifier *only = find_modifier(request, MODIFIER_THREAD_ONLY);
    return only && requests_step_of(only->object);
}

void requests_match(EventKind kind, const Event *event, RequestVisitor matched, void *context) {
    EventRequest *next = NULL;
    for (EventRequest *request = chain(kind, event->location); request; request = next) {
        next = request->next;
        if (accompanies_backward_step(request)) continue;
        bool has_expired = false;
        if (passes(request, event, &has_expired)) matched(request, context);
        if (has_expired) clear(request);
    }
}

/* Like passes, but stops at a Count modifier, so that only the real event counts down. */
static bool would_pass(EventRequest *request, const Event *event) {
    for (int32_t i = 0; i < request->modifier_count; i++) {
        Modifier *modifier = &request->modifiers[i];
        if (modifier->kind == MODIFIER_COUNT) break;
        if (!modifier_passes(modifier, event)) return false;
    }
    return true;
}

bool requests_would_suspend(EventKind kind, const Event *event) {
    for (EventRequest *request = chain(kind, event->location); request; request = request->next) {
        if (request->policy == SUSPEND_NONE || accompanies_backward_step(request)) continue;
        if (would_pass(request, event)) return true;
    }
    return false;
}

void requests_visit(RequestVisitor visit, void *context) {
    for (TableEntry *entry = NULL; (entry = table_next(&by_id, entry));) {
        visit(entry->value, context);
    }
}

void requests_match_thread(EventKind kind, uint64_t id, bool is_virtual, RequestVisitor matched,
                           void *context) {
    for (const EventRequest *request = by_kind[kind]; request; request = request->next) {
        const Modifier *only = find_modifier(request, MODIFIER_THREAD_ONLY);
        if (is_virtual && find_modifier(request, MODIFIER_PLATFORM_THREADS_ONLY)) continue;
        if (!only || only->object == id) matched(request, context);
    }
}
