/* The rows of a recording that another release made. They say how methods tick. They have no
 * functions unless every one of them is still a row today: otherwise a function of today's might
 * skip helpers that ticked then. */
#include "tables.h"

#include "vitro/base/world.h"
#include "vitro/class/class.h"
#include "vitro/outside/tuning.h"

#include <string.h>

static Table rows = {.outside = true}; /* by the symbol of "java/lang/String.charAt(I)C" */

static bool are_all_current = true;

static void add_row(const char *line, const char *end) {
    Intrinsic *row = store_allocate(sizeof *row);
    for (int index = 0; line < end; index++) {
        size_t length = strcspn(line, " \n");
        const Symbol *word = symbol_intern(line, length);
        if (index > MOST_HELPERS) journal_diverged("a replaced method has too many helpers");
        if (index == 0) {
            table_put(&rows, (uintptr_t)word, row);
        } else {
            row->helpers[index - 1] = word->text;
        }
        line += length + 1;
    }
}

static bool has_line(const Buffer *text, const char *line, size_t length) {
    for (const char *at = text->data; *at; at = strchr(at, '\n') + 1) {
        if (strncmp(at, line, length) == 0 && at[length] == '\n') return true;
    }
    return false;
}

static bool load_rows_if_different(const char *recorded) {
    Buffer own = {.outside = true};
    intrinsics_describe(&own);
    bool differ = !options.replace_methods || strcmp(own.data, recorded) != 0;
    for (const char *line = recorded; differ && *line;) {
        const char *end = strchrnul(line, '\n');
        add_row(line, end);
        are_all_current &= has_line(&own, line, (size_t)(end - line));
        line = *end ? end + 1 : end;
    }
    buffer_clear(&own);
    return differ;
}

bool intrinsics_are_set_aside(void) {
    static bool is_known;
    static bool are_set_aside;
    if (!is_known) {
        const char *recorded = tuning_recorded_intrinsics();
        are_set_aside = recorded ? load_rows_if_different(recorded) : !options.replace_methods;
        is_known = true;
    }
    return are_set_aside;
}

static const Intrinsic *find_row(const Method *method, const char *mark) {
    if (method->owner->loader != loader_boot() || !method->info->file->is_from_image) return NULL;
    Buffer name = {.outside = true};
    buffer_format(&name, "%s.%s%s%s", method->owner->name->text, method->name->text,
                  method->descriptor->text, mark);
    const Intrinsic *row = table_get(&rows, (uintptr_t)symbol_of(name.data));
    buffer_clear(&name);
    return row;
}

const Intrinsic *recorded_intrinsic_find(const Method *method) {
    return find_row(method, "");
}

bool recorded_rows_are_current(void) {
    return are_all_current && options.replace_methods;
}

bool recorded_has_substitute(const Method *method) {
    return find_row(method, SUBSTITUTE_MARK) != NULL;
}
