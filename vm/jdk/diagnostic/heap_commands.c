/* The diagnostic commands about the heap. */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

#include "../support.h"
#include "commands.h"
#include "vitro/options/options.h"
#include "vitro/outside/journal.h"
#include "vitro/outside/log.h"
#include "vitro/outside/outside.h"
#include "vitro/runtime/module.h"

/* The program can notice a collection, by the references that it clears. So while a journal is
 * kept, a command that only looks makes do without: it leaves out what cannot be reached. */
static void collect_unless_journaled(const char *cause) {
    if (!journal_is_kept()) heap_collect_fully(cause);
}

static bool collect(const CommandCall *call) {
    (void)call;
    heap_collect_fully("Diagnostic Command");
    return true;
}

/* ---- GC.heap_info ---- */

static void append_space(Buffer *text, const char *name, SpaceUsage usage) {
    const size_t hundred = 100;
    buffer_format(text, "  %s space %zuK, %3zu%% used\n", name, usage.capacity / KILOBYTE,
                  usage.capacity ? usage.used * hundred / usage.capacity : 0);
}

static void append_generation(Buffer *text, const char *name, size_t capacity, size_t used) {
    buffer_format(text, " %-20s total %zuK, used %zuK\n", name, capacity / KILOBYTE,
                  used / KILOBYTE);
}

/* In the words of HotSpot's serial collector, which has the same spaces. */
static bool print_heap_info(const CommandCall *call) {
    SpaceUsage eden = heap_usage(SPACE_EDEN);
    SpaceUsage survivors = heap_usage(SPACE_SURVIVOR);
    SpaceUsage old = heap_usage(SPACE_OLD);
    append_generation(call->output, "def new generation", eden.capacity + survivors.capacity,
                      eden.used + survivors.used);
    append_space(call->output, "eden", eden);
    append_space(call->output, "from", survivors);
    append_generation(call->output, "tenured generation", old.capacity, old.used);
    append_space(call->output, " the", old);
    return true;
}

/* ---- GC.class_histogram ---- */

typedef struct Tally {
    const Class *class;
    uint64_t count;
    uint64_t bytes;
} Tally;

static void count_object(Object *object, void *tallies) {
    Tally *tally = table_get(tallies, object->class->number);
    if (!tally) {
        tally = calloc(1, sizeof *tally);
        tally->class = object->class;
        table_put(tallies, object->class->number, tally);
    }
    tally->count++;
    tally->bytes += heap_object_size(object);
}

static int compare_tallies(const void *left, const void *right) {
    const Tally *first = *(const Tally *const *)left;
    const Tally *second = *(const Tally *const *)right;
    if (first->bytes != second->bytes) return first->bytes > second->bytes ? -1 : 1;
    return strcmp(first->class->name->text, second->class->name->text);
}

static void append_tally(Buffer *text, uint32_t rank, const Tally *tally) {
    const Class *class = tally->class;
    buffer_format(text, "%4u: %13" PRIu64 "  %13" PRIu64 "  %s", rank, tally->count, tally->bytes,
                  class_external_name(class));
    const Module *module = class->package ? class_module(class) : module_java_base();
    if (module->name) {
        buffer_format(text, " (%s%s%s)", module->name->text, module->version ? "@" : "",
                      module->version ? module->version->text : "");
    }
    buffer_format(text, "\n");
}

static bool print_histogram(const CommandCall *call) {
    bool keeps_garbage = call->values[0];
    if (!keeps_garbage) collect_unless_journaled("Heap Inspection Initiated GC");
    Table by_class = {.outside = true};
    (keeps_garbage ? heap_walk : heap_walk_reachable)(count_object, &by_class);
    List tallies = {.outside = true};
    for (TableEntry *entry = NULL; (entry = table_next(&by_class, entry));)
        list_add(&tallies, entry->value);
    if (tallies.count > 0)
        qsort((void *)tallies.items, tallies.count, sizeof(void *), compare_tallies);
    buffer_format(call->output, " num     #instances         #bytes  class name (module)\n"
                                "-------------------------------------------------------\n");
    Tally total = {0};
    for (uint32_t i = 0; i < tallies.count; i++) {
        Tally *tally = tallies.items[i];
        append_tally(call->output, i + 1, tally);
        total.count += tally->count;
        total.bytes += tally->bytes;
        free(tally);
    }
    buffer_format(call->output, "Total %13" PRIu64 "  %13" PRIu64 "\n", total.count, total.bytes);
    list_clear(&tallies);
    table_clear(&by_class);
    return true;
}

