#include "nonblocking.h"

#include <string.h>

/* Of JDK 21 and 25, in any update. Nothing reads their arguments, so names are enough. A call to
 * the file system counts as returning at once, as reading a plain file does. */
const NonblockingMethods nonblocking_methods[] = {
    {"java/io/Console", "encoding istty ttyStatus "},
    {"java/io/FileCleanable", "cleanupClose0 "},
    {"java/io/FileDescriptor", "close0 getAppend getHandle initIDs "},
    {"java/io/FileInputStream", "available0 initIDs isRegularFile0 length0 position0 skip0 "},
    {"java/io/FileOutputStream", "initIDs "},
    {"java/io/RandomAccessFile", "getFilePointer initIDs length0 seek0 setLength0 "},
    {"java/io/UnixFileSystem",
     "canonicalize0 checkAccess0 createDirectory0 createFileExclusively0 delete0 "
     "getBooleanAttributes0 getLastModifiedTime0 getLength0 getNameMax0 getSpace0 initIDs list0 "
     "rename0 setLastModifiedTime0 setPermission0 setReadOnly0 "},
    {"java/lang/ProcessEnvironment", "environ "},
    {"java/lang/ProcessHandleImpl",
     "destroy0 getCurrentPid0 getProcessPids0 initNative isAlive0 parent0 "},
    {"java/lang/ProcessHandleImpl$Info", "info0 initIDs "},
    {"java/lang/ProcessImpl", "init "},
    {"java/net/Inet4Address", "init "},
    {"java/net/Inet6Address", "init "},
    {"java/net/InetAddress", "init isIPv4Available isIPv6Supported "},
    {"java/net/NetworkInterface",
     "boundInetAddress0 getAll getByIndex0 getByInetAddress0 getByName0 getMTU0 getMacAddr0 init "
     "isLoopback0 isP2P0 isUp0 supportsMulticast0 "},
    {"java/nio/MappedMemoryUtils", "isLoaded0 load0 registerNatives unload0 "},
    {"java/util/TimeZone", "getSystemGMTOffsetID getSystemTimeZoneID "},
    {"java/util/zip/Adler32", "update updateByteBuffer updateBytes "},
    {"java/util/zip/CRC32", "update updateByteBuffer0 updateBytes0 "},
    {"java/util/zip/Deflater", "deflateBufferBuffer deflateBytesBuffer end getAdler init reset "
                               "setDictionary setDictionaryBuffer "},
    {"java/util/zip/Inflater", "end getAdler inflateBufferBuffer inflateBytesBuffer init initIDs "
                               "reset setDictionary setDictionaryBuffer "},
    {"jdk/internal/io/JdkConsoleImpl", "echo "},
    {"jdk/internal/loader/NativeLibraries", "findBuiltinLib "},
    {"jdk/internal/loader/NativeLibrary", "findEntry0 "},
    {"jdk/internal/misc/VM", "getegid geteuid getgid getuid "},
    {"jdk/internal/platform/CgroupMetrics",
     "getTotalMemorySize0 getTotalSwapSize0 isContainerized0 isUseContainerSupport "},
    {"jdk/internal/util/SystemProps$Raw", "platformProperties "},
    {"sun/net/PortConfig", "getLower0 getUpper0 "},
    {"sun/net/dns/ResolverConfigurationImpl", "fallbackDomain0 "},
    {"sun/net/sdp/SdpSupport", "convert0 create0 "},
    {"sun/nio/ch/DatagramChannelImpl", "disconnect0 "},
    {"sun/nio/ch/DatagramDispatcher", "dup0 "},
    {"sun/nio/ch/EPoll", "create ctl dataOffset eventSize eventsOffset "},
    {"sun/nio/ch/EventFD", "eventfd0 set0 "},
    {"sun/nio/ch/FileDispatcherImpl", "init0 "},
    {"sun/nio/ch/FileKey", "init initIDs "},
    {"sun/nio/ch/IOUtil",
     "drain drain1 fdLimit fdVal initIDs iovMax makePipe randomBytes setfdVal write1 writevMax "},
    {"sun/nio/ch/InheritedChannel", "addressFamily close0 dup dup2 inetPeerAddress0 initIDs "
                                    "isConnected open0 peerPort0 soType0 unixPeerAddress0 "},
    {"sun/nio/ch/NativeSocketAddress",
     "AFINET AFINET6 offsetFamily offsetSin4Addr offsetSin4Port offsetSin6Addr offsetSin6FlowInfo "
     "offsetSin6Port offsetSin6ScopeId sizeofFamily sizeofSockAddr4 sizeofSockAddr6 "},
    {"sun/nio/ch/Net",
     "available bind0 blockOrUnblock4 blockOrUnblock6 canIPv6SocketJoinIPv4Group0 "
     "canJoin6WithIPv4Group0 canUseIPv6OptionsWithIPv4LocalAddress0 discardOOB getIntOption0 "
     "getInterface4 getInterface6 initIDs isExclusiveBindAvailable isIPv6Available0 "
     "isReusePortAvailable0 joinOrDrop4 joinOrDrop6 listen localInetAddress localPort "
     "pollconnValue pollerrValue pollhupValue pollinValue pollnvalValue polloutValue "
     "remoteInetAddress remotePort setIntOption0 setInterface4 setInterface6 "
     "shouldSetBothIPv4AndIPv6Options0 shouldShutdownWriteBeforeClose0 shutdown socket0 "},
    {"sun/nio/ch/UnixAsynchronousSocketChannelImpl", "checkConnect "},
    {"sun/nio/ch/UnixDispatcher", "init "},
    {"sun/nio/ch/UnixDomainSockets", "bind0 init localAddress0 socket0 "},
    {"sun/nio/ch/UnixFileDispatcherImpl",
     "allocationGranularity0 available0 closeIntFD isOther0 map0 pread0 pwrite0 release0 seek0 "
     "setDirect0 size0 truncate0 unmap0 "},
    {"sun/nio/fs/LinuxNativeDispatcher", "endmntent getmntent0 init posix_fadvise setmntent0 "},
    {"sun/nio/fs/LinuxWatchService", "configureBlocking eventOffsets eventSize inotifyAddWatch "
                                     "inotifyInit inotifyRmWatch socketpair "},
    {"sun/nio/fs/UnixNativeDispatcher",
     "access0 chmod0 chown0 close0 closedir dup exists0 fchmod0 fchmodat0 "
     "fchmodatNoFollowSupported0 fchown0 fdopendir fgetxattr0 flistxattr fremovexattr0 fsetxattr0 "
     "fstat0 fstatat0 futimens0 futimes0 getcwd getlinelen init lchown0 link0 lstat0 lutimes0 "
     "mkdir0 mknod0 opendir0 read0 readdir0 readlink0 realpath0 rename0 renameat0 rewind rmdir0 "
     "stat0 statvfs0 strerror symlink0 unlink0 unlinkat0 utimensat0 utimes0 write0 "},
    {0},
};

static bool has_word(const char *words, const char *word) {
    size_t length = strlen(word);
    for (const char *end; (end = strchr(words, ' ')); words = end + 1) {
        if ((size_t)(end - words) == length && memcmp(words, word, length) == 0) return true;
    }
    return false;
}

bool is_nonblocking(const char *class_name, const char *name) {
    for (const NonblockingMethods *row = nonblocking_methods; row->class_name; row++) {
        if (strcmp(row->class_name, class_name) == 0) return has_word(row->names, name);
    }
    return false;
}
