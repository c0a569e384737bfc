#include "batch.h"

#include "../loading.h"
#include "vitro/base/world.h"
#include "vitro/options/options.h"
#include "vitro/runtime/describe.h"

Candidate *batch_add(Batch *batch, Class *class, Bytes bytes) {
    Candidate *candidate = world_allocate(sizeof *candidate);
    *candidate =
        (Candidate){.class = class, .mirror = handle_create(class->mirror), .bytes = bytes};
    list_add(&batch->candidates, candidate);
    return candidate;
}

Candidate *batch_find(const Batch *batch, const Class *class) {
    Candidate *candidate;
    for (uint32_t i = 0; (candidate = batch_at(batch, i)); i++) {
        if (candidate->class == class) break;
    }
    return candidate;
}

void batch_retire(Batch *batch, Candidate *candidate) {
    if (!candidate->retires) list_add(&batch->retiring, candidate->class);
    candidate->retires = true;
}

void batch_clear(Batch *batch) {
    Candidate *candidate;
    for (uint32_t i = 0; (candidate = batch_at(batch, i)); i++) {
        handle_release(candidate->mirror);
        buffer_clear(&candidate->retransformable);
        world_free(candidate);
    }
    list_clear(&batch->candidates);
    list_clear(&batch->retiring);
    buffer_clear(&batch->reason);
}

Refusal batch_refuse(Batch *batch, const Class *class, Refusal refusal, const char *format, ...) {
    buffer_clear(&batch->reason);
    buffer_format(&batch->reason, "%s: ", class_external_name(class));
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&batch->reason, format, arguments);
    va_end(arguments);
    return refusal;
}

Refusal batch_refuse_for_exception(Batch *batch, const Class *class, Refusal refusal) {
    Thread *thread = batch->thread;
    if (exception_is(thread, "java/lang/OutOfMemoryError")) refusal = REFUSAL_OUT_OF_MEMORY;
    batch_refuse(batch, class, refusal, "%s", jdk_describe_exception(thread->exception));
    thread->exception = NULL;
    return refusal;
}

const ClassFile *parse_version(const Class *class, Bytes bytes, ClassProblem *problem) {
    int flags = options.enable_preview ? PARSE_PREVIEW : 0;
    return classfile_parse(bytes, class->name->text, flags, problem);
}
