/* Records why a file is refused. */
#include "format.h"

#include <stdarg.h>
#include <stdio.h>

/* Whatever is found after the end of the file only follows from the truncation. */
static bool record(FormatCheck *check, const char *error_class, const char *format,
                   va_list values) {
    if (format_failed(check)) return false;
    check->problem->error_class = error_class;
    vsnprintf(check->problem->message, sizeof check->problem->message, format, values);
    return true;
}

void format_refuse_as(FormatCheck *check, const char *error_class, const char *format, ...) {
    va_list values;
    va_start(values, format);
    record(check, error_class, format, values);
    va_end(values);
}

void format_refuse(FormatCheck *check, const char *format, ...) {
    va_list values;
    va_start(values, format);
    if (record(check, FORMAT_ERROR, format, values)) {
        char *message = check->problem->message;
        size_t length = strlen(message);
        snprintf(message + length, sizeof check->problem->message - length, " in class file %.*s",
                 TEXT_OF(check->class_name));
    }
    va_end(values);
}
