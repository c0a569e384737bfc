/* The table of java.base's foreign methods that wait, or have effects that JNI does not see. */
#include "arguments.h"
#include "effects.h"
#include "vitro/corelib/strings.h"
#include "vitro/jdk/foreign_rule.h"
#include "vitro/outside/journal.h"
#include "vitro/runtime/library.h"
#include "vitro/runtime/module.h"
#include "vitro/thread/thread.h"

#include <fcntl.h>
#include <poll.h>
#include <string.h>

/* sun.nio.ch.IOStatus's */
enum {
    STATUS_INTERRUPTED = -3,
    STATUS_UNSUPPORTED_CASE = -6,
};

/* Defines a rule's choose_route. */
#define ROUTE(name)                                                                                \
    static Route name(__attribute__((unused)) Thread *thread,                                      \
                      __attribute__((unused)) Slot *arguments)

ROUTE(never_waits) {
    return ROUTE_INLINE;
}

ROUTE(may_wait) {
    return ROUTE_CARRIER;
}

static Route route_when(Readiness readiness) {
    if (readiness == DESCRIPTOR_INTERRUPTED) return ROUTE_SKIPPED;
    return readiness == DESCRIPTOR_UNKNOWN ? ROUTE_CARRIER : ROUTE_INLINE;
}

/* Reading. */

/* A stream may be closed under its reader, who then goes on reading the file that it had. Only a
 * real system call does that, so this reader does not park. Nor does it poll, as such a reader may
 * take the input just afterwards. */
static Route route_stream_read(Descriptor descriptor) {
    return fd_never_waits(descriptor) ? ROUTE_INLINE : ROUTE_CARRIER;
}

ROUTE(stream_read) {
    return route_stream_read(STREAM_DESCRIPTOR("java/io/FileInputStream", arguments[0].as_object));
}

ROUTE(file_read) {
    return route_stream_read(STREAM_DESCRIPTOR("java/io/RandomAccessFile", arguments[0].as_object));
}

ROUTE(channel_read) {
    return route_when(fd_await_input(thread, descriptor_of(arguments[0].as_object)));
}

/* Writing. */

static Route route_write(Descriptor descriptor, size_t length) {
    return fd_has_room(descriptor, length) ? ROUTE_INLINE : ROUTE_CARRIER;
}

ROUTE(stream_write) {
    return route_write(output_descriptor(arguments), 1);
}

ROUTE(stream_write_bytes) {
    return route_write(output_descriptor(arguments), (uint32_t)arguments[3].as_int);
}

ROUTE(file_write) {
    return route_write(STREAM_DESCRIPTOR("java/io/RandomAccessFile", arguments[0].as_object), 1);
}

ROUTE(file_write_bytes) {
    return route_write(STREAM_DESCRIPTOR("java/io/RandomAccessFile", arguments[0].as_object),
                       (uint32_t)arguments[3].as_int);
}

ROUTE(channel_write) {
    return route_write(descriptor_of(arguments[0].as_object), (uint32_t)arguments[3].as_int);
}

ROUTE(channel_write_vector) {
    size_t length = 0;
    for (int32_t i = 0; i < arguments[3].as_int; i++) {
        length += vector_piece(arguments, i).iov_len;
    }
    return route_write(descriptor_of(arguments[0].as_object), length);
}

/* Polling: the thread waits here, and the call then only collects the answer. */

static Route route_poll(Thread *thread, int descriptor, short events, int64_t milliseconds,
                        Slot *timeout) {
    if (milliseconds == 0) return ROUTE_INLINE;
    bool is_endless = milliseconds < 0 || milliseconds > INT64_MAX / NANOSECONDS_PER_MILLISECOND;
    int64_t nanoseconds = is_endless ? -1 : milliseconds * NANOSECONDS_PER_MILLISECOND;
    if (fd_await(thread, descriptor, events, nanoseconds) == DESCRIPTOR_UNKNOWN) {
        return ROUTE_CARRIER;
    }
    *timeout = NO_VALUE;
    return ROUTE_INLINE;
}

ROUTE(socket_poll) {
    return route_poll(thread, descriptor_of(arguments[0].as_object).number,
                      (short)arguments[1].as_int, arguments[2].as_long, &arguments[2]);
}

ROUTE(socket_poll_connect) {
    return route_poll(thread, descriptor_of(arguments[0].as_object).number, POLLOUT,
                      arguments[1].as_long, &arguments[1]);
}

ROUTE(selector_wait) {
    return route_poll(thread, arguments[0].as_int, POLLIN, arguments[4].as_int, &arguments[4]);
}

/* Connecting, locking, opening. */

ROUTE(unix_connect) {
    bool waits = fd_is_blocking(descriptor_of(arguments[0].as_object).number);
    return waits ? ROUTE_CARRIER : ROUTE_INLINE;
}

