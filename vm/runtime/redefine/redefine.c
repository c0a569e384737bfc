/* A redefinition transforms, parses, compares and verifies every class, then changes them all. */
#include "vitro/runtime/redefine.h"

#include "../loading.h"
#include "../pool.h"
#include "install.h"
#include "lambdas.h"
#include "shapes.h"
#include "versions.h"
#include "vitro/base/world.h"
#include "vitro/options/options.h"
#include "vitro/runtime/agents.h"
#include "vitro/runtime/call.h"
#include "vitro/runtime/observer.h"

typedef struct Candidate {
    Class *class;
    const ClassFile *file;
    Buffer retransformable; /* the class's, once it is changed */
    bool has_renamed_lambdas;
} Candidate;

bool class_is_modifiable(const Class *class) {
    return class->file && !class->is_hidden;
}

static Refusal parse(Candidate *candidate, Bytes bytes) {
    ClassProblem problem;
    int flags = options.enable_preview ? PARSE_PREVIEW : 0;
    candidate->file = classfile_parse(bytes, candidate->class->name->text, flags, &problem);
    if (candidate->file) return REFUSAL_NONE;
    bool is_newer = strcmp(problem.error_class, "java/lang/UnsupportedClassVersionError") == 0;
    return is_newer ? REFUSAL_VERSION : REFUSAL_FORMAT;
}

/* Sets the bytes that the agents' transformers start from. */
static void choose_bytes(Candidate *candidate, Transformation *transformation, int flags) {
    const Class *class = candidate->class;
    Buffer *own_copy = &transformation->output;
    if (flags & REDEFINE_RETRANSFORM) {
        /* The class's buffer is freed if a transformer itself redefines the class. */
        Bytes bytes = class->retransformable.length ? buffer_bytes(&class->retransformable)
                                                    : class->file->bytes;
        buffer_append(own_copy, bytes.data, bytes.length);
    } else if (!(flags & REDEFINE_SAME_METHODS) && !parse(candidate, transformation->bytes)) {
        candidate->has_renamed_lambdas = lambdas_keep_names(class, candidate->file, own_copy);
    }
    if (own_copy->length) transformation->bytes = buffer_bytes(own_copy);
}

static Refusal transform_and_parse(Thread *thread, Candidate *candidate, Bytes bytes, int flags) {
    Class *class = candidate->class;
    Transformation transformation = {
        .loader = class->loader,
        .name = class->name,
        .redefined = class,
        .protection_domain = class->protection_domain,
        .is_retransformation = flags & REDEFINE_RETRANSFORM,
        .bytes = bytes,
    };
    choose_bytes(candidate, &transformation, flags);
    jdk_transform(thread, &transformation);
    candidate->retransformable = transformation.retransformable;
    Refusal refusal = parse(candidate, transformation.bytes);
    buffer_clear(&transformation.output);
    return refusal;
}

static bool is_overridden(const Class *class, const MethodInfo *info) {
    if (!can_be_overridden(info->name, info->access)) return false;
    for (const Class *other = class_next(class); other; other = class_next(other)) {
        if (!class_extends(other, class)) continue;
        const Method *method = class_declared_method(other, info->name, info->descriptor);
        if (method && can_be_overridden(method->name, method->access)) return true;
    }
    return false;
}

/* Whether a final method would be overridden: by this new one, or because this one is final. */
static bool breaks_finality(const Class *class, const MethodInfo *added) {
    return class_overridden_final_method(class, added) ||
           ((added->access & ACCESS_FINAL) && is_overridden(class, added));
}

static Refusal compare_methods(const Class *class, const ClassFile *file, bool may_differ) {
    int kept = 0;
    for (int i = 0; i < file->method_count; i++) {
        const MethodInfo *info = &file->methods[i];
        const Method *old = class_declared_method(class, info->name, info->descriptor);
        if (!old && !may_differ) return REFUSAL_METHOD_ADDED;
        if (!old && breaks_finality(class, info)) return REFUSAL_VERIFICATION;
        if (!old) continue;
        kept++;
        if ((old->access ^ info->access) & ~ACCESS_NATIVE) return REFUSAL_METHOD_MODIFIERS;
    }
    return kept == class->method_count || may_differ ? REFUSAL_NONE : REFUSAL_METHOD_REMOVED;
}

