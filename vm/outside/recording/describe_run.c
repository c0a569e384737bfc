/* What a new recording's preamble says of this run. */
#include "recording.h"

#include "vitro/base/area.h"
#include "vitro/base/files.h"
#include "vitro/base/release.h"
#include "vitro/options/options.h"
#include "vitro/outside/upcalls.h"
#include "vitro/recording/preamble.h"

#include <argz.h>
#include <limits.h>
#include <string.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>
#include <zlib.h>

enum {
    IMAGE_SAMPLE = 64 * 1024, /* of lib/modules: part of its index, which any change upsets */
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

void describe_jdk_build(Buffer *text) {
    append_runtime_version(text);
    Bytes image = map_jdk_file("lib/modules");
    buffer_format(text, " (image of %zu bytes, %08lx)", image.length,
                  crc32_z(0, image.data, smaller_size(image.length, IMAGE_SAMPLE)));
}

void describe_run(Buffer *block) {
    Buffer jdk = {.outside = true};
    Buffer intrinsics = {.outside = true};
    Buffer saved_options = {.outside = true};
    Buffer line = {.outside = true};
    describe_jdk_build(&jdk);
    if (options.replace_methods) intrinsics_describe(&intrinsics);
    options_save(&saved_options);
    read_whole_file("/proc/self/cmdline", &line);
    struct utsname machine;
    char directory[PATH_MAX];
    Preamble preamble = {
        .jdk = jdk.data,
        .release = (uint64_t)jdk_release(),
        .slice_ticks = options.slice_ticks,
        .intrinsics = intrinsics.data ? intrinsics.data : "",
        .options = buffer_bytes(&saved_options),
        .vitro = VITRO_VERSION,
        .processor = uname(&machine) == 0 ? machine.machine : NULL,
        .directory = getcwd(directory, sizeof directory),
        .date = (uint64_t)time(NULL),
        .command.outside = true,
    };
    for (char *word = NULL; (word = argz_next(line.data, line.length, word));)
        list_add(&preamble.command, word);
    preamble_write(block, &preamble);
    preamble_free(&preamble);
    buffer_clear(&jdk);
    buffer_clear(&intrinsics);
    buffer_clear(&saved_options);
    buffer_clear(&line);
}