ROUTE(socket_connect) {
    return unix_connect(thread, arguments + 1);
}

ROUTE(change_mode) {
    fd_forget(descriptor_of(arguments[0].as_object));
    return ROUTE_INLINE;
}

ROUTE(socket_close) {
    bool waits = fd_lingers(descriptor_of(arguments[0].as_object).number);
    return waits ? ROUTE_CARRIER : ROUTE_INLINE;
}

ROUTE(file_lock) {
    return arguments[1].as_int ? ROUTE_CARRIER : ROUTE_INLINE;
}

ROUTE(stream_open) {
    Buffer path = {.outside = true};
    if (arguments[1].as_object) string_append_utf8(&path, arguments[1].as_object);
    bool waits = path.data && path_is_pipe(AT_FDCWD, path.data);
    buffer_clear(&path);
    return waits ? ROUTE_CARRIER : ROUTE_INLINE;
}

static Route route_open(int folder, Slot address) {
    return path_is_pipe(folder, (const char *)(intptr_t)address.as_long) ? ROUTE_CARRIER
                                                                         : ROUTE_INLINE;
}

ROUTE(channel_open) {
    return route_open(AT_FDCWD, arguments[0]);
}

ROUTE(channel_open_in_folder) {
    return route_open(arguments[0].as_int, arguments[1]);
}

/* Refused, the library writes the bytes itself, and a replay can print them again. */
ROUTE(channel_transfer) {
    enum { TARGET = 6 };
    int target = descriptor_of(arguments[TARGET].as_object).number;
    bool is_echoed = journal_mode != JOURNAL_OFF && is_standard_output(target);
    return is_echoed ? ROUTE_SKIPPED : ROUTE_CARRIER;
}

/* A library's JNI_OnLoad runs where its methods will. The loader is null only for the JDK's own. */
ROUTE(library_load) {
    static const char *const inline_libraries[] = {"/libnet.so", "/libnio.so", "/libzip.so",
                                                   "/libjimage.so", "/libextnet.so"};
    const char *file = strrchr(string_to_symbol(arguments[1].as_object)->text, '/');
    const char *library_class = "jdk/internal/loader/NativeLibraries$NativeLibraryImpl";
    Object *user =
        OBJECT_FIELD(Object *, arguments[0].as_object, FIELD_OFFSET(library_class, "fromClass"));
    if (!file || (user && mirror_class(user)->loader != loader_boot())) return ROUTE_CARRIER;
    for (size_t i = 0; i < COUNT_OF(inline_libraries); i++) {
        if (strcmp(file, inline_libraries[i]) == 0) return ROUTE_INLINE;
    }
    return ROUTE_CARRIER;
}

#define DISPATCHER "sun/nio/ch/FileDispatcherImpl"

