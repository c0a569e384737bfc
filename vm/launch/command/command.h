/* The vitro command. It finds a JDK and has that JDK's launcher load Vitro. It is short-lived, so
 * it frees nothing, and any failure ends it. Every array of arguments ends with NULL. */
#ifndef VITRO_LAUNCH_COMMAND_H
#define VITRO_LAUNCH_COMMAND_H

#include "vitro/recording/summary.h"

#include <stdio.h>

enum {
    USAGE_STATUS = 2,
    SIGNALLED_STATUS = 128, /* a shell adds the signal's number to this */
};

/* run_java.c */
_Noreturn void run_java(char **arguments);
/* Whether the launcher's option has its value in the next argument. */
bool takes_value(const char *option);
/* Whether it is an option such as -server. */
bool chooses_vm(const char *option);
/* The argument after the options: a main class, a jar or a source file, or the final NULL. */
char **find_program(char **arguments);

/* run_replay.c */
bool asks_for_replay(char **arguments);
_Noreturn void run_replay(char **arguments);

/* record.c: the arguments start with --record=DIR. */
_Noreturn void record_command(char **arguments);

/* hunt.c: the arguments start with --hunt or --shard. */
_Noreturn void hunt_command(char **arguments);

/* ask.c: the arguments are those after --ask. */
void ask(char **arguments);
/* Becomes the VM that answers. `words` are the question and its options. */
_Noreturn void ask_replay(const char *file, char **words);

/* debug.c: the arguments are those after --debug. */
_Noreturn void debug_command(char **arguments);

/* summary.c */
void print_summary(const Summary *summary);
void print_summary_as_json(const Summary *summary);
/* As "1 test failed, exit status 0". */
char *describe_outcome(const Summary *summary);

/* quoting.c takes text in either kind of UTF-8, and gives the standard kind. */
char *standard_utf8(const char *text);
/* Also escapes control characters, line ends among them. */
char *printable(const char *text);
/* Also makes it one word of a shell's command. */
char *quote_for_shell(const char *word);

/* argument_files.c: the arguments, with the words of each @file in its place. */
char **expand_argument_files(const char *java_home, char **arguments);

/* help.c */
void print_help(FILE *stream);

/* make_jdk.c: lays out `target` as a JDK that runs on the libjvm.so in `library_directory`. */
void make_jdk(const char *target, const char *java_home, const char *library_directory);

/* paths.c */
char *join_path(const char *folder, const char *name);
char *find_jdk(void);
/* Whether find_jdk would succeed. */
bool has_jdk(void);
char *find_library_directory(void);

/* text.c */
typedef struct Words {
    char **items;
    size_t count;
} Words;

void words_add(Words *words, char *word);
bool starts_with(const char *text, const char *prefix);
char *format_text(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
