/* The table of java.base's foreign methods that wait, or have effects that JNI does not see. */
#include "arguments.h"
#include "effects.h"
#include "nonblocking.h"
#include "vitro/corelib/strings.h"
#include "vitro/jdk/foreign_rule.h"
#include "vitro/outside/journal.h"
#include "vitro/outside/recorder.h"
#include "vitro/runtime/library.h"
#include "vitro/runtime/module.h"
#include "vitro/thread/thread.h"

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
    if (readiness == FD_INTERRUPTED) return ROUTE_SKIPPED;
    return readiness == FD_UNKNOWN ? ROUTE_CARRIER : ROUTE_INLINE;
}

/* Reading. */

/* A stream read that may wait runs on a carrier. Parking would be wrong: if the stream is closed
 * meanwhile, only a read() that is under way goes on with the old file. Polling first is unsafe
 * too, since another reader could take the input before this one reads. */
static Route route_stream_read(FileDescriptor fd) {
    return fd_never_waits(fd) ? ROUTE_INLINE : ROUTE_CARRIER;
}

ROUTE(stream_read) {
    return route_stream_read(STREAM_FD("java/io/FileInputStream", arguments[0].as_object));
}

ROUTE(file_read) {
    return route_stream_read(STREAM_FD("java/io/RandomAccessFile", arguments[0].as_object));
}

ROUTE(channel_read) {
    return route_when(fd_await_input(thread, fd_of(arguments[0].as_object)));
}

/* Writing. */

static Route route_write(FileDescriptor fd, size_t length) {
    return fd_has_room(fd, length) ? ROUTE_INLINE : ROUTE_CARRIER;
}

ROUTE(stream_write) {
    return route_write(output_fd(arguments), 1);
}

ROUTE(stream_write_bytes) {
    return route_write(output_fd(arguments), (uint32_t)arguments[WRITE_LENGTH].as_int);
}

ROUTE(file_write) {
    return route_write(STREAM_FD("java/io/RandomAccessFile", arguments[WRITE_STREAM].as_object), 1);
}

ROUTE(file_write_bytes) {
    return route_write(STREAM_FD("java/io/RandomAccessFile", arguments[WRITE_STREAM].as_object),
                       (uint32_t)arguments[WRITE_LENGTH].as_int);
}

ROUTE(channel_write) {
    return route_write(fd_of(arguments[CHANNEL_FD].as_object),
                       (uint32_t)arguments[CHANNEL_LENGTH].as_int);
}

ROUTE(channel_write_vector) {
    size_t length = 0;
    for (int32_t i = 0; i < arguments[CHANNEL_LENGTH].as_int; i++) {
        length += vector_piece(arguments, i).iov_len;
    }
    return route_write(fd_of(arguments[CHANNEL_FD].as_object), length);
}

/* Polling: the thread waits here, and the call then only collects the answer. */

static Route route_poll(Thread *thread, int fd, short events, int64_t milliseconds, Slot *timeout) {
    if (milliseconds == 0) return ROUTE_INLINE;
    bool is_endless = milliseconds < 0 || milliseconds > INT64_MAX / NANOSECONDS_PER_MILLISECOND;
    int64_t nanoseconds = is_endless ? -1 : milliseconds * NANOSECONDS_PER_MILLISECOND;
    if (fd_await(thread, fd, events, nanoseconds) == FD_UNKNOWN) {
        return ROUTE_CARRIER;
    }
    *timeout = NO_VALUE;
    return ROUTE_INLINE;
}

ROUTE(socket_poll) {
    return route_poll(thread, fd_of(arguments[0].as_object).number, (short)arguments[1].as_int,
                      arguments[2].as_long, &arguments[2]);
}

ROUTE(socket_poll_connect) {
    return route_poll(thread, fd_of(arguments[0].as_object).number, POLLOUT, arguments[1].as_long,
                      &arguments[1]);
}

ROUTE(selector_wait) {
    return route_poll(thread, arguments[0].as_int, POLLIN, arguments[4].as_int, &arguments[4]);
}

/* Connecting, locking, opening. */

