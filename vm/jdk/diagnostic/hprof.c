#include "hprof.h"

#include <endian.h>
#include <errno.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "vitro/base/object.h"
#include "vitro/base/symbol.h"
#include "vitro/class/loader_table.h"

static void write_bytes(Hprof *hprof, const void *bytes, size_t length) {
    if (hprof->error || length == 0) return;
    if (gzfwrite(bytes, 1, length, hprof->file) != length) hprof->error = errno ? errno : EIO;
}

void hprof_flush(Hprof *hprof) {
    write_bytes(hprof, hprof->pending.data, hprof->pending.length);
    hprof->pending.length = 0;
}

void hprof_open(Hprof *hprof, int fd, int gzip_level) {
    static const char format[] = "JAVA PROFILE 1.0.2";
    const uint64_t milliseconds_per_second = 1000;
    /* With "T", zlib writes the bytes as they are. */
    const char mode[] = {'w', (char)(gzip_level ? '0' + gzip_level : 'T'), '\0'};
    *hprof = (Hprof){.file = gzdopen(fd, mode), .pending.outside = true, .strings.outside = true};
    if (!hprof->file) {
        hprof->error = ENOMEM;
        close(fd);
    }
    buffer_append(&hprof->pending, format, sizeof format);
    hprof_put(hprof, sizeof(uint64_t), sizeof(uint32_t));
    hprof_put(hprof, (uint64_t)time(NULL) * milliseconds_per_second, sizeof(uint64_t));
    hprof_flush(hprof);
}

int hprof_close(Hprof *hprof) {
    if (hprof->file && gzclose(hprof->file) != Z_OK && !hprof->error) hprof->error = errno;
    buffer_clear(&hprof->pending);
    table_clear(&hprof->strings);
    return hprof->error;
}

void hprof_put(Hprof *hprof, uint64_t value, size_t size) {
    uint64_t bytes = htobe64(value);
    buffer_append(&hprof->pending, (const char *)(&bytes + 1) - size, size);
}

void hprof_put_object(Hprof *hprof, const Object *object) {
    hprof_put(hprof, object ? object_number(object) : 0, sizeof(uint64_t));
}

void hprof_put_type(Hprof *hprof, Type type) {
    /* Each type's letter stands at its code. */
    static const char codes[] = "  L ZCFDBSIJ";
    hprof_put(hprof, (uint64_t)(strchr(codes, (int)type) - codes), 1);
}

void hprof_put_value(Hprof *hprof, Type type, Slot value) {
    if (type == TYPE_OBJECT) {
        hprof_put_object(hprof, value.as_object);
    } else {
        hprof_put(hprof, value.bits, type_size(type));
    }
}

uint64_t hprof_string(Hprof *hprof, const Symbol *text) {
    uintptr_t id = (uintptr_t)table_get(&hprof->strings, key_of(text));
    if (id) return id;
    id = hprof->strings.count + 1;
    table_put(&hprof->strings, key_of(text), (void *)id);
    hprof_put(hprof, id, sizeof(uint64_t));
    buffer_append(&hprof->pending, text->text, text->length);
    hprof_end_record(hprof, HPROF_STRING, 0);
    return id;
}

void hprof_end_record(Hprof *hprof, HprofTag tag, size_t more) {
    const uint32_t time_and_length[] = {0, htobe32((uint32_t)(hprof->pending.length + more))};
    write_bytes(hprof, &(uint8_t){(uint8_t)tag}, 1);
    write_bytes(hprof, time_and_length, sizeof time_and_length);
    hprof_flush(hprof);
}
