/* A redefinition's course: transform, parse, compare and verify every class, then change them all.
 */
#include "vitro/redefine.h"

#include "../loading.h"
#include "../pool.h"
#include "compare.h"
#include "install.h"
#include "vitro/call.h"
#include "vitro/instrument.h"
#include "vitro/options.h"
#include "vitro/world.h"

typedef struct Candidate {
    Class *class;
    const ClassFile *file;
    Buffer retransformable; /* the class's, once it is changed */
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

/* `bytes` are NULL for a retransformation. */
static Refusal transform_and_parse(Thread *thread, Candidate *candidate, const Bytes *bytes) {
    Class *class = candidate->class;
    Transformation transformation = {
        .loader = class->loader,
        .name = class->name,
        .redefined = class,
        .protection_domain = class->protection_domain,
        .is_retransformation = !bytes,
        .bytes = bytes ? *bytes : class->file->bytes,
    };
    if (!bytes && class->retransformable.length) {
        buffer_append(&transformation.output, class->retransformable.data,
                      class->retransformable.length);
        transformation.bytes = buffer_bytes(&transformation.output);
    }
    jdk_transform(thread, &transformation);
    candidate->retransformable = transformation.retransformable;
    Refusal refusal = parse(candidate, transformation.bytes);
    buffer_clear(&transformation.output);
    return refusal;
}

/* A compiler numbers lambda bodies anew, so one name may pass from a static to an instance one. */
static bool is_compiler_made(int access) {
    return (access & ACCESS_PRIVATE) && (access & ACCESS_SYNTHETIC);
}

static Refusal compare_methods(const Class *class, const ClassFile *file, bool may_differ) {
    int kept = 0;
    for (int i = 0; i < file->method_count; i++) {
        const MethodInfo *info = &file->methods[i];
        const Method *old = class_declared_method(class, info->name, info->descriptor);
        if (!old && !may_differ) return REFUSAL_METHOD_ADDED;
        if (!old && class_overridden_final_method(class, info)) return REFUSAL_VERIFICATION;
        if (!old) continue;
        kept++;
        bool is_renumbered = may_differ && is_compiler_made(old->access & info->access);
        if (old->access != info->access && !is_renumbered) return REFUSAL_METHOD_MODIFIERS;
    }
    return kept == class->method_count || may_differ ? REFUSAL_NONE : REFUSAL_METHOD_REMOVED;
}

/* The JDK's own classes are verified too: their new bytes are not the JDK's. */
static Refusal verify(Thread *thread, Class *class, const ClassFile *file) {
    bool is_exempt = !options.verify || class->skips_access_checks;
    if (class_link(thread, class) && (is_exempt || class_verify_file(thread, class, file))) {
        return REFUSAL_NONE;
    }
    bool is_memory = exception_is(thread, "java/lang/OutOfMemoryError");
    thread->exception = NULL;
    return is_memory ? REFUSAL_OUT_OF_MEMORY : REFUSAL_VERIFICATION;
}

static Refusal prepare(Thread *thread, Candidate *candidate, Bytes bytes, int flags) {
    Class *class = candidate->class;
    if (!class_is_modifiable(class)) return REFUSAL_UNMODIFIABLE;
    Refusal refusal =
        transform_and_parse(thread, candidate, flags & REDEFINE_RETRANSFORM ? NULL : &bytes);
    if (!refusal) refusal = compare_shapes(class->file, candidate->file);
    if (!refusal)
        refusal = compare_methods(class, candidate->file, !(flags & REDEFINE_SAME_METHODS));
    return refusal ? refusal : verify(thread, class, candidate->file);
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

static void install_all(Candidate *candidates, size_t count) {
    Table changed = {0};
    for (size_t i = 0; i < count; i++) {
        Class *class = candidates[i].class;
        if (class_install_file(class, candidates[i].file)) pools_forget_methods();
        buffer_clear(&class->retransformable);
        class->retransformable = candidates[i].retransformable;
        candidates[i].retransformable = (Buffer){0};
        table_put(&changed, key_of(class), class);
        if (options.verbose_class) class_log_loading(class, "__VM_RedefineClasses__");
    }
    calls_forget_targets();
    outdate_reflection(&changed);
    table_clear(&changed);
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
    if (!refusal) install_all(candidates, count);
    for (size_t i = 0; i < count; i++)
        buffer_clear(&candidates[i].retransformable);
    return refusal;
}
