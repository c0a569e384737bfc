#include "lambdas.h"

#include "../loading.h"
#include "lambda_pairs.h"
#include "retirement.h"
#include "vitro/base/world.h"

typedef struct Renaming {
    const Batch *batch;
    const ClassFile *file;
    Table names;     /* what each changing name of the file's becomes */
    Table taken;     /* the names that the class's methods have or had */
    int next_number; /* above all that the compiler can have given in this file */
} Renaming;

/* "lambda$main$" of javac's "lambda$main$0", or "lambda$" of ecj's "lambda$0". */
static int stem_length(const Symbol *name) {
    return (int)(strrchr(name->text, '$') + 1 - name->text);
}

static void note_taken(Renaming *renaming, const Method *method) {
    table_put(&renaming->taken, key_of(method->name), (void *)method);
}

static const Symbol *unused_name(Renaming *renaming, const Symbol *given) {
    const Symbol *name = given;
    while (table_get(&renaming->taken, key_of(name))) {
        WORLD_SCOPED char *text =
            world_format("%.*s%d", stem_length(given), given->text, renaming->next_number++);
        name = symbol_of(text);
    }
    return name;
}

/* An old lambda that has captured an object of a retiring class must not hand it to new code, to
 * which the class's name means another class. */
static void name_lambda(const MethodInfo *old, const MethodInfo *new, void *context) {
    Renaming *renaming = context;
    bool is_same = old && !text_names_retiring_class(renaming->batch, new->descriptor);
    const Symbol *name = is_same ? old->name : unused_name(renaming, new->name);
    if (name != new->name) table_put(&renaming->names, key_of(new->name), (void *)name);
}

static void write_renamed(const Renaming *renaming, Buffer *renamed) {
    const ClassFile *file = renaming->file;
    const uint8_t *copied = file->bytes.data;
    for (int index = 1; index < file->constant_count; index++) {
        if (constant_tag(file, index) != CONSTANT_UTF8) continue;
        const Symbol *name = table_get(&renaming->names, key_of(constant_symbol(file, index)));
        if (!name) continue;
        Bytes text = constant_bytes(file, index);
        const uint8_t length[] = {(uint8_t)(name->length >> 8), (uint8_t)name->length};
        buffer_append(renamed, copied, (size_t)(text.data - copied) - sizeof length);
        buffer_append(renamed, length, sizeof length);
        buffer_append(renamed, name->text, name->length);
        copied = text.data + text.length;
    }
    buffer_append(renamed, copied, (size_t)(file->bytes.data + file->bytes.length - copied));
}

void lambdas_keep_names(const Batch *batch, const Candidate *candidate, Buffer *renamed) {
    const Class *class = candidate->class;
    const ClassFile *file = candidate->file;
    Renaming renaming = {.batch = batch, .file = file, .next_number = file->method_count};
    for (int i = 0; i < class->method_count; i++)
        note_taken(&renaming, class->methods[i]);
    for (uint32_t i = 0; i < class->removed_methods.count; i++)
        note_taken(&renaming, class->removed_methods.items[i]);
    lambdas_pair(class->file, file, name_lambda, &renaming);
    if (renaming.names.count > 0) write_renamed(&renaming, renamed);
    table_clear(&renaming.names);
    table_clear(&renaming.taken);
}
