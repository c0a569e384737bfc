/* The table of -XX: options. It is only data, so the vitro command can print its help from it
 * without linking the VM. */
#ifndef VITRO_OPTIONS_FLAGS_H
#define VITRO_OPTIONS_FLAGS_H

#include "vitro/base/area.h"
#include "vitro/base/release.h"
#include "vitro/options/options.h"

#define MAXIMUM_STACK_SIZE GIGABYTE

/* The options, and beside them what matters only until they are settled. */
typedef struct Settings {
    Options options;
    bool ignore_unrecognized;
    bool print_options;
    bool print_given_flags;
    bool print_all_flags;
    bool print_flags_and_exit;
    size_t direct_memory_size;     /* SIZE_MAX if not given */
    size_t machine_memory;         /* 0 if not given */
    size_t largest_cached_integer; /* 0 if not given */
    double heap_percentage;        /* of the machine's memory, when there is no -Xmx */
    double small_heap_percentage;
    size_t heap_divisor;
} Settings;

typedef enum FlagType {
    FLAG_BOOLEAN,    /* bool, as -XX:+Name or -XX:-Name */
    FLAG_NUMBER,     /* size_t, with an optional k, m, g or t */
    FLAG_COUNT,      /* the same, if it fits a Java int; -1 stands for 0 */
    FLAG_STACK_SIZE, /* size_t, written in kilobytes and kept in bytes */
    FLAG_PERCENTAGE, /* double */
    FLAG_TEXT,       /* const char * */
    FLAG_LINES,      /* the same, but each use adds a line */
} FlagType;

typedef struct Flag {
    const char *name;
    FlagType type;
    size_t offset;          /* in Settings */
    const char *value_name; /* what the help shows after the '=' */
    const char *help;       /* NULL for one that HotSpot has too */
} Flag;

extern const Flag flags[];
extern const size_t flag_count;

/* HotSpot's common options of one type that are accepted and have no effect. */
typedef struct InertFlags {
    FlagType type;
    Releases releases;
    const char *names; /* a space follows each */
} InertFlags;

enum { INERT_GROUPS = 8 };
extern const InertFlags inert_flags[INERT_GROUPS];

/* Options of the two tables above that some releases no longer have. */
typedef struct RetiredFlags {
    Releases releases;
    const char *removed_in; /* as the warning has it; NULL if they are not recognised at all */
    const char *names;
} RetiredFlags;

enum { RETIRED_GROUPS = 8 };
extern const RetiredFlags retired_flags[RETIRED_GROUPS];

#endif
