/* The file is in the format of HotSpot's performance counters, version 2.0. It holds only the
 * constants by which tools name a VM and decide whether they can attach to it. */
#include <fcntl.h>
#include <limits.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "vitro/base/area.h"
#include "vitro/base/release.h"
#include "vitro/options/options.h"
#include "vitro/outside/attach_server.h"
#include "vitro/outside/outside.h"

typedef struct Prologue {
    uint8_t magic[4];
    uint8_t is_little_endian;
    uint8_t major_version;
    uint8_t minor_version;
    uint8_t is_accessible;
    int32_t used;
    int32_t overflow;
    int64_t modification_time;
    int32_t entry_offset;
    int32_t entry_count;
} Prologue;

/* The offsets are from the start of the entry. */
typedef struct Entry {
    int32_t length;
    int32_t name_offset;
    int32_t vector_length;
    uint8_t type;
    uint8_t flags;
    uint8_t units;
    uint8_t variability;
    int32_t data_offset;
} Entry;

enum { UNITS_STRING = 5, VARIABILITY_CONSTANT = 1, ENTRY_ALIGNMENT = 8 };

static char path[PATH_MAX];
static pid_t publisher;

const char *attach_java_command(void) {
    for (uint32_t i = options.properties.count; i-- > 0;) {
        const Property *property = options.properties.items[i];
        if (strcmp(property->name, "sun.java.command") == 0) return property->value;
    }
    return "";
}

void attach_append_vm_arguments(Buffer *text) {
    buffer_append(text, "", 0);
    for (uint32_t i = 0; i < options.arguments.count; i++)
        buffer_format(text, "%s%s", i ? " " : "", (const char *)options.arguments.items[i]);
}

static void add_text(Buffer *file, const char *name, const char *text) {
    static const char padding[ENTRY_ALIGNMENT];
    size_t data_offset = sizeof(Entry) + strlen(name) + 1;
    size_t end = data_offset + strlen(text) + 1;
    Entry entry = {
        .length = (int32_t)align_up(end, ENTRY_ALIGNMENT),
        .name_offset = sizeof entry,
        .vector_length = (int32_t)(end - data_offset),
        .type = TYPE_BYTE,
        .units = UNITS_STRING,
        .variability = VARIABILITY_CONSTANT,
        .data_offset = (int32_t)data_offset,
    };
    buffer_append(file, &entry, sizeof entry);
    buffer_append(file, name, strlen(name) + 1);
    buffer_append(file, text, strlen(text) + 1);
    buffer_append(file, padding, (size_t)entry.length - end);
    Prologue *prologue = (Prologue *)file->data;
    prologue->entry_count++;
    prologue->used = (int32_t)file->length;
}

static void describe_vm(Buffer *file) {
    Prologue prologue = {
        .magic = {0xca, 0xfe, 0xc0, 0xc0},
        .is_little_endian = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
        .major_version = 2,
        .is_accessible = true,
        .entry_offset = sizeof prologue,
    };
    buffer_append(file, &prologue, sizeof prologue);
    Buffer text = {.outside = true};
    attach_append_vm_arguments(&text);
    add_text(file, "java.rt.vmArgs", text.data);
    add_text(file, "java.rt.vmFlags", "");
    add_text(file, "sun.rt.javaCommand", attach_java_command());
    add_text(file, "sun.rt.jvmCapabilities", options.disable_attach ? "00" : "10");
    add_text(file, "java.property.java.vm.name", "Vitro");
    text.length = 0;
    buffer_format(&text, "%d", jdk_release());
    add_text(file, "java.property.java.vm.version", text.data);
    buffer_clear(&text);
}

/* Anyone can make a folder of that name in /tmp, so it is used only if it is the user's own. */
static int open_folder(void) {
    const struct passwd *user = getpwuid(geteuid());
    if (!user) return -1;
    snprintf(path, sizeof path, "/tmp/hsperfdata_%s", user->pw_name);
    mkdir(path, S_IRWXU | S_IRGRP | S_IXGRP | S_IROTH | S_IXOTH);
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    struct stat status;
    if (folder < 0) return -1;
    if (fstat(folder, &status) == 0 && status.st_uid == geteuid() &&
        !(status.st_mode & (S_IWGRP | S_IWOTH))) {
        return folder;
    }
    close(folder);
    return -1;
}

static void remove_file(void) {
    if (getpid() == publisher) unlink(path);
}

/* The file stays open, since its lock tells VMs that clean the folder up that it is in use. If
 * another holds the lock, it is a VM of the same process id in another container. */
void perf_data_publish(void) {
    int folder = open_folder();
    if (folder < 0) return;
    char *name = path + strlen(path) + 1;
    publisher = getpid();
    snprintf(name - 1, sizeof path - strlen(path), "/%d", publisher);
    int fd = openat(folder, name, O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, S_IRUSR | S_IWUSR);
    close(folder);
    if (fd < 0) return;
    if (flock(fd, LOCK_EX | LOCK_NB) != 0) {
        close(fd);
        return;
    }
    (void)atexit(remove_file);
    Buffer file = {.outside = true};
    describe_vm(&file);
    /* Readers map whole pages, and stop at an entry of length zero. */
    off_t size = (off_t)align_up(file.length + sizeof(Entry), (size_t)getpagesize());
    if (ftruncate(fd, 0) != 0 || !write_fully(fd, buffer_bytes(&file)) ||
        ftruncate(fd, size) != 0) {
        remove_file();
    }
    buffer_clear(&file);
}
