#include "packet.h"

#include <string.h>

static bool writes_modified_utf8;

Reader reader_of(Bytes bytes) {
    return (Reader){.at = bytes.data, .end = bytes.data + bytes.length};
}

void reader_fail(Reader *in, DebugError error) {
    if (!in->error) in->error = error;
}

static size_t remaining(const Reader *in) {
    return (size_t)(in->end - in->at);
}

uint64_t read_unsigned(Reader *in, size_t size) {
    if (remaining(in) < size) reader_fail(in, ERROR_INTERNAL);
    if (in->error) return 0;
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value = value << 8 | *in->at++;
    }
    return value;
}

uint8_t read_u8(Reader *in) {
    return (uint8_t)read_unsigned(in, sizeof(uint8_t));
}

int32_t read_i32(Reader *in) {
    return (int32_t)read_unsigned(in, sizeof(int32_t));
}

uint64_t read_u64(Reader *in) {
    return read_unsigned(in, sizeof(uint64_t));
}

int32_t read_count(Reader *in, size_t item_size) {
    int32_t count = read_i32(in);
    if (count < 0) reader_fail(in, ERROR_ILLEGAL_ARGUMENT);
    if ((size_t)count > remaining(in) / item_size) reader_fail(in, ERROR_INTERNAL);
    return in->error ? 0 : count;
}

Bytes read_bytes(Reader *in) {
    size_t length = (size_t)read_count(in, 1);
    Bytes bytes = {in->at, length};
    in->at += length;
    return bytes;
}

static void store_unsigned(uint8_t *into, uint64_t value, size_t size) {
    for (size_t i = size; i > 0; i--, value >>= 8) {
        into[i - 1] = (uint8_t)value;
    }
}

void write_unsigned(Writer *out, uint64_t value, size_t size) {
    uint8_t bytes[sizeof value];
    store_unsigned(bytes, value, size);
    buffer_append(out, bytes, size);
}

void write_u8(Writer *out, uint8_t value) {
    write_unsigned(out, value, sizeof value);
}

void write_i32(Writer *out, int32_t value) {
    write_unsigned(out, (uint32_t)value, sizeof value);
}

void write_u64(Writer *out, uint64_t value) {
    write_unsigned(out, value, sizeof value);
}

void write_bytes(Writer *out, const void *data, size_t length) {
    write_i32(out, (int32_t)length);
    if (length > 0) buffer_append(out, data, length);
}

size_t reserve_i32(Writer *out) {
    write_i32(out, 0);
    return out->length - sizeof(int32_t);
}

void patch_i32(Writer *out, size_t place, int32_t value) {
    store_unsigned((uint8_t *)out->data + place, (uint32_t)value, sizeof value);
}

enum { SURROGATE_PAIR_SIZE = 6 };

static bool starts_with_surrogate_pair(const uint8_t *at, size_t length) {
    return length >= SURROGATE_PAIR_SIZE && at[0] == 0xed && (at[1] & 0xf0) == 0xa0 &&
           at[3] == 0xed && (at[4] & 0xf0) == 0xb0;
}

static uint32_t surrogate_bits(const uint8_t *at) {
    return (uint32_t)(at[1] & 0x0f) << 6 | (at[2] & 0x3f);
}

/* Writes the character at the start of `at`, and returns how many bytes it took there. The two
 * encodings differ only in NUL and in characters beyond 16 bits. */
static size_t write_standard_character(Writer *out, const uint8_t *at, size_t length) {
    if (length >= 2 && at[0] == 0xc0 && at[1] == 0x80) {
        write_u8(out, 0);
        return 2;
    }
    if (!starts_with_surrogate_pair(at, length)) {
        write_u8(out, at[0]);
        return 1;
    }
    uint32_t code_point = 0x10000 + (surrogate_bits(at) << 10 | surrogate_bits(at + 3));
    write_u8(out, (uint8_t)(0xf0 | code_point >> 18));
    for (int shift = 12; shift >= 0; shift -= 6) {
        write_u8(out, 0x80 | (code_point >> shift & 0x3f));
    }
    return SURROGATE_PAIR_SIZE;
}

static void append_standard(Writer *out, const char *text, size_t length) {
    for (size_t done = 0; done < length;) {
        done += write_standard_character(out, (const uint8_t *)text + done, length - done);
    }
}

static bool encodings_may_differ(const char *text, size_t length) {
    return length > 0 && (memchr(text, 0xc0, length) || memchr(text, 0xed, length));
}

void write_text(Writer *out, const char *text, size_t length) {
    if (writes_modified_utf8 || !encodings_may_differ(text, length)) {
        write_bytes(out, text, length);
        return;
    }
    size_t place = reserve_i32(out);
    size_t start = out->length;
    append_standard(out, text, length);
    patch_i32(out, place, (int32_t)(out->length - start));
}

static bool bytes_equal(Bytes bytes, const char *text, size_t length) {
    return bytes.length == length && memcmp(bytes.data, text, length) == 0;
}

bool text_equals(Bytes received, const char *text, size_t length) {
    if (bytes_equal(received, text, length)) return true;
    if (!encodings_may_differ(text, length)) return false;
    SCOPED_BUFFER(standard);
    append_standard(&standard, text, length);
    return bytes_equal(received, standard.data, standard.length);
}

void write_string(Writer *out, const char *text) {
    write_text(out, text, strlen(text));
}

void write_symbol(Writer *out, const Symbol *symbol) {
    write_string(out, symbol ? symbol->text : "");
}

void packet_use_modified_utf8(bool is_modified) {
    writes_modified_utf8 = is_modified;
}

bool packet_uses_modified_utf8(void) {
    return writes_modified_utf8;
}
