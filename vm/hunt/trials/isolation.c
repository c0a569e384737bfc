/* A copy stands for a fresh run only while no earlier copy has changed anything outside. So a
 * worker gets descriptors of its own where that is possible, and a seccomp filter ends a copy
 * before any system call that would change the outside. That covers native libraries too. It is a
 * guard against accidents, and no sandbox. */
#include "trials.h"

#include "vitro/jni/carrier.h"
#include "vitro/outside/loop.h"
#include "vitro/outside/recorder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/timerfd.h>
#include <unistd.h>

typedef struct OpenFile {
    int fd;
    off_t position;
} OpenFile;

static Buffer open_files = {.outside = true}; /* of OpenFile: those that are only read */
static List shared_fds = {.outside = true};   /* sockets, pipes, and files that can be written */

/* ---- Descriptors ---- */

static void replace_fd(int fd, int replacement) {
    if (replacement < 0) return;
    dup2(replacement, fd);
    close(replacement);
}

/* Another open of the same file has a position of its own. */
static bool reopen(int fd, const char *link) {
    OpenFile file = {fd, lseek(fd, 0, SEEK_CUR)};
    int again = open(link, O_RDONLY);
    replace_fd(fd, again);
    buffer_append(&open_files, &file, sizeof file);
    return again >= 0;
}

/* libuv makes one of its pipes anew in every fork. */
static bool is_inherited(int fd, const struct stat *status) {
    char link[PATH_MAX];
    struct stat in_parent;
    snprintf(link, sizeof link, "/proc/%d/fd/%d", getppid(), fd);
    return stat(link, &in_parent) != 0 || in_parent.st_ino == status->st_ino;
}

/* Whether the worker can have this descriptor to itself. The threads that wait for a descriptor
 * already, such as a build tool's, are then never woken. */
static bool make_own(int fd) {
    char link[PATH_MAX];
    char target[PATH_MAX] = "";
    struct stat status;
    snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    if (fstat(fd, &status) != 0 || readlink(link, target, sizeof target - 1) < 0) return true;
    if (strcmp(target, "anon_inode:[eventpoll]") == 0) {
        replace_fd(fd, epoll_create1(0));
    } else if (strcmp(target, "anon_inode:[timerfd]") == 0) {
        replace_fd(fd, timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK));
    } else if (S_ISREG(status.st_mode) || S_ISDIR(status.st_mode)) {
        return (fcntl(fd, F_GETFL) & O_ACCMODE) == O_RDONLY && reopen(fd, link);
    }
    return !S_ISSOCK(status.st_mode) && !(S_ISFIFO(status.st_mode) && is_inherited(fd, &status));
}

static bool sort_fds(int socket) {
    List fds = {.outside = true};
    DIR *folder = opendir("/proc/self/fd");
    if (!folder) return false;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (entry->d_name[0] != '.') list_add(&fds, (void *)strtol(entry->d_name, NULL, 10));
    }
    closedir(folder);
    for (uint32_t i = 0; i < fds.count; i++) {
        int fd = (int)(intptr_t)fds.items[i];
        if (fd != socket && !make_own(fd)) list_add(&shared_fds, fds.items[i]);
    }
    list_clear(&fds);
    return true;
}

void rewind_open_files(void) {
    const OpenFile *files = (const OpenFile *)open_files.data;
    for (size_t i = 0; i < open_files.length / sizeof(OpenFile); i++)
        lseek(files[i].fd, files[i].position, SEEK_SET);
}

/* ---- The filter ---- */

static const int changing_calls[] = {
    SYS_bind,      SYS_connect,   SYS_sendto,   SYS_execve,    SYS_execveat, SYS_kill,
    SYS_mkdirat,   SYS_unlinkat,  SYS_renameat, SYS_renameat2, SYS_linkat,   SYS_symlinkat,
    SYS_mknodat,   SYS_truncate,  SYS_fchmodat, SYS_fchownat,  SYS_fchmod,   SYS_fchown,
    SYS_utimensat, SYS_fsetxattr, SYS_flock,
#ifdef SYS_creat
    SYS_creat,     SYS_mkdir,     SYS_rmdir,    SYS_unlink,    SYS_rename,   SYS_link,
    SYS_symlink,   SYS_chmod,     SYS_chown,    SYS_utimes,    SYS_vfork,
#endif
};