/* A NULL name stands for every method of the class that has no row above it. */
static const ForeignRule rules[] = {
    {"java/io/FileInputStream", "open0", stream_open, 0, NULL},
    {"java/io/FileInputStream", "read0", stream_read, 0, NULL},
    {"java/io/FileInputStream", "readBytes", stream_read, 0, NULL},
    {"java/io/FileOutputStream", "open0", stream_open, 0, NULL},
    {"java/io/FileOutputStream", "write", stream_write, 0, echo_byte},
    {"java/io/FileOutputStream", "writeBytes", stream_write_bytes, 0, echo_bytes},
    {"java/io/RandomAccessFile", "open0", stream_open, 0, NULL},
    {"java/io/RandomAccessFile", "read0", file_read, 0, NULL},
    {"java/io/RandomAccessFile", "readBytes", file_read, 0, NULL},
    {"java/io/RandomAccessFile", "write0", file_write, 0, NULL},
    {"java/io/RandomAccessFile", "writeBytes", file_write_bytes, 0, NULL},
    {"java/io/FileDescriptor", "sync", may_wait, 0, NULL},
    {"java/lang/ProcessImpl", "forkAndExec", may_wait, 0, NULL},
    {"java/lang/ProcessHandleImpl", "waitForProcessExit0", may_wait, 0, NULL},
    {"java/net/Inet4AddressImpl", NULL, may_wait, 0, NULL},
    {"java/net/Inet6AddressImpl", NULL, may_wait, 0, NULL},
    {"java/net/PlainSocketImpl", NULL, may_wait, 0, NULL},
    {"java/net/PlainDatagramSocketImpl", NULL, may_wait, 0, NULL},
    {"java/net/SocketInputStream", NULL, may_wait, 0, NULL},
    {"java/net/SocketOutputStream", NULL, may_wait, 0, NULL},
    {"java/nio/MappedMemoryUtils", "force0", may_wait, 0, NULL},
    {"java/util/zip/Deflater", "deflateBytesBytes", never_waits, 0, journal_zlib},
    {"java/util/zip/Deflater", "deflateBufferBytes", never_waits, 0, journal_zlib},
    {"java/util/zip/Inflater", "inflateBytesBytes", never_waits, 0, journal_zlib},
    {"java/util/zip/Inflater", "inflateBufferBytes", never_waits, 0, journal_zlib},
    {"jdk/internal/jimage/NativeImageBuffer", "getNativeMap", never_waits, 0, note_image_buffer},
    {"jdk/internal/loader/NativeLibraries", "load", library_load, 0, NULL},
    {"jdk/internal/loader/NativeLibraries", "unload", may_wait, 0, NULL},
    {"jdk/net/LinuxSocketOptions", NULL, never_waits, 0, NULL},
    {"sun/net/spi/DefaultProxySelector", NULL, may_wait, 0, NULL},
    {"sun/nio/ch/DatagramChannelImpl", "receive0", channel_read, STATUS_INTERRUPTED, NULL},
    {"sun/nio/ch/DatagramChannelImpl", "send0", channel_write, 0, NULL},
    {"sun/nio/ch/DatagramDispatcher", "read0", channel_read, STATUS_INTERRUPTED, NULL},
    {"sun/nio/ch/DatagramDispatcher", "readv0", channel_read, STATUS_INTERRUPTED, NULL},
    {"sun/nio/ch/DatagramDispatcher", "write0", channel_write, 0, NULL},
    {"sun/nio/ch/DatagramDispatcher", "writev0", channel_write_vector, 0, NULL},
    {"sun/nio/ch/EPoll", "wait", selector_wait, 0, NULL},
    {"sun/nio/ch/FileChannelImpl", "transferTo0", channel_transfer, STATUS_UNSUPPORTED_CASE, NULL},
    {DISPATCHER, "read0", channel_read, STATUS_INTERRUPTED, NULL},
    {DISPATCHER, "readv0", channel_read, STATUS_INTERRUPTED, NULL},
    {DISPATCHER, "write0", channel_write, 0, echo_buffer},
    {DISPATCHER, "writev0", channel_write_vector, 0, echo_vector},
    {DISPATCHER, "close0", socket_close, 0, NULL},
    {DISPATCHER, "preClose0", socket_close, 0, NULL},
    {DISPATCHER, "force0", may_wait, 0, NULL},
    {DISPATCHER, "lock0", file_lock, 0, NULL},
    {"sun/nio/ch/IOUtil", "configureBlocking", change_mode, 0, NULL},
    {"sun/nio/ch/Net", "accept", channel_read, STATUS_INTERRUPTED, NULL},
    {"sun/nio/ch/Net", "connect0", socket_connect, 0, NULL},
    {"sun/nio/ch/Net", "poll", socket_poll, 0, NULL},
    {"sun/nio/ch/Net", "pollConnect", socket_poll_connect, 0, NULL},
    {"sun/nio/ch/Net", "sendOOB", may_wait, 0, NULL},
    {"sun/nio/ch/PollSelectorImpl", "poll", may_wait, 0, NULL},
    {"sun/nio/ch/SocketDispatcher", "read0", channel_read, STATUS_INTERRUPTED, NULL},
    {"sun/nio/ch/SocketDispatcher", "readv0", channel_read, STATUS_INTERRUPTED, NULL},
    {"sun/nio/ch/UnixDomainSockets", "accept0", channel_read, STATUS_INTERRUPTED, NULL},
    {"sun/nio/ch/UnixDomainSockets", "connect0", unix_connect, 0, NULL},
    {"sun/nio/fs/LinuxWatchService", "poll", may_wait, 0, NULL},
    {"sun/nio/fs/UnixCopyFile", "transfer", may_wait, 0, NULL},
    {"sun/nio/fs/UnixNativeDispatcher", "getgrgid", may_wait, 0, NULL},
    {"sun/nio/fs/UnixNativeDispatcher", "getgrnam0", may_wait, 0, NULL},
    {"sun/nio/fs/UnixNativeDispatcher", "getpwnam0", may_wait, 0, NULL},
    {"sun/nio/fs/UnixNativeDispatcher", "getpwuid", may_wait, 0, NULL},
    {"sun/nio/fs/UnixNativeDispatcher", "open0", channel_open, 0, NULL},
    {"sun/nio/fs/UnixNativeDispatcher", "openat0", channel_open_in_folder, 0, NULL},
};

const ForeignRule *jdk_foreign_rule(const Method *method) {
    static const ForeignRule of_java_base = {.choose_route = never_waits};
    static const ForeignRule of_others = {.choose_route = may_wait};
    const Class *class = method->owner;
    if (class->loader != loader_boot()) return &of_others;
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        if (strcmp(rules[i].class_name, class->name->text) != 0) continue;
        if (!rules[i].name || strcmp(rules[i].name, method->name->text) == 0) return &rules[i];
    }
    return class_module(class) == module_java_base() ? &of_java_base : &of_others;
}
