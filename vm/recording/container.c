#include "vitro/recording/container.h"

#include "vitro/base/world.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

#define SIGNATURE "VITROREC"

enum {
    SIGNATURE_SIZE = sizeof SIGNATURE - 1,
    FASTEST_LEVEL = 1,
    /* The JDK's classes are most of a short run's file, and this saves a tenth of them. It takes
     * much longer, so it is used only while the file is small. */
    RESOURCES_LEVEL = 3,
    SMALL_FILE_SIZE = 1024 * 1024,
};

/* Its fields are big-endian in the file. The header has its own checksum, so that a damaged size is
 * not mistaken for a truncated file. */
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

void recording_append_signature(Buffer *file, uint32_t version) {
    buffer_append(file, SIGNATURE, SIGNATURE_SIZE);
    buffer_append(file, &(uint32_t){htonl(version)}, sizeof(uint32_t));
}

void recording_append_block(Buffer *file, uint32_t index, BlockKind kind, Bytes contents) {
    static ZSTD_CCtx *compressor;
    static size_t file_size;
    if (!compressor) compressor = ZSTD_createCCtx();
    size_t room = ZSTD_compressBound(contents.length);
    void *compressed = malloc(room);
    if (!compressor || !compressed) fatal("no memory is left for the recording");
    bool is_thrifty = kind == BLOCK_RESOURCES && file_size < SMALL_FILE_SIZE;
    size_t size = ZSTD_compressCCtx(compressor, compressed, room, contents.data, contents.length,
                                    is_thrifty ? RESOURCES_LEVEL : FASTEST_LEVEL);
    if (ZSTD_isError(size)) fatal("cannot compress the recording: %s", ZSTD_getErrorName(size));
    file_size += size;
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

static bool is_header_right(const BlockHeader *header, uint32_t index, uint32_t version) {
    uint32_t kind = ntohl(header->kind);
    uint32_t size = ntohl(header->size);
    return header->header_checksum == header_checksum(header) && ntohl(header->index) == index &&
           kind <= (version == 1 ? BLOCK_LANDMARKS : BLOCK_MARKS) &&
           (kind == BLOCK_PREAMBLE) == (index == 0) && size > 0 && size <= LARGEST_BLOCK;
}

/* The journal may be far bigger than memory, so its blocks are expanded only when they are read. */
static void keep_journal_block(RecordingFile *file, StoredBlock block) {
    if (file->journal.length > 0) {
        const StoredBlock *last = (StoredBlock *)(file->journal.data + file->journal.length) - 1;
        block.position = last->position + last->size;
    }
    buffer_append(&file->journal, &block, sizeof block);
}

/* Says what is wrong with the block, or gives NULL. */
static const char *keep_block(RecordingFile *file, const BlockHeader *header, Bytes compressed,
                              Reading reading) {
    BlockKind kind = ntohl(header->kind);
    StoredBlock block = {compressed, 0, ntohl(header->size)};
    if (kind == BLOCK_JOURNAL) keep_journal_block(file, block);
    if (reading == READ_MARKS && kind != BLOCK_PREAMBLE && kind != BLOCK_MARKS) return NULL;
    if (header->contents_checksum != checksum(compressed.data, compressed.length)) {
        return "fails its checksum";
    }
    Buffer *const contents[] = {[BLOCK_PREAMBLE] = &file->preamble,
                                [BLOCK_LANDMARKS] = &file->landmarks,
                                [BLOCK_RESOURCES] = &file->resources,
                                [BLOCK_MARKS] = &file->marks};
    return !contents[kind] || recording_expand(&block, contents[kind]) ? NULL : "does not expand";
}

static bool parse_blocks(Bytes bytes, size_t offset, Reading reading, RecordingFile *file) {
    for (uint32_t index = 0; bytes.length - offset >= sizeof(BlockHeader); index++) {
        BlockHeader header;
        memcpy(&header, bytes.data + offset, sizeof header);
        if (!is_header_right(&header, index, file->version)) {
            return refuse(file, "it is damaged: the block header at byte %zu is wrong", offset);
        }
        Bytes compressed = {bytes.data + offset + sizeof header, ntohl(header.compressed_size)};
        if (compressed.length > bytes.length - offset - sizeof header) break;
        const char *fault = keep_block(file, &header, compressed, reading);
        if (fault) return refuse(file, "it is damaged: the block at byte %zu %s", offset, fault);
        offset += sizeof header + compressed.length;
    }
    return file->journal.length > 0 || refuse(file, "it was cut short before the run began");
}

bool recording_parse(Bytes bytes, Reading reading, RecordingFile *file) {
    const Buffer empty = {.outside = true};
    *file = (RecordingFile){0, empty, empty, empty, empty, empty, ""};
    size_t start = SIGNATURE_SIZE + sizeof file->version;
    if (bytes.length < start || memcmp(bytes.data, SIGNATURE, SIGNATURE_SIZE) != 0) {
        return refuse(file, "it is not a Vitro recording");
    }
    memcpy(&file->version, bytes.data + SIGNATURE_SIZE, sizeof file->version);
    file->version = ntohl(file->version);
    if (file->version < 1 || file->version > RECORDING_VERSION) {
        return refuse(file, "it has format version %u, and this Vitro reads versions 1 to %d",
                      file->version, RECORDING_VERSION);
    }
    return parse_blocks(bytes, start, reading, file);
}

void recording_free(RecordingFile *file) {
    buffer_clear(&file->preamble);
    buffer_clear(&file->landmarks);
    buffer_clear(&file->resources);
    buffer_clear(&file->marks);
    buffer_clear(&file->journal);
}