/* ---- Heap dumps ---- */

int64_t collect_and_dump_heap(HeapDump dump) {
    if (!dump.keeps_garbage) collect_unless_journaled("Heap Dump Initiated GC");
    return heap_dump_write(dump);
}

/* As on HotSpot, a file that cannot be written is news, and not a failure of the command. */
static void dump_and_tell(HeapDump dump, int64_t (*write_dump)(HeapDump dump), Buffer *text) {
    buffer_format(text, "Dumping heap to %s ...\n", dump.path);
    uint64_t start = uv_hrtime();
    int64_t size = write_dump(dump);
    if (size < 0) {
        buffer_format(text, "Unable to create %s: %s\n", dump.path, strerror(errno));
        return;
    }
    buffer_format(text, "Heap dump file created [%" PRId64 " bytes in %.3f secs]\n", size,
                  (double)(uv_hrtime() - start) / NANOSECONDS_PER_SECOND);
}

/* "%p" stands for the process id. */
static bool dump_heap(const CommandCall *call) {
    enum { FILE_NAME, ALL, GZIP_LEVEL, OVERWRITE };
    const char *level = call->values[GZIP_LEVEL];
    if (level && (level[0] < '1' || level[0] > '9' || level[1])) {
        return command_fail(call->output, "Compression level out of range (1-9): %s", level);
    }
    Buffer path = {.outside = true};
    append_expanded_name(&path, call->values[FILE_NAME]);
    HeapDump dump = {path.data, call->values[ALL], call->values[OVERWRITE],
                     level ? *level - '0' : 0};
    dump_and_tell(dump, collect_and_dump_heap, call->output);
    buffer_clear(&path);
    return true;
}

static void append_default_path(Buffer *path, int gzip_level) {
    struct stat status;
    append_expanded_name(path, options.heap_dump_path ? options.heap_dump_path : "");
    bool is_folder = stat(path->data, &status) == 0 && S_ISDIR(status.st_mode);
    if (path->length > 0 && !is_folder) return;
    if (is_folder && path->data[path->length - 1] != '/') buffer_format(path, "/");
    append_expanded_name(path, gzip_level ? "java_pid%p.hprof.gz" : "java_pid%p.hprof");
}

/* Nothing is journaled, and a replay writes no file. The heap has just been collected. */
void diagnostic_dump_for_out_of_memory(const char *message) {
    enum { BEST_GZIP_LEVEL = 9 };
    static bool has_dumped;
    if (!options.heap_dump_on_out_of_memory || !journal_is_live() || has_dumped) return;
    has_dumped = true;
    int gzip_level = (int)smaller_size(options.heap_dump_gzip_level, BEST_GZIP_LEVEL);
    Buffer path = {.outside = true};
    Buffer text = {.outside = true};
    append_default_path(&path, gzip_level);
    outside_print(STDOUT_FILENO, "java.lang.OutOfMemoryError: %s\n", message);
    dump_and_tell((HeapDump){path.data, .gzip_level = gzip_level}, heap_dump_write, &text);
    outside_print(STDOUT_FILENO, "%s", text.data);
    buffer_clear(&path);
    buffer_clear(&text);
}

static bool is_journaled(void) {
    return journal_is_kept();
}

#define UNREACHABLE_TOO                                                                            \
    { "-all", "BOOLEAN", "Include the objects that cannot be reached", false }

const DiagnosticCommand heap_commands[] = {
    {"GC.class_histogram", "Prints how many objects each class has, and their size.",
     "High: Depends on the size of the heap.", print_histogram,
     .parameters = {UNREACHABLE_TOO, {"-parallel", "INT", "Has no effect", false}}},
    {"GC.heap_dump", "Writes the heap to a file in HPROF format.",
     "High: Depends on the size of the heap.", dump_heap,
     .parameters = {{"filename", "STRING", "The file to write", true},
                    UNREACHABLE_TOO,
                    {"-gz", "INT", "Compress the file with gzip, at a level from 1 to 9", false},
                    {"-overwrite", "BOOLEAN", "Replace the file if it exists", false}}},
    {"GC.heap_info", "Prints the size and the use of the heap's spaces.", "Low",
     .run = print_heap_info},
    {"GC.run", "Collects the garbage.", "Medium: Depends on the size of the heap.", collect,
     .needs_thread = is_journaled},
    {0},
};
