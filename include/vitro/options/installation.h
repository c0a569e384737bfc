/* Where the JDK and Vitro are on disk. Both the library and the vitro command use this. */
#ifndef VITRO_OPTIONS_INSTALLATION_H
#define VITRO_OPTIONS_INSTALLATION_H

#include "vitro/base/release.h"

#define JDK_VERSION_SIZE 64
/* The vendor of a JDK that `vitro --make-jdk` has laid out. */
#define MADE_JDK_VENDOR "Vitro"

/* The real path of the folder that is `levels` above the one that holds `file`, from malloc. NULL
 * if there is none. A link to the file itself is not followed. */
char *folder_above(const char *file, int levels);

/* The release of the JDK at `home`, such as 21, and its version. 0 and "" if it is no JDK. */
int installed_release(const char *home, char version[JDK_VERSION_SIZE]);
/* Whether `home` is a JDK that Vitro runs on. `version` is left empty if it is no JDK at all. */
bool is_supported_jdk(const char *home, char version[JDK_VERSION_SIZE]);
/* Whether `vitro --make-jdk` has laid out `home`. */
bool is_made_jdk(const char *home);
/* Prints what was found, by way of `origin`, and what is needed. */
void report_unsupported_jdk(const char *home, const char *origin);

#endif
