#include "container.h"

#include "vitro/base/world.h"
#include "vitro/classfile/classfile.h"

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
    uint32_t kind;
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

void recording_append_block(Buffer *file, uint32_t index, BlockKind kind, Bytes contents) {
    static ZSTD_CCtx *compressor;
    if (!compressor) compressor = ZSTD_createCCtx();
    size_t room = ZSTD_compressBound(contents.length);
    void *compressed = malloc(room);
    if (!compressor || !compressed) fatal("no memory is left for the recording");
    size_t size = ZSTD_compressCCtx(compressor, compressed, room, contents.data, contents.length,
                                    COMPRESSION_LEVEL);
    if (ZSTD_isError(size)) fatal("cannot compress the recording: %s", ZSTD_getErrorName(size));
    BlockHeader header = {
        .index = htonl(index),
        .kind = htonl(kind),
        .size = htonl((uint32_t)contents.length),
        .compressed_size = htonl((uint32_t)size),
        .contents_checksum = checksum(compressed, size),
    };
    header.header_checksum = header_checksum(&header);
    buffer_append(file, &header, sizeof header);
    buffer_append(file, compressed, size);
    free(compressed);
}

bool recording_expand(const StoredBlock *block, Buffer *contents) {
    Bytes compressed = block->compressed;
    if (ZSTD_getFrameContentSize(compressed.data, compressed.length) != block->size) return false;
    void *expanded = malloc(block->size);
    bool is_whole = expanded && ZSTD_decompress(expanded, block->size, compressed.data,
                                                compressed.length) == block->size;
    if (is_whole) buffer_append(contents, expanded, block->size);
    free(expanded);
    return is_whole;
}

PRINTF_LIKE(2) static bool refuse(RecordingFile *file, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(file->problem, sizeof file->problem, format, arguments);
    va_end(arguments);
    recording_free(file);
    return false;
}

static bool is_header_right(const BlockHeader *header, uint32_t index) {
    uint32_t kind = ntohl(header->kind);
    uint32_t size = ntohl(header->size);
    return header->header_checksum == header_checksum(header) && ntohl(header->index) == index &&
           kind <= BLOCK_LANDMARKS && (kind == BLOCK_PREAMBLE) == (index == 0) && size > 0 &&
           size <= LARGEST_BLOCK;
}

/* The journal may be far bigger than memory, so its blocks are expanded only when they are read. */
static bool keep_block(RecordingFile *file, BlockKind kind, StoredBlock block) {
    if (kind != BLOCK_JOURNAL) {
        return recording_expand(&block,
                                kind == BLOCK_PREAMBLE ? &file->preamble : &file->landmarks);
    }
    if (file->journal.length > 0) {
        const StoredBlock *last = (StoredBlock *)(file->journal.data + file->journal.length) - 1;
        block.position = last->position + last->size;
    }
    buffer_append(&file->journal, &block, sizeof block);
    return true;
}

static bool parse_blocks(Bytes bytes, size_t offset, RecordingFile *file) {
    for (uint32_t index = 0; bytes.length - offset >= sizeof(BlockHeader); index++) {
        BlockHeader header;
        memcpy(&header, bytes.data + offset, sizeof header);
        if (!is_header_right(&header, index)) {
            return refuse(file, "it is damaged: the block header at byte %zu is wrong", offset);
        }
        Bytes compressed = {bytes.data + offset + sizeof header, ntohl(header.compressed_size)};
        if (compressed.length > bytes.length - offset - sizeof header) break;
        if (header.contents_checksum != checksum(compressed.data, compressed.length)) {
            return refuse(file, "it is damaged: the block at byte %zu fails its checksum", offset);
        }
        if (!keep_block(file, ntohl(header.kind),
                        (StoredBlock){compressed, 0, ntohl(header.size)})) {
            return refuse(file, "it is damaged: the block at byte %zu does not expand", offset);
        }
        offset += sizeof header + compressed.length;
    }
    return file->journal.length > 0 || refuse(file, "it was cut short before the run began");
}

bool recording_parse(Bytes bytes, RecordingFile *file) {
    const Buffer empty = {.outside = true};
    *file = (RecordingFile){.preamble = empty, .landmarks = empty, .journal = empty};
    size_t start = SIGNATURE_SIZE + sizeof(uint32_t);
    if (bytes.length < start || memcmp(bytes.data, SIGNATURE, SIGNATURE_SIZE) != 0) {
        return refuse(file, "it is not a Vitro recording");
    }
    uint32_t version = read_u32_at(bytes.data + SIGNATURE_SIZE);
    if (version != RECORDING_VERSION) {
        return refuse(file, "it has format version %u, and this Vitro reads version %d", version,
                      RECORDING_VERSION);
    }
    return parse_blocks(bytes, start, file);
}

void recording_free(RecordingFile *file) {
    buffer_clear(&file->preamble);
    buffer_clear(&file->landmarks);
    buffer_clear(&file->journal);
}
