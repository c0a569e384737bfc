/* SurpriseWaits' library: it sets files and sockets up so that harmless-looking calls wait. */
#include "report.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <unistd.h>

/* Opening the file now waits until the lease is given up, as it would for a slow file server. */
JNIEXPORT jint Java_SurpriseWaits_lease(JNIEnv *env, jclass class, jstring name) {
    (void)class;
    (void)signal(SIGIO, SIG_IGN);
    const char *path = JNI(GetStringUTFChars, name, NULL);
    int fd = open(path, O_RDWR);
    JNI(ReleaseStringUTFChars, name, path);
    return fcntl(fd, F_SETLEASE, F_WRLCK) == 0 ? fd : -1;
}

JNIEXPORT void Java_SurpriseWaits_giveUp(JNIEnv *env, jclass class, jint fd) {
    (void)env, (void)class;
    close(fd);
}

/* Every TCP socket then polls as writable while it takes only a little more. */
JNIEXPORT void Java_SurpriseWaits_limitUnsentBytes(JNIEnv *env, jclass class) {
    (void)env, (void)class;
    enum { HIGHEST_FD = 256 };
    int limit = 16384;
    for (int fd = 0; fd < HIGHEST_FD; fd++) {
        setsockopt(fd, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &limit, sizeof limit);
    }
}
