/* Reads option strings into Settings. The spellings, the messages and the stream that each message
 * goes to are HotSpot's, since builds and IDEs read them. */
#ifndef VITRO_LAUNCH_PARSER_H
#define VITRO_LAUNCH_PARSER_H

#include "vitro/options/flags.h"

#include <stdio.h>

typedef enum Acceptance {
    OPTION_ACCEPTED,
    OPTION_REFUSED, /* JNI_CreateJavaVM fails, and the launcher adds two lines of its own */
    OPTION_FATAL,   /* the process ends with status 1 */
} Acceptance;

/* The module options that may be repeated. Each use becomes a property with the next number. */
typedef enum ModuleSeries {
    SERIES_ADD_MODULES,
    SERIES_ADD_READS,
    SERIES_ADD_EXPORTS,
    SERIES_ADD_OPENS,
    SERIES_PATCH_MODULE,
    SERIES_NATIVE_ACCESS,
    SERIES_COUNT,
} ModuleSeries;

typedef struct Parser {
    Settings settings;
    Acceptance verdict; /* the first refusal sticks */
    FILE *output;
    FILE *errors;
    List strings; /* of char *: every option, in order */
    List owned;   /* all the memory that `settings` points to */
    unsigned series_lengths[SERIES_COUNT];
    Table given_fields;        /* by their offsets in Settings */
    const char *java_home;     /* whose HotSpot is asked about uncommon flags; may be NULL */
    const char *hotspot_flags; /* its answer */
} Parser;

/* The one that `options` came from. */
extern Parser *parser_in_use;

/* parser.c */

void parser_start(Parser *parser, FILE *output, FILE *errors);
void parser_add(Parser *parser, const char *option);
/* Adds the options in the text of an environment variable or a file, which may use quotes. */
void parser_add_words(Parser *parser, const char *origin, const char *text);
/* Applies the options that were added, fills in defaults, and checks that the whole makes sense. */
Acceptance parser_finish(Parser *parser);
void parser_free(Parser *parser);

/* These two give memory that lasts until parser_free, with a NUL after its last byte. */
void *parser_copy(Parser *parser, const void *data, size_t size);
char *parser_format(Parser *parser, const char *format, ...) PRINTF_LIKE(2);

void parser_add_property(Parser *parser, const char *name, const char *value);
void parser_refuse(Parser *parser, FILE *stream, const char *format, ...) PRINTF_LIKE(3);
void parser_fail(Parser *parser, const char *format, ...) PRINTF_LIKE(2);
void parser_warn(Parser *parser, const char *format, ...) PRINTF_LIKE(2);

void parser_warn_of_no_effect(Parser *parser, const char *option);
void parser_note_given(Parser *parser, size_t offset);

/* Decimal, or hexadecimal after 0x, with an optional k, m, g or t in either case. */
bool parse_size(const char *text, size_t *size);
/* What follows `prefix`, or NULL if the text does not begin with it. */
const char *after_prefix(const char *text, const char *prefix);

/* flag_parser.c: `text` is what follows -XX: */
void parse_flag(Parser *parser, const char *text);

/* hotspot_flags.c */
bool hotspot_has_flag(Parser *parser, const char *name, FlagType *type);

/* log_options.c: `text` is what follows -Xlog: */
void parse_log_option(Parser *parser, const char *whole, const char *text);

/* standard_options.c: any other option. */
void parse_standard_option(Parser *parser, const char *option);

#endif
