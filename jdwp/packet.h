/* The bytes of JDWP packets. A Reader checks its bounds and keeps its first error, after which it
 * gives zeros, so a handler reads all its arguments and checks once. */
#ifndef JDWP_PACKET_H
#define JDWP_PACKET_H

#include "vitro/debug/debug.h"

enum {
    PACKET_HEADER_SIZE = 11,
    PACKET_FLAG_REPLY = 0x80,
    /* A longer command ends the session. */
    MAXIMUM_PACKET_SIZE = 64 * 1024 * 1024,
    /* A longer string or array region is refused. */
    MAXIMUM_REPLY_SIZE = 256 * 1024 * 1024,
    ID_SIZE = 8,
};

typedef struct Reader {
    const uint8_t *at;
    const uint8_t *end;
    DebugError error;
} Reader;

typedef Buffer Writer;

/* Declares an empty container that is outside the world, and is freed when its block ends. */
#define SCOPED_BUFFER(name) __attribute__((cleanup(buffer_clear))) Buffer name = {.outside = true}
#define SCOPED_LIST(name) __attribute__((cleanup(list_clear))) List name = {.outside = true}

Reader reader_of(Bytes bytes);
void reader_fail(Reader *in, DebugError error);

/* Big-endian, of up to 8 bytes. */
uint64_t read_unsigned(Reader *in, size_t size);
uint8_t read_u8(Reader *in);
int32_t read_i32(Reader *in);
uint64_t read_u64(Reader *in);
/* The number of items that follow, each of at least `item_size` bytes. The Reader fails if the
 * packet cannot hold so many, so it is safe to allocate that many. */
int32_t read_count(Reader *in, size_t item_size);
/* A length and that many bytes, which stay in the packet. */
Bytes read_bytes(Reader *in);

/* Whether text from a packet, in either encoding, is this modified UTF-8. */
bool text_equals(Bytes received, const char *text, size_t length);
/* Reads a string, and converts it to modified UTF-8 like the names that it is matched against. The
 * caller frees it. */
char *read_name_pattern(Reader *in);

void write_unsigned(Writer *out, uint64_t value, size_t size);
void write_u8(Writer *out, uint8_t value);
void write_i32(Writer *out, int32_t value);
void write_u64(Writer *out, uint64_t value);
void write_bytes(Writer *out, const void *data, size_t length);
/* Takes modified UTF-8, as class files have it, and writes standard UTF-8. */
void write_text(Writer *out, const char *text, size_t length);
void write_string(Writer *out, const char *text);
/* NULL is written as "". */
void write_symbol(Writer *out, const Symbol *symbol);

/* For a count or a length that is known only later: reserve_i32 leaves room and returns its place,
 * and patch_i32 fills it in. */
size_t reserve_i32(Writer *out);
void patch_i32(Writer *out, size_t place, int32_t value);

/* The option mutf8=y: text is written as it is. */
void packet_use_modified_utf8(bool is_modified);
bool packet_uses_modified_utf8(void);

#endif
