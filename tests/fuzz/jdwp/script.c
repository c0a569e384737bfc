#include "script.h"

#include <stdlib.h>
#include <string.h>

#include "vitro/base/embed.h"

EMBED_FILE(class_file, BUILD_DIRECTORY "/fuzz/jdwp/Target.class")

enum { MOST_IDS = 16 };

typedef struct Ids {
    uint64_t items[MOST_IDS];
    size_t count;
} Ids;

static Ids objects;
static Ids classes;
static Ids methods;
static Ids fields;
static uint64_t thread;
static int32_t first_request;

static void add_id(Ids *ids, uint64_t id) {
    if (ids->count < MOST_IDS) ids->items[ids->count++] = id;
}

static uint64_t pick(const Ids *ids, uint64_t index) {
    return ids->count > 0 ? ids->items[index % ids->count] : 0;
}

static Reader call(int set, int number, const char *words) {
    SCOPED_BUFFER(body);
    for (const char *word = words; word; word = strchr(word, ' ')) {
        word += strspn(word, " ");
        script_write_word(&body, word);
    }
    return client_call(set, number, &body);
}

static void learn_members(int command, Ids *ids) {
    Reader in = call(2, command, "c0");
    for (int32_t left = read_i32(&in); left > 0; left--) {
        add_id(ids, read_u64(&in));
        read_bytes(&in); /* the name, the descriptor and the modifiers */
        read_bytes(&in);
        read_i32(&in);
    }
}

static void learn_classes(void) {
    static const char *const SIGNATURES[] = {
        "sLTarget;",
        "s[I",
        "s[Ljava/lang/String;",
        "sLjava/lang/Object;",
        "sLjava/lang/Error;",
        "sLjava/lang/Runnable;",
    };
    for (size_t i = 0; i < COUNT_OF(SIGNATURES); i++) {
        Reader in = call(1, 2, SIGNATURES[i]); /* ClassesBySignature */
        read_i32(&in);
        read_u8(&in);
        add_id(&classes, read_u64(&in));
    }
    learn_members(4, &fields);
    learn_members(5, &methods);
}

static void run_to_pause(void) {
    Reader reply = call(15, 1, "b2 b2 i2 b7 b1 c0 m1 l0 b1 i1"); /* a breakpoint, for one hit */
    first_request = read_i32(&reply);
    Reader events = client_await_events();
    read_u8(&events); /* the policy, the count, the kind and the request */
    read_i32(&events);
    read_u8(&events);
    read_i32(&events);
    thread = read_u64(&events);
}

static void learn_objects(void) {
    objects = (Ids){.items = {thread}, .count = 1};
    Reader slot = call(16, 1, "o0 F0 i1 i0 tL"); /* StackFrame.GetValues */
    read_i32(&slot);
    read_u8(&slot);
    add_id(&objects, read_u64(&slot));
    Reader in = call(13, 2, "o1 i1 i-1"); /* ArrayReference.GetValues */
    objects.count = 1;
    read_u8(&in);
    for (int32_t left = read_i32(&in); left > 0; left--) {
        read_u8(&in);
        add_id(&objects, read_u64(&in));
    }
}

void script_begin(void) {
    if (classes.count == 0) learn_classes();
    run_to_pause();
    learn_objects();
}

static uint64_t frame_id(int32_t depth) {
    SCOPED_BUFFER(body);
    write_u64(&body, thread);
    write_i32(&body, depth);
    write_i32(&body, 1);
    Reader in = client_call(11, 6, &body); /* ThreadReference.Frames */
    read_i32(&in);
    return read_u64(&in);
}

void script_write_word(Writer *body, const char *word) {
    uint64_t number = strtoull(word + 1, NULL, 10);
    switch (word[0]) {
    case 'b': write_u8(body, (uint8_t)number); break;
    case 'i': write_i32(body, (int32_t)number); break;
    case 'l': write_u64(body, number); break;
    case 't': write_u8(body, (uint8_t)word[1]); break;
    case 's': write_bytes(body, word + 1, strlen(word + 1)); break;
    case 'o': write_u64(body, pick(&objects, number)); break;
    case 'c': write_u64(body, pick(&classes, number)); break;
    case 'm': write_u64(body, pick(&methods, number)); break;
    case 'f': write_u64(body, pick(&fields, number)); break;
    case 'F': write_u64(body, frame_id((int32_t)number)); break;
    case 'r': write_i32(body, first_request + (int32_t)number); break;
    case 'x': write_bytes(body, class_file().data, class_file().length); break;
    default: break;
    }
}

static bool has_id_at(const Writer *body, size_t offset, const Ids *ids) {
    if (body->length < offset + ID_SIZE) return true; /* it will be refused */
    Reader in = reader_of((Bytes){(const uint8_t *)body->data + offset, ID_SIZE});
    uint64_t id = read_u64(&in);
    for (size_t i = 0; i < ids->count; i++) {
        if (ids->items[i] == id) return true;
    }
    return false;
}

#define COMMAND(set, number) ((set) << 8 | (number))

bool script_is_harmless(int set, int number, const Writer *body) {
    switch (COMMAND(set, number)) {
    case COMMAND(1, 10): return false; /* Exit */
    case COMMAND(3, 2):                /* SetValues, of a class or an object */
    case COMMAND(9, 3): return has_id_at(body, ID_SIZE + sizeof(int32_t), &fields);
    case COMMAND(13, 3): return has_id_at(body, 0, &objects);
    case COMMAND(3, 3): /* the invocations */
    case COMMAND(3, 4):
    case COMMAND(5, 1): return has_id_at(body, (size_t)2 * ID_SIZE, &methods);
    case COMMAND(9, 6): return has_id_at(body, (size_t)3 * ID_SIZE, &methods);
    default: return true;
    }
}