/* These change the outside if their first argument is a shared descriptor. */
static const int transferring_calls[] = {
    SYS_read,    SYS_readv,   SYS_write,  SYS_writev,  SYS_pwrite64, SYS_ftruncate, SYS_recvfrom,
    SYS_recvmsg, SYS_sendmsg, SYS_accept, SYS_accept4, SYS_shutdown, SYS_sendfile,  SYS_lseek,
};

static void emit(Buffer *filter, uint16_t code, uint32_t operand, uint8_t skip_if,
                 uint8_t skip_unless) {
    buffer_append(filter, &(struct sock_filter){code, skip_if, skip_unless, operand},
                  sizeof(struct sock_filter));
}

static void emit_return(Buffer *filter, uint32_t verdict) {
    emit(filter, BPF_RET | BPF_K, verdict, 0, 0);
}

static void emit_load_argument(Buffer *filter, size_t index) {
    size_t low_half = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? sizeof(uint32_t) : 0;
    size_t offset = offsetof(struct seccomp_data, args) + index * sizeof(uint64_t) + low_half;
    emit(filter, BPF_LD | BPF_W | BPF_ABS, (uint32_t)offset, 0, 0);
}

static void emit_verdict_if_equal(Buffer *filter, uint32_t value, uint32_t verdict) {
    emit(filter, BPF_JMP | BPF_JEQ | BPF_K, value, 0, 1);
    emit_return(filter, verdict);
}

static void emit_trap_for_flags(Buffer *filter, int call, size_t argument, uint32_t flags) {
    emit(filter, BPF_JMP | BPF_JEQ | BPF_K, (uint32_t)call, 0, 4);
    emit_load_argument(filter, argument);
    emit(filter, BPF_JMP | BPF_JSET | BPF_K, flags, 0, 1);
    emit_return(filter, SECCOMP_RET_TRAP);
    emit_return(filter, SECCOMP_RET_ALLOW);
}

static void emit_traps_for_shared_fds(Buffer *filter) {
    for (size_t i = 0; i < COUNT_OF(transferring_calls); i++) {
        uint8_t to_check = (uint8_t)(COUNT_OF(transferring_calls) - i);
        emit(filter, BPF_JMP | BPF_JEQ | BPF_K, (uint32_t)transferring_calls[i], to_check, 0);
    }
    emit_return(filter, SECCOMP_RET_ALLOW);
    emit_load_argument(filter, 0);
    for (uint32_t i = 0; i < shared_fds.count; i++)
        emit_verdict_if_equal(filter, (uint32_t)(intptr_t)shared_fds.items[i], SECCOMP_RET_TRAP);
    emit_return(filter, SECCOMP_RET_ALLOW);
}

/* A filter cannot read the flags of clone3. Without that call, the C library falls back on clone.
 */
static bool install_filter(void) {
    Buffer filter = {.outside = true};
    emit(&filter, BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr), 0, 0);
    for (size_t i = 0; i < COUNT_OF(changing_calls); i++)
        emit_verdict_if_equal(&filter, (uint32_t)changing_calls[i], SECCOMP_RET_TRAP);
    emit_verdict_if_equal(&filter, SYS_clone3, SECCOMP_RET_ERRNO | ENOSYS);
    emit_trap_for_flags(&filter, SYS_clone, 0, CLONE_VFORK);
    emit_trap_for_flags(&filter, SYS_openat, 2, O_WRONLY | O_RDWR | O_CREAT | O_TRUNC);
    emit_traps_for_shared_fds(&filter);
    size_t length = filter.length / sizeof(struct sock_filter);
    struct sock_fprog program = {(unsigned short)length, (struct sock_filter *)filter.data};
    bool is_installed = length <= BPF_MAXINSNS && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
                        syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                                SECCOMP_FILTER_FLAG_SPEC_ALLOW, &program) == 0;
    buffer_clear(&filter);
    return is_installed;
}

static void end_trapped_copy(__attribute__((unused)) int number) {
    _exit(NEEDS_OUTSIDE_STATUS);
}

bool isolate_worker(int socket) {
    recorder_abandon_file();
    carriers_forget_os_threads();
    replace_fd(STDOUT_FILENO, open("/dev/null", O_WRONLY));
    replace_fd(STDERR_FILENO, open("/dev/null", O_WRONLY));
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    signal(SIGSYS, end_trapped_copy);
    return sort_fds(socket) && uv_loop_fork(loop_handle()) == 0 && install_filter();
}
