/* Stand-ins for the JNI methods that many toString methods need on first use: those that find the
 * time zone, and those that read the JDK's own data files, such as its table of time zones. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "../support.h"
#include "vitro/base/files.h"
#include "vitro/base/world.h"
#include "vitro/corelib/strings.h"
#include "vitro/jdk/inspection.h"
#include "vitro/jdk/scratch.h"
#include "vitro/options/options.h"

#define INPUT_STREAM "java/io/FileInputStream"
#define FILE_DESCRIPTOR "java/io/FileDescriptor"

/* ---- Paths ---- */

/* Where that file of the JDK is on this machine, which in a replay need not be where the program
 * takes it to be. NULL for a file outside the JDK. The caller frees it. */
static char *installed_path(const Object *path) {
    const Object *home = jdk_system_property("java.home");
    if (!path || !home || !options.java_home) return NULL;
    const Symbol *prefix = string_to_symbol(home);
    const char *text = string_to_symbol(path)->text;
    if (strncmp(text, prefix->text, prefix->length) != 0 || text[prefix->length] != '/') {
        return NULL;
    }
    return world_format("%s%s", options.java_home, text + prefix->length);
}

static Slot file_attributes(const Object *file) {
    enum { EXISTS = 1, REGULAR = 2, DIRECTORY = 4 };
    const Object *path = GET_REFERENCE(file, "java/io/File", "path");
    WORLD_SCOPED char *installed = installed_path(path);
    struct stat status;
    if (stat(installed ?: string_to_symbol(path)->text, &status) != 0) return NO_VALUE;
    return int_value(EXISTS | (S_ISREG(status.st_mode) ? REGULAR : 0) |
                     (S_ISDIR(status.st_mode) ? DIRECTORY : 0));
}

/* ---- Streams ---- */

/* The whole file is read when it is opened, so it is dropped with the scratch copy. */
typedef struct OpenFile {
    Buffer contents;
    size_t position;
} OpenFile;

/* The numbers of these files lie above those of all real file descriptors. */
enum { FIRST_NUMBER = 1 << 30 };
static WORLD_STATE(List, open_files);

static int32_t *number_in(const Object *descriptor) {
    return &NAMED_FIELD(int32_t, descriptor, FILE_DESCRIPTOR, "fd");
}

static OpenFile *file_of(const Object *descriptor) {
    uint32_t index = (uint32_t)(*number_in(descriptor) - FIRST_NUMBER);
    return index < open_files->count ? open_files->items[index] : NULL;
}

static bool open_file(Thread *thread, const Object *descriptor, const Object *name) {
    WORLD_SCOPED char *path = installed_path(name);
    if (!path) return false;
    OpenFile *file = world_allocate(sizeof *file);
    if (read_whole_file(path, &file->contents)) {
        *number_in(descriptor) = FIRST_NUMBER + (int32_t)open_files->count;
        list_add(open_files, file);
    } else {
        throw_new(thread, "java/io/FileNotFoundException", "%s", path);
    }
    return true;
}

static size_t bytes_left(const OpenFile *file) {
    return file->contents.length - file->position;
}

/* Returns how many bytes it has passed over. */
static int32_t advance(OpenFile *file, int64_t wanted) {
    size_t count = smaller_size(wanted < 0 ? 0 : (size_t)wanted, bytes_left(file));
    file->position += count;
    return (int32_t)count;
}

static int32_t read_bytes(Thread *thread, OpenFile *file, Array *into, int32_t start,
                          int32_t length) {
    if (!require_object(thread, into)) return 0;
    if (start < 0 || length < 0 || length > into->length - start) {
        throw_new(thread, "java/lang/IndexOutOfBoundsException", "%d bytes at %d", length, start);
        return 0;
    }
    if (length == 0) return 0;
    if (bytes_left(file) == 0) return -1;
    int32_t count = advance(file, length);
    memcpy(into->elements + start, file->contents.data + file->position - count, (size_t)count);
    return count;
}

