#include "preamble.h"

#include "../system.h"
#include "vitro/base/area.h"
#include "vitro/exec/intrinsic.h"
#include "vitro/options/options.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
    IMAGE_SAMPLE = 64 * 1024, /* of lib/modules: part of its index, which any change upsets */
    DECIMAL = 10,
};

static Bytes map_jdk_file(const char *name) {
    Buffer path = {.outside = true};
    buffer_format(&path, "%s/%s", options.java_home, name);
    Bytes bytes = map_file(path.data);
    buffer_clear(&path);
    return bytes;
}

static void append_runtime_version(Buffer *text) {
    static const char key[] = "JAVA_RUNTIME_VERSION=\"";
    Bytes release = map_jdk_file("release");
    const uint8_t *line =
        release.data ? memmem(release.data, release.length, key, strlen(key)) : NULL;
    if (!line) return;
    const uint8_t *version = line + strlen(key);
    const uint8_t *end = memchr(version, '"', release.length - (size_t)(version - release.data));
    if (end) buffer_append(text, version, (size_t)(end - version));
}

void preamble_describe_jdk(Buffer *text) {
    append_runtime_version(text);
    Bytes image = map_jdk_file("lib/modules");
    buffer_format(text, " (image of %zu bytes, %08lx)", image.length,
                  crc32_z(0, image.data, smaller_size(image.length, IMAGE_SAMPLE)));
}

void preamble_write(Buffer *block) {
    preamble_describe_jdk(block);
    buffer_format(block, "%c%zu%c", '\0', options.slice_ticks, '\0');
    if (options.replace_methods) intrinsics_describe(block);
    buffer_append(block, "", 1);
    options_save(block);
}

/* NULL if no NUL is left. */
static const char *take_text(Bytes *rest) {
    const uint8_t *end = memchr(rest->data, '\0', rest->length);
    if (!end) return NULL;
    const uint8_t *text = rest->data;
    *rest = (Bytes){end + 1, rest->length - (size_t)(end + 1 - text)};
    return (const char *)text;
}

bool preamble_parse(Bytes block, Preamble *preamble) {
    preamble->jdk = take_text(&block);
    const char *slice_ticks = take_text(&block);
    preamble->intrinsics = take_text(&block);
    preamble->options = block;
    if (!preamble->intrinsics) return false;
    char *end;
    preamble->slice_ticks = strtoull(slice_ticks, &end, DECIMAL);
    return !*end && preamble->slice_ticks > 0 && preamble->slice_ticks <= LONGEST_SLICE;
}
