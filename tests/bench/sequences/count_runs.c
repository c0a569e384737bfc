/* Stands in for the interpreter's handlers in `make sequences`. It fuses nothing, and counts each
 * run of operations that could be one handler. At exit it appends them to the file $VITRO_RUNS. */
#include <stdio.h>
#include <stdlib.h>

#include "../../../vm/exec/translation.h"

static void count_operation(const Instruction *instruction);

#define SEQUENCES "/dev/null"
#define BEFORE_OPERATION(instruction) count_operation(instruction)
#include "../../../vm/exec/handlers/handlers.c" // NOLINT(bugprone-suspicious-include)

enum { LONGEST_RUN = 24 };

typedef struct Run {
    uint64_t count;
    uint64_t hash;
    int length;
    uint16_t operations[LONGEST_RUN];
} Run;

static Table runs = {.outside = true};
static Run current;
static const Instruction *expected;
static bool has_jumped;

static void end_run(void) {
    Run *known = table_get(&runs, current.hash);
    if (!known) {
        known = malloc(sizeof *known);
        if (!known) abort();
        *known = current;
        table_put(&runs, current.hash, known);
    }
    known->count++;
    current = (Run){0};
    has_jumped = false;
}

static void count_operation(const Instruction *instruction) {
    Operation operation = instruction->operation;
    bool goes_on =
        instruction == expected && !(has_jumped && is_linked_call(instruction->operation));
    if (!goes_on || current.length == LONGEST_RUN) end_run();
    current.operations[current.length++] = operation;
    current.hash = (current.hash + operation + 1) * HASH_MULTIPLIER;

    bool is_jump = operation == OP_JUMP || operation == OP_JUMP_BACK;
    has_jumped |= is_jump;
    expected = is_jump ? instruction->target : instruction + 1;
    if (operation >= OP_CALL_STATIC && operation <= OP_RETURN_TO_C) expected = NULL;
}

#define NAME_ROW(name) #name,

__attribute__((destructor)) static void write_runs(void) {
    static const char *const names[] = {OPERATIONS(NAME_ROW)};
    const char *path = getenv("VITRO_RUNS");
    FILE *file = path ? fopen(path, "a") : NULL;
    if (!file) return;
    for (TableEntry *entry = table_next(&runs, NULL); entry; entry = table_next(&runs, entry)) {
        const Run *run = entry->value;
        fprintf(file, "%llu", (unsigned long long)run->count);
        for (int i = 0; i < run->length; i++)
            fprintf(file, " %s", names[run->operations[i]]);
        fputc('\n', file);
    }
    fclose(file);
}
