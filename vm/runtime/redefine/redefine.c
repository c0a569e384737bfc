/* A redefinition transforms, parses, checks and verifies every class. Then it changes them all in
 * one step, and last it initialises the static fields that they have gained. */
#include "vitro/runtime/redefine.h"

#include <string.h>
#include <unistd.h>

#include "../loading.h"
#include "../pool.h"
#include "bodies.h"
#include "checks.h"
#include "fields.h"
#include "install.h"
#include "lambdas.h"
#include "local_classes.h"
#include "retirement.h"
#include "versions.h"
#include "vitro/base/world.h"
#include "vitro/outside/outside.h"
#include "vitro/runtime/added_statics.h"
#include "vitro/runtime/agents.h"
#include "vitro/runtime/call.h"
#include "vitro/runtime/observer.h"

bool class_is_modifiable(const Class *class) {
    return class->file && !class->is_hidden;
}

static bool may_reshape(const Batch *batch) {
    return !(batch->flags & REDEFINE_SAME_SHAPE);
}

/* ---- Preparing ---- */

static Refusal parse(Batch *batch, Candidate *candidate, Bytes bytes) {
    ClassProblem problem;
    candidate->file = parse_version(candidate->class, bytes, &problem);
    if (candidate->file) return REFUSAL_NONE;
    bool is_newer = strcmp(problem.error_class, "java/lang/UnsupportedClassVersionError") == 0;
    return batch_refuse(batch, candidate->class, is_newer ? REFUSAL_VERSION : REFUSAL_FORMAT, "%s",
                        problem.message);
}

static bool is_comparable(Batch *batch, Candidate *candidate) {
    const Class *class = candidate->class;
    if (!class_is_modifiable(class) || parse(batch, candidate, candidate->bytes)) return false;
    return candidate->file->name == class->name && file_has_sound_code(candidate->file) &&
           file_has_sound_code(class->file);
}

/* The compiler's own files tell which lambda and which anonymous class is which, so they are read
 * before any agent sees them. One that cannot be parsed is refused later, unless an agent mends it.
 */
static void read_compiled_files(Batch *batch) {
    if (batch->flags & (REDEFINE_RETRANSFORM | REDEFINE_SAME_METHODS)) return;
    Candidate *candidate;
    for (uint32_t i = 0; (candidate = batch_at(batch, i)); i++) {
        if (is_comparable(batch, candidate)) continue;
        candidate->file = NULL;
        return;
    }
    if (!may_reshape(batch)) return;
    local_classes_find_strangers(batch);
    retirement_add_bystanders(batch);
}

/* Sets the bytes that the agents' transformers start from. */
static void choose_bytes(const Batch *batch, const Candidate *candidate,
                         Transformation *transformation) {
    const Class *class = candidate->class;
    Buffer *own_copy = &transformation->output;
    if (batch->flags & REDEFINE_RETRANSFORM) {
        /* The class's buffer is freed if a transformer itself redefines the class. */
        Bytes bytes = class->retransformable.length ? buffer_bytes(&class->retransformable)
                                                    : class->file->bytes;
        buffer_append(own_copy, bytes.data, bytes.length);
    } else if (candidate->file && !candidate->retires) {
        lambdas_keep_names(batch, candidate, own_copy);
    }
    if (own_copy->length) transformation->bytes = buffer_bytes(own_copy);
}

static Refusal transform_and_parse(Batch *batch, Candidate *candidate) {
    Class *class = candidate->class;
    Transformation transformation = {
        .loader = class->loader,
        .name = class->name,
        .redefined = candidate->retires ? NULL : class,
        .protection_domain = class->protection_domain,
        .is_retransformation = batch->flags & REDEFINE_RETRANSFORM,
        .bytes = candidate->bytes,
    };
    choose_bytes(batch, candidate, &transformation);
    if (!candidate->is_bystander) jdk_transform(batch->thread, &transformation);
    candidate->retransformable = transformation.retransformable;
    Refusal refusal = parse(batch, candidate, transformation.bytes);
    buffer_clear(&transformation.output);
    return refusal;
}

static Refusal read_file(Batch *batch, Candidate *candidate) {
    Class *class = candidate->class;
    if (!class_is_modifiable(class)) {
        return batch_refuse(batch, class, REFUSAL_UNMODIFIABLE, "it has no class file of its own");
    }
    if (class->state == CLASS_ERRONEOUS && !candidate->retires) {
        return batch_refuse(batch, class, REFUSAL_BROKEN_CLASS, "its <clinit> has failed");
    }
    Refusal refusal = transform_and_parse(batch, candidate);
    if (refusal || candidate->retires || class_link(batch->thread, class)) return refusal;
    return batch_refuse_for_exception(batch, class, REFUSAL_BROKEN_CLASS);
}

