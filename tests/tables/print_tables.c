/* Prints the members of the class library that Vitro's tables name for a release, for
 * CheckTables.java. Usage: print_tables RELEASE */
#include "vitro/jdk/builtins.h"
#include "vitro/jdk/foreign_rule.h"
#include "vitro/outside/upcalls.h"

#include <stdio.h>
#include <stdlib.h>

static void print_row(const char *kind, const char *class_name, const char *name,
                      const char *descriptor, Releases releases) {
    if (!jdk_is(releases)) return;
    printf("%s%s %s.%s%s\n", releases & IN_SOME_UPDATES ? "optional-" : "", kind, class_name,
           name ?: "*", name ? descriptor : "");
}

int main(int argc, char **argv) {
    if (argc != 2) return EXIT_FAILURE;
    jdk_set_release((int)strtol(argv[1], NULL, 10));
    for (const BuiltinTable *table = builtin_tables(); table; table = table->next) {
        for (const BuiltinRow *row = table->rows; row < table->rows + table->count; row++)
            print_row("builtin", table->class_name, row->name, row->descriptor, row->releases);
    }
    for (const ForeignRule *rule = foreign_rules; rule->class_name; rule++)
        print_row("rule", rule->class_name, rule->name, rule->descriptor, rule->releases);
    Buffer intrinsics = {.outside = true};
    intrinsics_describe(&intrinsics);
    fputs(intrinsics.data, stdout);
    return EXIT_SUCCESS;
}
