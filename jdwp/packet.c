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
    utf8_convert(out, bytes_of_text(text, length), UTF8_STANDARD);
    patch_i32(out, place, (int32_t)(out->length - start));
}

static bool bytes_equal(Bytes bytes, const char *text, size_t length) {
    return bytes.length == length && memcmp(bytes.data, text, length) == 0;
}

bool text_equals(Bytes received, const char *text, size_t length) {
    if (bytes_equal(received, text, length)) return true;
    if (!encodings_may_differ(text, length)) return false;
    SCOPED_BUFFER(standard);
    utf8_convert(&standard, bytes_of_text(text, length), UTF8_STANDARD);
    return bytes_equal(received, standard.data, standard.length);
}

char *read_name_pattern(Reader *in) {
    Buffer pattern = {.outside = true};
    utf8_convert(&pattern, read_bytes(in), UTF8_MODIFIED);
    return pattern.data;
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
