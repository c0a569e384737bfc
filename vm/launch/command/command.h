/* The vitro command. It finds a JDK and has that JDK's launcher load Vitro. It is short-lived, so
 * it frees nothing, and any failure ends it. Every array of arguments ends with NULL. */
#ifndef VITRO_LAUNCH_COMMAND_H
#define VITRO_LAUNCH_COMMAND_H

#include <stdio.h>

/* run_java.c */
_Noreturn void run_java(char **arguments);

/* argument_files.c: the arguments, with the words of each @file in its place. */
char **expand_argument_files(const char *java_home, char **arguments);

/* help.c */
void print_help(FILE *stream);

/* make_jdk.c: lays out `target` as a JDK that runs on the libjvm.so in `library_directory`. */
void make_jdk(const char *target, const char *java_home, const char *library_directory);

/* paths.c */
char *join_path(const char *folder, const char *name);
char *find_jdk(void);
char *find_library_directory(void);

/* text.c */
typedef struct Words {
    char **items;
    size_t count;
} Words;

void words_add(Words *words, char *word);
char *format_text(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
