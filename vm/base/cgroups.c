/* Reads the limits of the process's control groups. libuv cannot be asked: before 1.45 it knows
 * only the memory limit of version 1. */
#include "vitro/base/area.h"
#include "vitro/base/files.h"
#include "vitro/base/machine.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The fields of a line of /proc/self/mountinfo that matter here. */
typedef struct Mount {
    char root[PATH_MAX]; /* the group that is seen at the mount point */
    char point[PATH_MAX];
    char options[NAME_MAX + 1];
    bool is_version_2;
} Mount;

static bool read_file_in(const char *folder, const char *name, Buffer *text) {
    Buffer path = {.outside = true};
    buffer_format(&path, "%s/%s", folder, name);
    bool is_read = read_whole_file(path.data, text) && text->data;
    buffer_clear(&path);
    return is_read;
}

/* Reads the file's first number, and its second if it has one. The first is SIZE_MAX if the file is
 * missing, or says "max" or -1. */
static size_t read_limit(const char *folder, const char *name, size_t *second) {
    Buffer text = {.outside = true};
    char *rest = NULL;
    long long first = read_file_in(folder, name, &text) ? strtoll(text.data, &rest, 10) : 0;
    if (first > 0 && second) *second = strtoull(rest, NULL, 10);
    buffer_clear(&text);
    return first > 0 ? (size_t)first : SIZE_MAX;
}

static void apply_group(ContainerLimits *limits, const char *folder, bool is_version_2) {
    size_t memory = read_limit(folder, is_version_2 ? "memory.max" : "memory.limit_in_bytes", NULL);
    limits->memory = smaller_size(limits->memory, memory);
    size_t period = 0;
    size_t quota = read_limit(folder, is_version_2 ? "cpu.max" : "cpu.cfs_quota_us", &period);
    if (quota == SIZE_MAX) return;
    if (!is_version_2) period = read_limit(folder, "cpu.cfs_period_us", NULL);
    if (period == 0 || period == SIZE_MAX) return;
    limits->processors = smaller_size(limits->processors, (quota + period - 1) / period);
}

static bool has_word(const char *list, const char *word) {
    size_t length = strlen(word);
    for (const char *at = list; (at = strstr(at, word)); at += length) {
        if ((at == list || at[-1] == ',') && strchr(",:", at[length])) return true;
    }
    return false;
}

static bool parse_mount(const char *line, Mount *mount) {
    const char *type = strstr(line, " - cgroup");
    if (!type) return false;
    mount->is_version_2 = type[strlen(" - cgroup")] == '2';
    return sscanf(line, "%*s %*s %*s %4095s %4095s", mount->root, mount->point) == 2 &&
           sscanf(type, " - %*s %*s %255s", mount->options) == 1;
}

/* `membership` is a line of /proc/self/cgroup without its number: "CONTROLLERS:PATH". */
static bool is_in_mount(const char *membership, const Mount *mount) {
    if (mount->is_version_2) return membership[0] == ':';
    return (has_word(membership, "memory") && has_word(mount->options, "memory")) ||
           (has_word(membership, "cpu") && has_word(mount->options, "cpu"));
}

/* A limit on any ancestor of the group holds too. A container may see only its own group, at the
 * mount point. */
static void apply_ancestors(ContainerLimits *limits, const char *root, const Mount *mount,
                            const char *group) {
    size_t hidden = strcmp(mount->root, "/") == 0 ? 0 : strlen(mount->root);
    const char *visible = strncmp(group, mount->root, hidden) == 0 ? group + hidden : "";
    Buffer folder = {.outside = true};
    buffer_format(&folder, "%s%s%s", root, mount->point, strcmp(visible, "/") == 0 ? "" : visible);
    char *below_mount = folder.data + strlen(root) + strlen(mount->point);
    for (char *end = folder.data + folder.length; end; end = strrchr(below_mount, '/')) {
        *end = '\0';
        apply_group(limits, folder.data, mount->is_version_2);
    }
    buffer_clear(&folder);
}

static void apply_mount(ContainerLimits *limits, const char *root, const Mount *mount,
                        const char *memberships) {
    char *lines = strdup(memberships);
    for (char *rest = lines, *line; (line = strsep(&rest, "\n"));) {
        strsep(&line, ":");
        const char *colon = line ? strchr(line, ':') : NULL;
        if (colon && is_in_mount(line, mount)) apply_ancestors(limits, root, mount, colon + 1);
    }
    free(lines);
}

ContainerLimits container_limits(const char *root) {
    ContainerLimits limits = {SIZE_MAX, SIZE_MAX};
    Buffer memberships = {.outside = true};
    Buffer mounts = {.outside = true};
    if (read_file_in(root, "proc/self/cgroup", &memberships) &&
        read_file_in(root, "proc/self/mountinfo", &mounts)) {
        Mount mount;
        for (char *rest = mounts.data, *line; (line = strsep(&rest, "\n"));) {
            if (parse_mount(line, &mount)) apply_mount(&limits, root, &mount, memberships.data);
        }
    }
    buffer_clear(&memberships);
    buffer_clear(&mounts);
    return limits;
}
