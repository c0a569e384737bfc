/* Collects the records of one event, so that they are written together. */
#include "page.h"

static Buffer pending = {.outside = true};

void record_add(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_append(&pending, "[", 1);
    buffer_format_list(&pending, format, arguments);
    buffer_append(&pending, "]\n", 2);
    va_end(arguments);
}

void records_flush(void) {
    output_write(pending.data, pending.length);
    pending.length = 0;
}

uint32_t record_value(const char *text) {
    static Table numbers = {.outside = true};
    uint64_t key = (uintptr_t)symbol_of(text);
    uint32_t number = (uint32_t)(uintptr_t)table_get(&numbers, key);
    if (number) return number;
    number = numbers.count + 1;
    table_put(&numbers, key, (void *)(uintptr_t)number);
    Buffer quoted = {.outside = true};
    append_json_string(&quoted, text);
    record_add("\"value\",%s", quoted.data);
    buffer_clear(&quoted);
    return number;
}
