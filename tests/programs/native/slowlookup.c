/* Preloaded into BlockingCalls. While a named pipe called "resolver" exists, looking a name up
 * takes until someone opens its other end. */
#include <dlfcn.h>
#include <fcntl.h>
#include <netdb.h>
#include <unistd.h>

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved. */
int getaddrinfo(const char *name, const char *service, const struct addrinfo *hints,
                struct addrinfo **found) {
    int resolver = open("resolver", O_RDONLY);
    if (resolver >= 0) close(resolver);
    __typeof__(getaddrinfo) *look_up = dlsym(RTLD_NEXT, "getaddrinfo");
    return look_up(name, service, hints, found);
}
