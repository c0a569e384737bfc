#include "local_classes.h"

#include <ctype.h>

#include "../loading.h"
#include "bodies.h"
#include "profile.h"
#include "retirement.h"
#include "shapes.h"
#include "versions.h"
#include "vitro/base/world.h"
#include "vitro/classfile/opcodes.h"

/* ---- What a file says ---- */

/* The method that a class stands in. Its name is NULL for an initialiser, and for a lambda, whose
 * own name may have changed. */
typedef struct Enclosure {
    const Symbol *outer; /* NULL if the class is not local or anonymous */
    const Symbol *name;
    const Symbol *descriptor;
} Enclosure;

static bool is_lambda_name(const Symbol *name) {
    return strstr(name->text, "lambda$");
}

static Enclosure enclosure_of(const ClassFile *file) {
    Bytes attribute = attribute_find(file, file->attributes, "EnclosingMethod");
    if (!attribute.data) return (Enclosure){0};
    Enclosure enclosure = {.outer = constant_symbol(file, read_u16_at(attribute.data))};
    int index = read_u16_at(attribute.data + sizeof(uint16_t));
    if (!index) return enclosure;
    MemberReference method = constant_member(file, index);
    if (is_lambda_name(method.name)) return enclosure;
    return (Enclosure){enclosure.outer, method.name, method.descriptor};
}

/* Whether the name is the outer class's, a dollar sign and a number. */
static bool is_anonymous_in(const Symbol *name, const Symbol *outer) {
    if (name->length <= outer->length + 1U) return false;
    const char *rest = name->text + outer->length;
    return strncmp(name->text, outer->text, outer->length) == 0 && rest[0] == '$' &&
           rest[1 + strspn(rest + 1, "0123456789")] == '\0';
}

static bool may_enclose(const MethodInfo *method, Enclosure enclosure) {
    if (!enclosure.name || is_lambda_name(method->name)) return true;
    return method->name == enclosure.name && method->descriptor == enclosure.descriptor;
}

/* Lists the names of the anonymous classes that the outer class makes in that enclosure. */
static void list_siblings(const ClassFile *outer, Enclosure enclosure, List *names) {
    for (const MethodInfo *method = outer->methods; method < outer->methods + outer->method_count;
         method++) {
        Bytecode bytecode;
        for (int at = 0; may_enclose(method, enclosure) && at < (int)method->code_length;
             at += bytecode.length) {
            bytecode = bytecode_decode(method, at);
            if (bytecode.opcode != OPCODE_NEW) continue;
            const Symbol *name = constant_symbol(outer, bytecode.operand);
            if (!is_anonymous_in(name, outer->name)) continue;
            list_remove(names, name);
            list_add(names, (void *)name);
        }
    }
}

static bool have_same_siblings(const ClassFile *old, const ClassFile *new, Enclosure enclosure) {
    List old_names = {0};
    List new_names = {0};
    list_siblings(old, enclosure, &old_names);
    list_siblings(new, enclosure, &new_names);
    bool are_same = old_names.count == new_names.count;
    for (uint32_t i = 0; are_same && i < new_names.count; i++)
        are_same = list_remove(&old_names, new_names.items[i]);
    list_clear(&old_names);
    list_clear(&new_names);
    return are_same;
}

static bool have_same_code(const ClassFile *old, const ClassFile *new) {
    if (old->method_count != new->method_count) return false;
    for (int i = 0; i < old->method_count; i++) {
        const MethodInfo *first = &old->methods[i];
        const MethodInfo *second = &new->methods[i];
        bool is_same_name = first->name == second->name || is_lambda_name(first->name);
        if (!is_same_name || first->descriptor != second->descriptor) return false;
        if (!lambdas_are_equivalent(first, second)) return false;
    }
    return true;
}

/* New code must not find null in place of a variable that old objects never captured. */
static bool captures_more(const Class *class, const ClassFile *file) {
    for (const FieldInfo *info = file->fields; info < file->fields + file->field_count; info++) {
        bool is_capture = (info->access & (ACCESS_SYNTHETIC | ACCESS_STATIC)) == ACCESS_SYNTHETIC;
        if (is_capture && !class_declared_field(class, info->name, info->descriptor)) return true;
    }
    return false;
}

static int distance_between(const ClassFile *first, const ClassFile *second) {
    WORLD_SCOPED Profile *profiles = world_allocate(2 * sizeof(Profile));
    for (int i = 0; i < first->method_count; i++)
        profile_add_code(&profiles[0], &first->methods[i]);
    for (int i = 0; i < second->method_count; i++)
        profile_add_code(&profiles[1], &second->methods[i]);
    return profile_distance(&profiles[0], &profiles[1]);
}

/* ---- The compiler's other files ---- */

typedef struct Inquiry {
    Batch *batch;
    Candidate *candidate;
    enum { LOADER_UNASKED, LOADER_HAS_NEW_FILES, LOADER_HAS_OLD_FILES } loader_state;
} Inquiry;

static const ClassFile *read_from_loader(const Inquiry *inquiry, const Symbol *name) {
    const Class *class = inquiry->candidate->class;
    Buffer bytes = {0};
    const ClassFile *file = NULL;
    if (jdk_read_class_file(inquiry->batch->thread, class->loader, name, &bytes)) {
        file = parse_version(class, buffer_bytes(&bytes), &(ClassProblem){0});
    }
    buffer_clear(&bytes);
    return file && file->name == name && file_has_sound_code(file) ? file : NULL;
}

/* Equal bytes are parsed into the same ClassFile. */
static bool loader_has_new_files(Inquiry *inquiry) {
    if (inquiry->loader_state == LOADER_UNASKED) {
        const ClassFile *file = inquiry->candidate->file;
        inquiry->loader_state = read_from_loader(inquiry, file->name) == file
                                    ? LOADER_HAS_NEW_FILES
                                    : LOADER_HAS_OLD_FILES;
    }
    return inquiry->loader_state == LOADER_HAS_NEW_FILES;
}

