/* The values of the -XX: options, as -XX:+PrintFlagsFinal, the management beans and jcmd show them.
 * Only what is true of Vitro is shown: a flag that merely tunes HotSpot has no value here. */
#ifndef VITRO_OPTIONS_FLAG_VALUES_H
#define VITRO_OPTIONS_FLAG_VALUES_H

#include "vitro/options/flags.h"

/* In the order of the alphabet; NULL past the last. */
const char *flag_name_at(size_t index);

typedef struct FlagValue {
    FlagType type;
    bool is_given;      /* on the command line, or by flag_set */
    bool is_manageable; /* flag_set takes it */
} FlagValue;

/* Appends the value to `text`. False if Vitro has no such flag. */
bool flag_value(const char *name, FlagValue *value, Buffer *text);
/* Appends the flag as it would be written on a command line. */
bool flag_append_option(const char *name, Buffer *text);
/* Changes a flag that the program's behaviour does not depend on. False for any other, and for a
 * value of the wrong type. */
bool flag_set(const char *name, const char *text);

/* A row for each flag, in the columns that scripts expect of HotSpot. */
void flags_append_table(Buffer *text);
/* One line, with the heap's size and the flags that were given. */
void flags_append_line(Buffer *text);

#endif