static Refusal refuse_for_exception(Thread *thread, Refusal refusal) {
    if (exception_is(thread, "java/lang/OutOfMemoryError")) refusal = REFUSAL_OUT_OF_MEMORY;
    thread->exception = NULL;
    return refusal;
}

static Refusal verify(Thread *thread, Class *class, const ClassFile *file, int flags) {
    bool is_trusted = (flags & REDEFINE_TRUST_BOOT) && class->loader == loader_boot();
    if (!options.verify || is_trusted || class->skips_access_checks) return REFUSAL_NONE;
    if (class_verify_file(thread, class, file)) return REFUSAL_NONE;
    return refuse_for_exception(thread, REFUSAL_VERIFICATION);
}

static Refusal prepare(Thread *thread, Candidate *candidate, Bytes bytes, int flags) {
    Class *class = candidate->class;
    if (!class_is_modifiable(class)) return REFUSAL_UNMODIFIABLE;
    if (class->state == CLASS_ERRONEOUS) return REFUSAL_BROKEN_CLASS;
    Refusal refusal = transform_and_parse(thread, candidate, bytes, flags);
    if (refusal) return refusal;
    if (!class_link(thread, class)) return refuse_for_exception(thread, REFUSAL_BROKEN_CLASS);
    refusal = compare_shapes(class->file, candidate->file);
    if (refusal) return refusal;
    refusal = compare_methods(class, candidate->file, !(flags & REDEFINE_SAME_METHODS));
    return refusal ? refusal : verify(thread, class, candidate->file, flags);
}

/* Reflection caches what a class inherits too. */
static void outdate_reflection(const Table *changed) {
    for (Class *class = class_next(NULL); class; class = class_next(class)) {
        bool is_affected = false;
        for (uint32_t i = 0; i <= class->depth; i++) {
            is_affected |= table_get(changed, key_of(class->ancestors[i])) != NULL;
        }
        for (uint32_t i = 0; i < class->all_interfaces.count; i++) {
            is_affected |= table_get(changed, key_of(class->all_interfaces.members[i])) != NULL;
        }
        if (is_affected) jdk_note_redefinition(class);
    }
}

static void install_all(Thread *thread, Candidate *candidates, size_t count) {
    Table changed = {0};
    for (size_t i = 0; i < count; i++) {
        Class *class = candidates[i].class;
        if (class_install_file(class, candidates[i].file)) pools_forget_methods();
        class_versions(class)->has_renamed_lambdas |= candidates[i].has_renamed_lambdas;
        buffer_clear(&class->retransformable);
        class->retransformable = candidates[i].retransformable;
        candidates[i].retransformable = (Buffer){0};
        table_put(&changed, key_of(class), class);
        class_log_loading(class, "__VM_RedefineClasses__");
    }
    calls_forget_targets();
    outdate_reflection(&changed);
    table_clear(&changed);
    for (size_t i = 0; i < count; i++)
        NOTIFY(class_redefined, thread, candidates[i].class);
}

Refusal classes_redefine(Thread *thread, const Replacement *replacements, size_t count, int flags) {
    if (count == 0) return REFUSAL_NONE;
    WORLD_SCOPED Candidate *candidates = world_allocate(count * sizeof(Candidate));
    WORLD_SCOPED Object **mirrors = world_allocate(count * sizeof(Object *));
    for (size_t i = 0; i < count; i++) {
        candidates[i].class = replacements[i].class;
        mirrors[i] = replacements[i].class->mirror;
        if (!mirrors[i]) return REFUSAL_UNMODIFIABLE;
    }
    HOLD_ALL(mirrors, count);
    Refusal refusal = REFUSAL_NONE;
    for (size_t i = 0; i < count && !refusal; i++) {
        refusal = prepare(thread, &candidates[i], replacements[i].bytes, flags);
    }
    if (!refusal) install_all(thread, candidates, count);
    for (size_t i = 0; i < count; i++)
        buffer_clear(&candidates[i].retransformable);
    return refusal;
}
