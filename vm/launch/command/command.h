/* The vitro command. It finds a JDK and has that JDK's launcher load Vitro. */
#ifndef VITRO_LAUNCH_COMMAND_H
#define VITRO_LAUNCH_COMMAND_H

#include <stdio.h>

/* run_java.c: `arguments` ends with NULL. */
_Noreturn void run_java(int count, char **arguments);

/* help.c */
void print_help(FILE *stream);

/* make_jdk.c: lays out `target` as a JDK that runs on the libjvm.so in `library_directory`. */
void make_jdk(const char *target, const char *java_home, const char *library_directory);

/* paths.c. The command is short-lived, so it frees nothing, and any failure ends it. */
char *join_path(const char *folder, const char *name);
char *find_jdk(void);
char *find_library_directory(void);

#endif
