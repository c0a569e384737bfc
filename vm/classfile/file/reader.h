/* Reads big-endian numbers from bytes that nothing has checked. The first read past the end sticks,
 * and all later ones give 0. */
#ifndef VITRO_CLASSFILE_FILE_READER_H
#define VITRO_CLASSFILE_FILE_READER_H

#include "vitro/classfile/classfile.h"

typedef struct ByteReader {
    const uint8_t *at;
    const uint8_t *end;
    bool is_truncated;
} ByteReader;

static inline ByteReader bytes_reader(Bytes bytes) {
    return (ByteReader){bytes.data, bytes.data + bytes.length, false};
}

/* Whether that many bytes are left. If not, the reader is truncated. */
static inline bool bytes_expect(ByteReader *in, size_t count) {
    if (count > (size_t)(in->end - in->at)) in->is_truncated = true;
    return !in->is_truncated;
}

static inline Bytes bytes_take(ByteReader *in, size_t count) {
    if (!bytes_expect(in, count)) return (Bytes){in->at, 0};
    in->at += count;
    return (Bytes){in->at - count, count};
}

static inline uint8_t bytes_take_u8(ByteReader *in) {
    return bytes_expect(in, 1) ? *in->at++ : 0;
}

static inline uint16_t bytes_take_u16(ByteReader *in) {
    Bytes bytes = bytes_take(in, sizeof(uint16_t));
    return bytes.length ? read_u16_at(bytes.data) : 0;
}

static inline uint32_t bytes_take_u32(ByteReader *in) {
    Bytes bytes = bytes_take(in, sizeof(uint32_t));
    return bytes.length ? read_u32_at(bytes.data) : 0;
}

#endif