ROUTE(unix_connect) {
    bool waits = fd_is_blocking(fd_of(arguments[0].as_object).number);
    return waits ? ROUTE_CARRIER : ROUTE_INLINE;
}

ROUTE(socket_connect) {
    return unix_connect(thread, arguments + 1);
}

ROUTE(change_mode) {
    fd_forget(fd_of(arguments[0].as_object));
    return ROUTE_INLINE;
}

ROUTE(socket_close) {
    bool waits = fd_lingers(fd_of(arguments[0].as_object).number);
    return waits ? ROUTE_CARRIER : ROUTE_INLINE;
}

ROUTE(file_lock) {
    return arguments[1].as_int ? ROUTE_CARRIER : ROUTE_INLINE;
}

/* Looking at a path first could block as long as opening it. Format 1 did look, for a FIFO. */
ROUTE(file_open) {
    bool was_fifo = recording_version() == 1 && outside_known_number(false);
    return was_fifo ? ROUTE_CARRIER : ROUTE_INLINE;
}

ROUTE(stream_open) {
    return arguments[1].as_object ? file_open(thread, arguments) : ROUTE_INLINE;
}

/* Refused, the library writes the bytes itself, and a replay can print them again. */
static Route route_transfer(const Object *target) {
    bool is_echoed = journal_is_kept() && is_standard_output(fd_of(target).number);
    return is_echoed ? ROUTE_SKIPPED : ROUTE_CARRIER;
}

ROUTE(channel_transfer) {
    enum { TARGET = 6 };
    return route_transfer(arguments[TARGET].as_object);
}

ROUTE(transfer_to) {
    enum { TARGET = 5 };
    return route_transfer(arguments[TARGET].as_object);
}

