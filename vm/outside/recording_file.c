#include "recording_file.h"

#include "vitro/classfile.h"
#include "vitro/world.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

#define SIGNATURE "VITROREC"

enum { SIGNATURE_SIZE = sizeof SIGNATURE - 1, COMPRESSION_LEVEL = 1 };

/* Big-endian in the file. Its own checksum tells a damaged size from a file that is cut short. */
typedef struct BlockHeader {
    uint32_t index;
    uint32_t size;
    uint32_t compressed_size;
    uint32_t contents_checksum;
    uint32_t header_checksum;
} BlockHeader;

static uint32_t checksum(const void *data, size_t size) {
    return htonl((uint32_t)crc32_z(0, data, size));
}

static uint32_t header_checksum(const BlockHeader *header) {
    return checksum(header, offsetof(BlockHeader, header_checksum));
}

void recording_append_signature(Buffer *file) {
    buffer_append(file, SIGNATURE, SIGNATURE_SIZE);
    buffer_append(file, &(uint32_t){htonl(RECORDING_VERSION)}, sizeof(uint32_t));
}

void recording_append_block(Buffer *file, uint32_t index, Bytes contents) {
    size_t room = ZSTD_compressBound(contents.length);
    void *compressed = malloc(room);
    if (!compressed) fatal("no memory is left for the recording");
    size_t size =
        ZSTD_compress(compressed, room, contents.data, contents.length, COMPRESSION_LEVEL);
    if (ZSTD_isError(size)) fatal("cannot compress the recording: %s", ZSTD_getErrorName(size));
    BlockHeader header = {htonl(index), htonl((uint32_t)contents.length), htonl((uint32_t)size),
                          checksum(compressed, size), 0};
    header.header_checksum = header_checksum(&header);
    buffer_append(file, &header, sizeof header);
    buffer_append(file, compressed, size);
    free(compressed);
}

PRINTF_LIKE(2) static bool refuse(RecordingFile *file, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(file->problem, sizeof file->problem, format, arguments);
    va_end(arguments);
    return false;
}

static bool parse_blocks(Bytes bytes, size_t offset, RecordingFile *file, Buffer *blocks) {
    uint64_t position = 0;
    for (uint32_t index = 0; bytes.length - offset >= sizeof(BlockHeader); index++) {
        BlockHeader header;
        memcpy(&header, bytes.data + offset, sizeof header);
        StoredBlock block = {{bytes.data + offset + sizeof header, ntohl(header.compressed_size)},
                             position,
                             ntohl(header.size)};
        if (header.header_checksum != header_checksum(&header) || ntohl(header.index) != index ||
            block.size == 0 || block.size > LARGEST_BLOCK) {
            return refuse(file, "it is damaged: the block header at byte %zu is wrong", offset);
        }
        if (block.compressed.length > bytes.length - offset - sizeof header) break;
        if (header.contents_checksum != checksum(block.compressed.data, block.compressed.length)) {
            return refuse(file, "it is damaged: the block at byte %zu fails its checksum", offset);
        }
        buffer_append(blocks, &block, sizeof block);
        offset += sizeof header + block.compressed.length;
        position += block.size;
    }
    return blocks->length > 0 || refuse(file, "it is cut short before its first block ends");
}

bool recording_parse(Bytes bytes, RecordingFile *file) {
    *file = (RecordingFile){0};
    size_t start = SIGNATURE_SIZE + sizeof(uint32_t);
    if (bytes.length < start || memcmp(bytes.data, SIGNATURE, SIGNATURE_SIZE) != 0) {
        return refuse(file, "it is not a Vitro recording");
    }
    uint32_t version = read_u32_at(bytes.data + SIGNATURE_SIZE);
    if (version != RECORDING_VERSION) {
        return refuse(file, "it has format version %u, and this Vitro reads version %d", version,
                      RECORDING_VERSION);
    }
    Buffer blocks = {.outside = true};
    if (!parse_blocks(bytes, start, file, &blocks)) {
        buffer_clear(&blocks);
        return false;
    }
    file->blocks = (StoredBlock *)blocks.data;
    file->block_count = (uint32_t)(blocks.length / sizeof(StoredBlock));
    return true;
}

bool recording_expand(const StoredBlock *block, Buffer *contents) {
    buffer_clear(contents);
    contents->data = malloc(block->size);
    if (!contents->data) return false;
    contents->capacity = contents->length = block->size;
    return ZSTD_decompress(contents->data, block->size, block->compressed.data,
                           block->compressed.length) == block->size;
}