static bool use_file(Thread *thread, OpenFile *file, const Symbol *name, const Slot *arguments,
                     Slot *result) {
    if (name == SYMBOL("read0")) {
        *result =
            int_value(advance(file, 1) ? (uint8_t)file->contents.data[file->position - 1] : -1);
    } else if (name == SYMBOL("readBytes")) {
        *result = int_value(read_bytes(thread, file, slot_array(arguments[1]), arguments[2].as_int,
                                       arguments[3].as_int));
    } else if (name == SYMBOL("skip0")) {
        *result = long_value(advance(file, arguments[1].as_long));
    } else if (name == SYMBOL("available0")) {
        *result = int_value((int32_t)bytes_left(file));
    } else if (name == SYMBOL("length0")) {
        *result = long_value((int64_t)file->contents.length);
    } else if (name == SYMBOL("position0")) {
        *result = long_value((int64_t)file->position);
    } else {
        *result = int_value(true);
        return name == SYMBOL("isRegularFile0");
    }
    return true;
}

static bool emulate_stream(Thread *thread, const Method *method, const Slot *arguments,
                           Slot *result) {
    const Object *descriptor = GET_REFERENCE(arguments[0].as_object, INPUT_STREAM, "fd");
    if (!descriptor) return false;
    if (method->name == SYMBOL("open0")) {
        return open_file(thread, descriptor, arguments[1].as_object);
    }
    OpenFile *file = file_of(descriptor);
    return file && use_file(thread, file, method->name, arguments, result);
}

static bool close_file(const Object *descriptor) {
    if (!file_of(descriptor)) return false;
    *number_in(descriptor) = -1;
    return true;
}

/* ---- The time zone ---- */

/* The zone of this machine, as the C library finds it. NULL makes the JDK use GMT. */
static Object *system_time_zone(Thread *thread) {
    static const char folder[] = "zoneinfo/";
    const char *chosen = getenv("TZ");
    if (chosen && *chosen) return string_new(thread, chosen + (*chosen == ':'));
    char link[PATH_MAX] = "";
    bool is_link = readlink("/etc/localtime", link, sizeof link - 1) > 0;
    const char *name = is_link ? strstr(link, folder) : NULL;
    return name ? string_new(thread, name + strlen(folder)) : NULL;
}

/* The table of zones has checksums. */
static bool emulate_checksum(const Method *method, const Slot *arguments, Slot *result) {
    uint32_t checksum = (uint32_t)arguments[0].as_int;
    if (method->name == SYMBOL("update")) {
        checksum = (uint32_t)crc32(checksum, &(Bytef){(Bytef)arguments[1].as_int}, 1);
    } else if (method->name == SYMBOL("updateBytes0")) {
        const Bytef *bytes = (const Bytef *)slot_array(arguments[1])->elements;
        checksum =
            (uint32_t)crc32(checksum, bytes + arguments[2].as_int, (uInt)arguments[3].as_int);
    } else {
        return false;
    }
    *result = int_value((int32_t)checksum);
    return true;
}

/* ---- Libraries ---- */

/* Many classes load a library as they are initialised, and then have no need of it. It passes for
 * one that is built in, and only a call to one of its methods is refused. */
static bool emulate_loading(const Method *method, const Slot *arguments, Slot *result) {
    bool asks_for_name = method->name == SYMBOL("findBuiltinLib");
    *result = asks_for_name ? arguments[0] : int_value(true);
    return asks_for_name || method->name == SYMBOL("load");
}

bool jdk_emulate_in_scratch(Thread *thread, const Method *method, Slot *arguments, Slot *result) {
    *result = NO_VALUE;
    if (method->owner->loader != loader_boot()) return false;
    if (method->owner->name == SYMBOL(INPUT_STREAM) && !method_is_static(method)) {
        return emulate_stream(thread, method, arguments, result);
    }
    if (method->owner->name == SYMBOL("java/util/zip/CRC32")) {
        return emulate_checksum(method, arguments, result);
    }
    if (method->owner->name == SYMBOL("jdk/internal/loader/NativeLibraries")) {
        return emulate_loading(method, arguments, result);
    }
    if (is_library_method(method, SYMBOL(FILE_DESCRIPTOR), SYMBOL("close0"))) {
        return close_file(arguments[0].as_object);
    }
    if (is_library_method(method, SYMBOL("java/io/UnixFileSystem"),
                          SYMBOL("getBooleanAttributes0"))) {
        *result = file_attributes(arguments[1].as_object);
        return true;
    }
    if (method->name == SYMBOL("getSystemTimeZoneID")) {
        *result = object_value(system_time_zone(thread));
    }
    return method->owner->name == SYMBOL("java/util/TimeZone");
}
