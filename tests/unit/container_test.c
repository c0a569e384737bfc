/* Reading a container's limits, from copies of the files that the kernel would show. */
#include "vitro/base/machine.h"

#include <ftw.h>
#include <limits.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include <cmocka.h>

#define VERSION_2_MOUNT "35 24 0:30 / /sys/fs/cgroup rw,nosuid shared:9 - cgroup2 cgroup2 rw\n"

static char root[sizeof "/tmp/vitro-XXXXXX"];

static int make_root(void **state) {
    (void)state;
    memcpy(root, "/tmp/vitro-XXXXXX", sizeof root);
    return mkdtemp(root) ? 0 : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static int remove_root(void **state) {
    (void)state;
    return nftw(root, remove_entry, 1, FTW_DEPTH | FTW_PHYS);
}

static void put(const char *name, const char *text) {
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%s/%s", root, name);
    for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(path, S_IRWXU);
    }
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    assert_true(fputs(text, file) >= 0 && fclose(file) == 0);
}

static void assert_limits(size_t memory, size_t processors) {
    ContainerLimits limits = container_limits(root);
    assert_int_equal(limits.memory, memory);
    assert_int_equal(limits.processors, processors);
}

static void version_2_in_a_namespace_of_its_own(void **state) {
    (void)state;
    assert_limits(SIZE_MAX, SIZE_MAX);
    put("proc/self/cgroup", "0::/\n");
    put("proc/self/mountinfo", "22 1 0:5 / /proc rw - proc proc rw\n" VERSION_2_MOUNT);
    put("sys/fs/cgroup/memory.max", "max\n");
    put("sys/fs/cgroup/cpu.max", "max 100000\n");
    assert_limits(SIZE_MAX, SIZE_MAX);
    put("sys/fs/cgroup/memory.max", "536870912\n");
    put("sys/fs/cgroup/cpu.max", "150000 100000\n");
    assert_limits(536870912, 2);
}

static void the_tightest_ancestor_counts(void **state) {
    (void)state;
    put("proc/self/cgroup", "0::/pods/pod:1/app\n");
    put("proc/self/mountinfo", VERSION_2_MOUNT);
    put("sys/fs/cgroup/pods/memory.max", "3000\n");
    put("sys/fs/cgroup/pods/pod:1/memory.max", "2000\n");
    put("sys/fs/cgroup/pods/pod:1/app/memory.max", "max\n");
    put("sys/fs/cgroup/pods/pod:1/app/cpu.max", "400 100\n");
    put("sys/fs/cgroup/pods/cpu.max", "300 100\n");
    assert_limits(2000, 3);
}

static void version_1_that_shows_only_its_own_group(void **state) {
    (void)state;
    put("proc/self/cgroup", "5:cpuset:/other\n4:memory:/docker/7\n3:cpu,cpuacct:/docker/7\n");
    put("proc/self/mountinfo",
        "40 30 0:35 /docker/7 /sys/fs/cgroup/memory ro - cgroup cgroup rw,memory\n"
        "41 30 0:36 /docker/7 /sys/fs/cgroup/cpu,cpuacct ro - cgroup cgroup rw,cpu,cpuacct\n");
    put("sys/fs/cgroup/memory/memory.limit_in_bytes", "1048576\n");
    put("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
    put("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    assert_limits(1048576, SIZE_MAX);
    put("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000\n");
    assert_limits(1048576, 1);
}

#define WITH_ROOT(test) cmocka_unit_test_setup_teardown(test, make_root, remove_root)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_ROOT(version_2_in_a_namespace_of_its_own),
        WITH_ROOT(the_tightest_ancestor_counts),
        WITH_ROOT(version_1_that_shows_only_its_own_group),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