static Class *loaded_class(const Inquiry *inquiry, const Symbol *name) {
    Loader *loader = inquiry->candidate->class->loader;
    Class *class = class_find_loaded(loader, name);
    return class && class->loader == loader ? class : NULL;
}

/* The file that was compiled together with the candidate's; NULL if it cannot be had. */
static const ClassFile *new_file_of(Inquiry *inquiry, const Symbol *name) {
    const Candidate *other = batch_find(inquiry->batch, loaded_class(inquiry, name));
    if (other) return other->file;
    return loader_has_new_files(inquiry) ? read_from_loader(inquiry, name) : NULL;
}

/* ---- Telling edits from strangers ---- */

/* Whether a sibling's old code may have moved to the candidate, or the candidate's to the sibling.
 * If the sibling is not known to have changed, it must be a better match, and not just as good. */
static bool may_have_traded(Inquiry *inquiry, const Symbol *sibling_name, int own_distance) {
    const Candidate *candidate = inquiry->candidate;
    const Class *sibling = loaded_class(inquiry, sibling_name);
    const ClassFile *old = sibling && sibling->state != CLASS_LOADED ? sibling->file : NULL;
    const ClassFile *new = new_file_of(inquiry, sibling_name);
    if (old && new &&have_same_code(old, new)) return false;
    if (!new) return old && distance_between(old, candidate->file) == 0;
    int distance = distance_between(candidate->class->file, new);
    if (!old) return distance < own_distance;
    return distance <= own_distance || distance_between(old, candidate->file) <= own_distance;
}

static bool may_be_renumbered(Inquiry *inquiry, Enclosure enclosure) {
    const Class *class = inquiry->candidate->class;
    const Class *outer = loaded_class(inquiry, enclosure.outer);
    if (!outer || !outer->file || outer->state == CLASS_LOADED) return false;
    const ClassFile *old_outer = class->versions ? class->versions->outer_file : NULL;
    const ClassFile *new_outer = new_file_of(inquiry, outer->name);
    if (!new_outer) new_outer = outer->file;
    if (!have_same_siblings(old_outer ? old_outer : outer->file, new_outer, enclosure)) return true;
    List siblings = {0};
    list_siblings(new_outer, enclosure, &siblings);
    list_remove(&siblings, class->name);
    int distance = distance_between(class->file, inquiry->candidate->file);
    bool has_traded = false;
    for (uint32_t i = 0; i < siblings.count && !has_traded; i++)
        has_traded = may_have_traded(inquiry, siblings.items[i], distance);
    list_clear(&siblings);
    return has_traded;
}

static bool is_stranger(Inquiry *inquiry) {
    const Class *class = inquiry->candidate->class;
    const ClassFile *file = inquiry->candidate->file;
    Enclosure old = enclosure_of(class->file);
    Enclosure new = enclosure_of(file);
    if (!has_numbered_name(class) || !old.outer || file == class->file) return false;
    /* Code that has not been verified cannot be compared, and has made no objects. */
    if (class->state == CLASS_LOADED) return true;
    if (old.name != new.name || old.descriptor != new.descriptor) return true;
    if (file->super_name != class->file->super_name || captures_more(class, file)) return true;
    if (!is_anonymous_in(class->name, old.outer)) return false;
    if (!files_have_same_supertypes(class->file, file)) return true;
    if (have_same_code(class->file, file)) return false;
    /* A synthetic class numbers the cases of switches, and old frames go by the old numbers. */
    if ((class->access | file->access) & ACCESS_SYNTHETIC) return true;
    return may_be_renumbered(inquiry, old);
}

/* ---- Members that the debugger has left out ---- */

static bool is_numbered_in(const Class *class, const Class *outer) {
    const char *name = class->name->text;
    size_t length = outer->name->length;
    return class->loader == outer->loader && has_numbered_name(class) && !class_is_retired(class) &&
           strncmp(name, outer->name->text, length) == 0 && name[length] == '$' &&
           isdigit((unsigned char)name[length + 1]);
}

static void add_left_out(Inquiry *inquiry, Class *member) {
    if (!loader_has_new_files(inquiry)) {
        ClassVersions *versions = class_versions(member);
        if (!versions->outer_file) versions->outer_file = inquiry->candidate->class->file;
        return;
    }
    const ClassFile *file = read_from_loader(inquiry, member->name);
    if (file && file != member->file) batch_add(inquiry->batch, member, file->bytes)->file = file;
}

/* Those that are not linked yet are unknown to the debugger, so it would never send them. */
static void add_all_left_out(Inquiry *inquiry) {
    const Class *outer = inquiry->candidate->class;
    if (outer->state == CLASS_LOADED || !outer->file) return;
    bool is_renumbered = !have_same_siblings(outer->file, inquiry->candidate->file, (Enclosure){0});
    for (Class *class = NULL; (class = class_next(class));) {
        if (!is_numbered_in(class, outer) || batch_find(inquiry->batch, class)) continue;
        bool holds_switch_tables = class->access & ACCESS_SYNTHETIC;
        if (is_renumbered || holds_switch_tables || class->state == CLASS_LOADED) {
            add_left_out(inquiry, class);
        }
    }
}

void local_classes_find_strangers(Batch *batch) {
    Candidate *candidate;
    for (uint32_t i = 0; (candidate = batch_at(batch, i)); i++) {
        Inquiry inquiry = {batch, candidate, LOADER_UNASKED};
        add_all_left_out(&inquiry);
        if (is_stranger(&inquiry)) batch_retire(batch, candidate);
    }
}
