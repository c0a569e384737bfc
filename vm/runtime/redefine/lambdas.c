#include "lambdas.h"

#include "../loading.h"
#include "bodies.h"
#include "versions.h"
#include "vitro/base/world.h"

typedef struct Renaming {
    const Class *class;
    const ClassFile *file;
    List old;    /* of MethodInfo: the class's lambdas that have no counterpart so far */
    List new;    /* the same of the file's */
    Table names; /* what each changing name of the file's becomes */
    Table taken; /* the names that the class's methods have or had */
} Renaming;

/* "lambda$main$" of javac's "lambda$main$0", or "lambda$" of ecj's "lambda$0". */
static size_t stem_length(const Symbol *name) {
    return (size_t)(strrchr(name->text, '$') + 1 - name->text);
}

/* A serializable lambda's name has a hash besides, and must stay: its serial form has it. */
static bool is_numbered_lambda(const MethodInfo *method) {
    static const char start[] = "lambda$";
    const int access = ACCESS_PRIVATE | ACCESS_SYNTHETIC;
    const char *name = method->name->text;
    if ((method->access & access) != access || strncmp(name, start, strlen(start)) != 0)
        return false;
    const char *separator = strchr(name + strlen(start), '$');
    return !separator || separator == strrchr(name, '$');
}

static void list_lambdas(const ClassFile *file, List *lambdas) {
    for (int i = 0; i < file->method_count; i++) {
        if (is_numbered_lambda(&file->methods[i])) list_add(lambdas, &file->methods[i]);
    }
}

/* Whether they stand in methods of one name, and capture, take and give the same. */
static bool are_alike(const MethodInfo *first, const MethodInfo *second) {
    return first->descriptor == second->descriptor && first->access == second->access &&
           strncmp(first->name->text, second->name->text, stem_length(first->name)) == 0;
}

/* Then none came or went, and the names say which is which, as they do on HotSpot. */
static bool has_same_names(const Renaming *renaming) {
    const Class *class = renaming->class;
    if (class->versions && class->versions->has_renamed_lambdas) return false;
    for (uint32_t i = 0; i < renaming->new.count; i++) {
        const MethodInfo *new = renaming->new.items[i];
        const Method *old = class_declared_method(class, new->name, new->descriptor);
        if (!old || old->access != new->access) return false;
    }
    return renaming->old.count == renaming->new.count;
}

typedef const MethodInfo *(*Matcher)(const Renaming *renaming, const MethodInfo *new);

static const MethodInfo *find_unchanged(const Renaming *renaming, const MethodInfo *new) {
    for (uint32_t i = 0; i < renaming->old.count; i++) {
        const MethodInfo *old = renaming->old.items[i];
        if (are_alike(old, new) && lambdas_are_equivalent(old, new)) return old;
    }
    return NULL;
}

static int count_alike(const List *lambdas, const MethodInfo *sample, const MethodInfo **first) {
    int count = 0;
    for (uint32_t i = 0; i < lambdas->count; i++) {
        if (are_alike(lambdas->items[i], sample) && count++ == 0) *first = lambdas->items[i];
    }
    return count;
}

/* Alike lambdas are told by their order, but only if as many are left on each side. Otherwise an
 * old one had better keep its old code than get a stranger's. */
static const MethodInfo *find_by_order(const Renaming *renaming, const MethodInfo *new) {
    const MethodInfo *first = NULL;
    int new_count = count_alike(&renaming->new, new, &first);
    return count_alike(&renaming->old, new, &first) == new_count ? first : NULL;
}

static void pair_up(Renaming *renaming, Matcher find_counterpart) {
    for (uint32_t i = 0; i < renaming->new.count;) {
        const MethodInfo *new = renaming->new.items[i];
        const MethodInfo *old = find_counterpart(renaming, new);
        if (!old) {
            i++;
            continue;
        }
        if (old->name != new->name)
            table_put(&renaming->names, key_of(new->name), (void *)old->name);
        list_remove(&renaming->old, old);
        list_remove(&renaming->new, new);
    }
}

static void note_taken(Renaming *renaming, const Symbol *name) {
    table_put(&renaming->taken, key_of(name), (void *)name);
}

static bool is_taken(const Renaming *renaming, const Symbol *name) {
    return table_get(&renaming->taken, key_of(name));
}

/* New numbers start above all that the compiler can have given in this file. */
static void name_newcomers(Renaming *renaming) {
    const Class *class = renaming->class;
    for (int i = 0; i < class->method_count; i++)
        note_taken(renaming, class->methods[i]->name);
    for (uint32_t i = 0; i < class->removed_methods.count; i++) {
        note_taken(renaming, ((const Method *)class->removed_methods.items[i])->name);
    }
    int number = renaming->file->method_count;
    for (uint32_t i = 0; i < renaming->new.count; i++) {
        const Symbol *given = ((const MethodInfo *)renaming->new.items[i])->name;
        const Symbol *name = given;
        while (is_taken(renaming, name)) {
            WORLD_SCOPED char *text =
                world_format("%.*s%d", (int)stem_length(given), given->text, number++);
            name = symbol_of(text);
        }
        if (name != given) table_put(&renaming->names, key_of(given), (void *)name);
    }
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

bool lambdas_keep_names(const Class *class, const ClassFile *file, Buffer *renamed) {
    Renaming renaming = {.class = class, .file = file};
    list_lambdas(class->file, &renaming.old);
    list_lambdas(file, &renaming.new);
    if (!has_same_names(&renaming)) {
        pair_up(&renaming, find_by_order);
        pair_up(&renaming, find_unchanged);
        pair_up(&renaming, find_by_order);
        name_newcomers(&renaming);
    }
    bool is_changed = renaming.names.count > 0;
    if (is_changed) write_renamed(&renaming, renamed);
    list_clear(&renaming.old);
    list_clear(&renaming.new);
    table_clear(&renaming.names);
    table_clear(&renaming.taken);
    return is_changed;
}