ROUTE(transfer_from) {
    return route_transfer(arguments[1].as_object);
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

#define FD "Ljava/io/FileDescriptor;"
#define STRING "Ljava/lang/String;"

/* A NULL name stands for every method of the class. */
const ForeignRule foreign_rules[] = {
    {"java/io/FileDescriptor", "sync", "()V", UNTIL_21 | IN_SOME_UPDATES, may_wait, 0, NULL},
    {"java/io/FileDescriptor", "sync0", "()V", SINCE_21 | IN_SOME_UPDATES, may_wait, 0, NULL},
    {"java/io/FileInputStream", "open0", "(" STRING ")V", ALL_JDKS, stream_open, 0, NULL},
    {"java/io/FileInputStream", "read0", "()I", ALL_JDKS, stream_read, 0, NULL},
    {"java/io/FileInputStream", "readBytes", "([BII)I", ALL_JDKS, stream_read, 0, NULL},
    {"java/io/FileOutputStream", "open0", "(" STRING "Z)V", ALL_JDKS, stream_open, 0, NULL},
    {"java/io/FileOutputStream", "write", "(IZ)V", ALL_JDKS, stream_write, 0, echo_byte},
    {"java/io/FileOutputStream", "writeBytes", "([BIIZ)V", ALL_JDKS, stream_write_bytes, 0,
     echo_bytes},
    {"java/io/RandomAccessFile", "open0", "(" STRING "I)V", ALL_JDKS, stream_open, 0, NULL},
    {"java/io/RandomAccessFile", "read0", "()I", ALL_JDKS, file_read, 0, NULL},
    {"java/io/RandomAccessFile", "readBytes", "([BII)I", JDK_17, file_read, 0, NULL},
    {"java/io/RandomAccessFile", "readBytes0", "([BII)I", SINCE_21, file_read, 0, NULL},
    {"java/io/RandomAccessFile", "write0", "(I)V", ALL_JDKS, file_write, 0, NULL},
    {"java/io/RandomAccessFile", "writeBytes", "([BII)V", JDK_17, file_write_bytes, 0, NULL},
    {"java/io/RandomAccessFile", "writeBytes0", "([BII)V", SINCE_21, file_write_bytes, 0, NULL},
    {"java/lang/ProcessHandleImpl", "waitForProcessExit0", "(JZ)I", ALL_JDKS, may_wait, 0, NULL},
    {"java/lang/ProcessImpl", "forkAndExec", "(I[B[B[BI[BI[B[IZ)I", ALL_JDKS, may_wait, 0, NULL},
    {"java/net/Inet4AddressImpl", NULL, NULL, ALL_JDKS, may_wait, 0, NULL},
    {"java/net/Inet6AddressImpl", NULL, NULL, ALL_JDKS, may_wait, 0, NULL},
    {"java/net/PlainDatagramSocketImpl", NULL, NULL, JDK_17, may_wait, 0, NULL},
    {"java/net/PlainSocketImpl", NULL, NULL, JDK_17, may_wait, 0, NULL},
    {"java/net/SocketInputStream", NULL, NULL, JDK_17, may_wait, 0, NULL},
    {"java/net/SocketOutputStream", NULL, NULL, JDK_17, may_wait, 0, NULL},
    {"java/nio/MappedMemoryUtils", "force0", "(" FD "JJ)V", ALL_JDKS, may_wait, 0, NULL},
    {"java/util/zip/Deflater", "deflateBufferBytes", "(JJI[BIIII)J", ALL_JDKS, never_waits, 0,
     journal_zlib},
    {"java/util/zip/Deflater", "deflateBytesBytes", "(J[BII[BIIII)J", ALL_JDKS, never_waits, 0,
     journal_zlib},
    {"java/util/zip/Inflater", "inflateBufferBytes", "(JJI[BII)J", ALL_JDKS, never_waits, 0,
     journal_zlib},
    {"java/util/zip/Inflater", "inflateBytesBytes", "(J[BII[BII)J", ALL_JDKS, never_waits, 0,
     journal_zlib},
    {"jdk/internal/jimage/NativeImageBuffer", "getNativeMap", "(" STRING ")Ljava/nio/ByteBuffer;",
     ALL_JDKS, never_waits, 0, note_image_buffer},
    {"jdk/internal/loader/NativeLibraries", "load",
     "(Ljdk/internal/loader/NativeLibraries$NativeLibraryImpl;" STRING "ZZZ)Z", JDK_17,
     library_load, 0, NULL},
    {"jdk/internal/loader/NativeLibraries", "load",
     "(Ljdk/internal/loader/NativeLibraries$NativeLibraryImpl;" STRING "ZZ)Z", SINCE_21,
     library_load, 0, NULL},
    {"jdk/internal/loader/NativeLibraries", "unload", "(" STRING "ZZJ)V", JDK_17, may_wait, 0,
     NULL},
    {"jdk/internal/loader/NativeLibraries", "unload", "(" STRING "ZJ)V", SINCE_21, may_wait, 0,
     NULL},
    {"jdk/internal/loader/RawNativeLibraries", NULL, NULL, SINCE_21, may_wait, 0, NULL},
    {"jdk/net/LinuxSocketOptions", NULL, NULL, ALL_JDKS, never_waits, 0, NULL},
    {"sun/net/spi/DefaultProxySelector", NULL, NULL, ALL_JDKS, may_wait, 0, NULL},
    {"sun/nio/ch/DatagramChannelImpl", "receive0", "(" FD "JIJZ)I", ALL_JDKS, channel_read,
     STATUS_INTERRUPTED, NULL},
    {"sun/nio/ch/DatagramChannelImpl", "send0", "(" FD "JIJI)I", ALL_JDKS, channel_write, 0, NULL},
    {"sun/nio/ch/DatagramDispatcher", "read0", "(" FD "JI)I", ALL_JDKS, channel_read,
     STATUS_INTERRUPTED, NULL},
    {"sun/nio/ch/DatagramDispatcher", "readv0", "(" FD "JI)J", ALL_JDKS, channel_read,
     STATUS_INTERRUPTED, NULL},
    {"sun/nio/ch/DatagramDispatcher", "write0", "(" FD "JI)I", ALL_JDKS, channel_write, 0, NULL},
    {"sun/nio/ch/DatagramDispatcher", "writev0", "(" FD "JI)J", ALL_JDKS, channel_write_vector, 0,
     NULL},
    {"sun/nio/ch/EPoll", "wait", "(IJII)I", ALL_JDKS, selector_wait, 0, NULL},
    {"sun/nio/ch/FileChannelImpl", "transferTo0", "(" FD "JJ" FD ")J", JDK_17, channel_transfer,
     STATUS_UNSUPPORTED_CASE, NULL},
    {"sun/nio/ch/FileDispatcherImpl", "close0", "(" FD ")V", JDK_17, socket_close, 0, NULL},
    {"sun/nio/ch/FileDispatcherImpl", "force0", "(" FD "Z)I", JDK_17, may_wait, 0, NULL},
    {"sun/nio/ch/FileDispatcherImpl", "lock0", "(" FD "ZJJZ)I", JDK_17, file_lock, 0, NULL},
    {"sun/nio/ch/FileDispatcherImpl", "preClose0", "(" FD ")V", JDK_17, socket_close, 0, NULL},
    {"sun/nio/ch/FileDispatcherImpl", "read0", "(" FD "JI)I", JDK_17, channel_read,
     STATUS_INTERRUPTED, NULL},
    {"sun/nio/ch/FileDispatcherImpl", "readv0", "(" FD "JI)J", JDK_17, channel_read,
     STATUS_INTERRUPTED, NULL},
    {"sun/nio/ch/FileDispatcherImpl", "transferFrom0", "(" FD FD "JJZ)J", SINCE_21, transfer_from,
     STATUS_UNSUPPORTED_CASE, NULL},
    {"sun/nio/ch/FileDispatcherImpl", "transferTo0", "(" FD "JJ" FD "Z)J", SINCE_21, transfer_to,
     STATUS_UNSUPPORTED_CASE, NULL},
    {"sun/nio/ch/FileDispatcherImpl", "write0", "(" FD "JI)I", JDK_17, channel_write, 0,
     echo_buffer},
    {"sun/nio/ch/FileDispatcherImpl", "writev0", "(" FD "JI)J", JDK_17, channel_write_vector, 0,
     echo_vector},
    {"sun/nio/ch/IOUtil", "configureBlocking", "(" FD "Z)V", ALL_JDKS, change_mode, 0, NULL},
    {"sun/nio/ch/Net", "accept", "(" FD FD "[Ljava/net/InetSocketAddress;)I", ALL_JDKS,
     channel_read, STATUS_INTERRUPTED, NULL},
    {"sun/nio/ch/Net", "connect0", "(Z" FD "Ljava/net/InetAddress;I)I", ALL_JDKS, socket_connect, 0,
     NULL},
    {"sun/nio/ch/Net", "poll", "(" FD "IJ)I", ALL_JDKS, socket_poll, 0, NULL},
    {"sun/nio/ch/Net", "pollConnect", "(" FD "J)Z", ALL_JDKS, socket_poll_connect, 0, NULL},
    {"sun/nio/ch/Net", "sendOOB", "(" FD "B)I", ALL_JDKS, may_wait, 0, NULL},
    {"sun/nio/ch/PollSelectorImpl", "poll", "(JII)I", ALL_JDKS, may_wait, 0, NULL},
    {"sun/nio/ch/SocketDispatcher", "read0", "(" FD "JI)I", ALL_JDKS, channel_read,
     STATUS_INTERRUPTED, NULL},
    {"sun/nio/ch/SocketDispatcher", "readv0", "(" FD "JI)J", ALL_JDKS, channel_read,
     STATUS_INTERRUPTED, NULL},
    {"sun/nio/ch/SocketDispatcher", "write0", "(" FD "JI)I", SINCE_21, channel_write, 0,
     echo_buffer},
    {"sun/nio/ch/SocketDispatcher", "writev0", "(" FD "JI)J", SINCE_21, channel_write_vector, 0,
     echo_vector},
    {"sun/nio/ch/UnixDispatcher", "close0", "(" FD ")V", SINCE_21, socket_close, 0, NULL},
    {"sun/nio/ch/UnixDispatcher", "preClose0", "(" FD ")V", SINCE_21, socket_close, 0, NULL},
    {"sun/nio/ch/UnixDomainSockets", "accept0", "(" FD FD "[Ljava/lang/Object;)I", ALL_JDKS,
     channel_read, STATUS_INTERRUPTED, NULL},
    {"sun/nio/ch/UnixDomainSockets", "connect0", "(" FD "[B)I", ALL_JDKS, unix_connect, 0, NULL},
    {"sun/nio/ch/UnixFileDispatcherImpl", "force0", "(" FD "Z)I", SINCE_21, may_wait, 0, NULL},
    {"sun/nio/ch/UnixFileDispatcherImpl", "lock0", "(" FD "ZJJZ)I", SINCE_21, file_lock, 0, NULL},
    {"sun/nio/ch/UnixFileDispatcherImpl", "read0", "(" FD "JI)I", SINCE_21, channel_read,
     STATUS_INTERRUPTED, NULL},
    {"sun/nio/ch/UnixFileDispatcherImpl", "readv0", "(" FD "JI)J", SINCE_21, channel_read,
     STATUS_INTERRUPTED, NULL},
    {"sun/nio/ch/UnixFileDispatcherImpl", "write0", "(" FD "JI)I", SINCE_21, channel_write, 0,
     echo_buffer},
    {"sun/nio/ch/UnixFileDispatcherImpl", "writev0", "(" FD "JI)J", SINCE_21, channel_write_vector,
     0, echo_vector},
    {"sun/nio/fs/LinuxNativeDispatcher", "directCopy0", "(IIJ)I", SINCE_21, may_wait, 0, NULL},
    {"sun/nio/fs/LinuxWatchService", "poll", "(II)I", ALL_JDKS, may_wait, 0, NULL},
    {"sun/nio/fs/UnixCopyFile", "transfer", "(IIJ)V", JDK_17, may_wait, 0, NULL},
    {"sun/nio/fs/UnixFileSystem", "bufferedCopy0", "(IIJIJ)V", SINCE_21, may_wait, 0, NULL},
    {"sun/nio/fs/UnixNativeDispatcher", "getgrgid", "(I)[B", ALL_JDKS, may_wait, 0, NULL},
    {"sun/nio/fs/UnixNativeDispatcher", "getgrnam0", "(J)I", ALL_JDKS, may_wait, 0, NULL},
    {"sun/nio/fs/UnixNativeDispatcher", "getpwnam0", "(J)I", ALL_JDKS, may_wait, 0, NULL},
    {"sun/nio/fs/UnixNativeDispatcher", "getpwuid", "(I)[B", ALL_JDKS, may_wait, 0, NULL},
    {"sun/nio/fs/UnixNativeDispatcher", "open0", "(JII)I", ALL_JDKS, file_open, 0, NULL},
    {"sun/nio/fs/UnixNativeDispatcher", "openat0", "(IJII)I", ALL_JDKS, file_open, 0, NULL},
    {0},
};

/* Recordings of format 1 say which route each call took on JDK 17, where a rule went by the name
 * alone and java.base's other methods ran inline. So that stays as it was, in every update. */

static bool applies_to(const ForeignRule *rule, const Method *method) {
    if (!jdk_is(rule->releases) || strcmp(rule->class_name, method->owner->name->text) != 0) {
        return false;
    }
    if (!rule->name) return true;
    return strcmp(rule->name, method->name->text) == 0 &&
           (jdk_is(JDK_17) || strcmp(rule->descriptor, method->descriptor->text) == 0);
}

static bool runs_inline(const Method *method) {
    if (jdk_is(JDK_17)) return class_module(method->owner) == module_java_base();
    return is_nonblocking(method->owner->name->text, method->name->text);
}

const ForeignRule *jdk_foreign_rule(const Method *method) {
    static const ForeignRule inline_rule = {.choose_route = never_waits};
    static const ForeignRule carrier_rule = {.choose_route = may_wait};
    if (method->owner->loader != loader_boot()) return &carrier_rule;
    for (const ForeignRule *rule = foreign_rules; rule->class_name; rule++) {
        if (applies_to(rule, method)) return rule;
    }
    return runs_inline(method) ? &inline_rule : &carrier_rule;
}