static Refusal prepare_in_same_shape(Batch *batch, Candidate *candidate) {
    Refusal refusal = read_file(batch, candidate);
    if (!refusal) refusal = check_same_shape(batch, candidate);
    return refusal ? refusal : check_code(batch, candidate);
}

static Refusal for_each(Batch *batch, Refusal (*step)(Batch *batch, Candidate *candidate)) {
    Refusal refusal = REFUSAL_NONE;
    Candidate *candidate;
    for (uint32_t i = 0; !refusal && (candidate = batch_at(batch, i)); i++)
        refusal = step(batch, candidate);
    return refusal;
}

static void set_next_files(const Batch *batch, bool are_set) {
    Candidate *candidate;
    for (uint32_t i = 0; (candidate = batch_at(batch, i)); i++) {
        class_versions(candidate->class)->next_file = are_set ? candidate->file : NULL;
    }
}

/* The classes of a batch may depend on one another's new shapes, so each step is taken for all of
 * them before the next. */
static Refusal prepare_new_shapes(Batch *batch) {
    Refusal refusal = for_each(batch, read_file);
    if (refusal) return refusal;
    set_next_files(batch, true);
    refusal = for_each(batch, check_new_shape);
    if (!refusal) refusal = for_each(batch, retirement_derive_successor);
    if (!refusal) refusal = for_each(batch, check_code);
    if (!refusal) refusal = for_each(batch, retirement_settle_nest);
    set_next_files(batch, false);
    return refusal;
}

/* ---- Installing ---- */

static bool inherits_from_any(const Class *class, const Table *changed) {
    for (uint32_t i = 0; i <= class->depth; i++) {
        if (table_get(changed, key_of(class->ancestors[i]))) return true;
    }
    for (uint32_t i = 0; i < class->all_interfaces.count; i++) {
        if (table_get(changed, key_of(class->all_interfaces.members[i]))) return true;
    }
    return false;
}

/* Reflection caches what a class inherits too. */
static void outdate_reflection(const Table *changed) {
    for (Class *class = class_next(NULL); class; class = class_next(class)) {
        if (inherits_from_any(class, changed)) jdk_note_redefinition(class);
    }
}

/* A bystander whose code does not fit the successors has lost its file, and stays as it is. */
static bool is_installed(const Candidate *candidate) {
    return candidate->file && !candidate->retires;
}

static void install_all(Batch *batch) {
    Table changed = {0};
    Candidate *candidate;
    for (uint32_t i = 0; (candidate = batch_at(batch, i)); i++) {
        if (!is_installed(candidate)) continue;
        if (candidate_install(batch, candidate) || may_reshape(batch)) pools_forget_members();
        table_put(&changed, key_of(candidate->class), candidate->class);
        class_log_loading(candidate->class, "__VM_RedefineClasses__");
    }
    if (may_reshape(batch)) {
        install_interfaces(batch);
        retirement_hand_over_names(batch);
        fields_release_removed();
    }
    calls_forget_targets();
    outdate_reflection(&changed);
    table_clear(&changed);
    for (uint32_t i = 0; (candidate = batch_at(batch, i)); i++) {
        bool is_news = is_installed(candidate) && !candidate->is_bystander;
        if (is_news) NOTIFY(class_redefined, batch->thread, candidate->class);
    }
}

/* A debugger swaps only the classes that it knows, and it learns of one when that is linked. A
 * class in the middle of its <clinit> is left to the first use of an added field. */
static Refusal finish(Batch *batch, Candidate *candidate) {
    Thread *thread = batch->thread;
    if (candidate->successor && !class_link(thread, candidate->successor)) thread->exception = NULL;
    if (candidate->class->state != CLASS_INITIALIZING) {
        class_initialize_added_statics(thread, candidate->class);
    }
    return REFUSAL_NONE;
}

Refusal classes_redefine(Thread *thread, const Replacement *replacements, size_t count, int flags) {
    for (size_t i = 0; i < count; i++) {
        if (!replacements[i].class->mirror) return REFUSAL_UNMODIFIABLE;
    }
    Batch batch = {.thread = thread, .flags = flags};
    for (size_t i = 0; i < count; i++) {
        Class *class = replacements[i].class;
        if (!class_is_retired(class)) batch_add(&batch, class, replacements[i].bytes);
    }
    read_compiled_files(&batch);
    Refusal refusal =
        may_reshape(&batch) ? prepare_new_shapes(&batch) : for_each(&batch, prepare_in_same_shape);
    if (!refusal) {
        install_all(&batch);
        for_each(&batch, finish);
    } else if (may_reshape(&batch)) {
        const char *reason = (const char *)batch.reason.data;
        outside_print(STDERR_FILENO, "vitro: cannot swap %.*s\n", (int)strcspn(reason, "\n"),
                      reason);
    }
    batch_clear(&batch);
    return refusal;
}
