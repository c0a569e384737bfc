/* The release of the JDK whose class library the program runs on. One build serves them all, so a
 * table that describes the library marks each of its rows with the releases in which it holds. */
#ifndef VITRO_BASE_RELEASE_H
#define VITRO_BASE_RELEASE_H

#include <stdbool.h>

/* As messages name them. */
#define SUPPORTED_JDKS "17, 21 or 25"

/* A set of releases. */
typedef enum Releases {
    JDK_17 = 1,
    JDK_21 = 2,
    JDK_25 = 4,
    UNTIL_21 = JDK_17 | JDK_21,
    SINCE_21 = JDK_21 | JDK_25,
    ALL_JDKS = JDK_17 | JDK_21 | JDK_25,
    /* Joins the others in a row about a method that not every update of those releases has. */
    IN_SOME_UPDATES = 8,
} Releases;

/* A release's class files have this major version, less the release's number. */
enum { CLASS_FILE_VERSION_OFFSET = 44 };

bool jdk_release_is_supported(int release);

/* 17, 21 or 25; it is 17 until it is set. */
int jdk_release(void);
/* Whether the release in use is one of those. */
bool jdk_is(Releases releases);
/* Takes a supported release: that of the installed JDK, or of the recording that is replayed. It
 * cannot change once the world exists. */
void jdk_set_release(int release);

#endif
