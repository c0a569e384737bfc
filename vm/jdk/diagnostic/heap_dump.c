#include "vitro/jdk/heap_dump.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "hprof.h"
#include "vitro/class/loader_table.h"
#include "vitro/exec/frame.h"
#include "vitro/heap/heap.h"
#include "vitro/heap/inspection.h"
#include "vitro/thread/thread.h"

enum { U1 = 1, U2 = 2, U4 = 4, ID = 8 };
/* Every object names the stack at which it was allocated. That is not known, so it is empty. A
 * thread's stack has its number plus this. */
enum { EMPTY_TRACE = 1 };
#define SEGMENT_SIZE MEGABYTE

static bool is_static(const Field *field) {
    return field->access & ACCESS_STATIC;
}

/* The classes of primitive types are written as plain instances of java.lang.Class. */
static bool is_dumped_as_class(const Class *class) {
    return class->type == TYPE_OBJECT && class->mirror;
}

/* ---- Names and stacks ---- */

static void write_class_names(Hprof *hprof) {
    for (const Class *class = NULL; (class = class_next(class));) {
        if (!is_dumped_as_class(class)) continue;
        for (int i = 0; i < class->field_count; i++)
            hprof_string(hprof, class->fields[i].name);
        uint64_t name = hprof_string(hprof, class->name);
        hprof_put(hprof, class->number, U4);
        hprof_put_object(hprof, class->mirror);
        hprof_put(hprof, EMPTY_TRACE, U4);
        hprof_put(hprof, name, ID);
        hprof_end_record(hprof, HPROF_LOAD_CLASS, 0);
    }
}

static void write_frame(Hprof *hprof, const Frame *frame, uint64_t id) {
    enum { NATIVE_LINE = -3 };
    const Method *method = frame->method;
    const Symbol *source = classfile_source_file(method->info->file);
    uint64_t ids[] = {id, hprof_string(hprof, method->name),
                      hprof_string(hprof, method->descriptor),
                      hprof_string(hprof, source ? source : SYMBOL("Unknown Source"))};
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        hprof_put(hprof, ids[i], ID);
    hprof_put(hprof, method->owner->number, U4);
    int line = frame_is_native(frame) ? NATIVE_LINE
                                      : method_line_at(method->info, frame_bytecode_index(frame));
    hprof_put(hprof, (uint32_t)line, U4);
    hprof_end_record(hprof, HPROF_FRAME, 0);
}

static void write_trace(Hprof *hprof, uint32_t thread_number, uint64_t first_id, uint64_t end_id) {
    hprof_put(hprof, EMPTY_TRACE + thread_number, U4);
    hprof_put(hprof, thread_number, U4);
    hprof_put(hprof, end_id - first_id, U4);
    for (uint64_t id = first_id; id < end_id; id++)
        hprof_put(hprof, id, ID);
    hprof_end_record(hprof, HPROF_TRACE, 0);
}

static void write_stacks(Hprof *hprof) {
    write_trace(hprof, 0, 0, 0);
    uint64_t next_id = 1;
    for (const Thread *thread = NULL; (thread = thread_next(thread));) {
        if (!thread->object) continue;
        uint64_t first_id = next_id;
        for (const Frame *frame = frame_top(thread); frame; frame = frame_caller(frame))
            write_frame(hprof, frame, next_id++);
        write_trace(hprof, thread->number, first_id, next_id);
    }
}

/* ---- Classes and objects ---- */

static void begin_sub_record(Hprof *hprof, HprofSubTag tag, const Object *subject) {
    if (hprof->pending.length >= SEGMENT_SIZE) hprof_end_record(hprof, HPROF_SEGMENT, 0);
    hprof_put(hprof, tag, U1);
    hprof_put_object(hprof, subject);
}

static size_t size_of_values(const Class *class) {
    size_t size = 0;
    for (; class; class = class->super) {
        for (int i = 0; i < class->field_count; i++)
            size += is_static(&class->fields[i]) ? 0 : type_size(class->fields[i].type);
    }
    return size;
}

static void write_fields(Hprof *hprof, const Class *class, bool are_static) {
    const Field *end = class->fields + class->field_count;
    uint64_t count = 0;
    for (const Field *field = class->fields; field < end; field++)
        count += is_static(field) == are_static;
    hprof_put(hprof, count, U2);
    for (const Field *field = class->fields; field < end; field++) {
        if (is_static(field) != are_static) continue;
        hprof_put(hprof, hprof_string(hprof, field->name), ID);
        hprof_put_type(hprof, field->type);
        if (!are_static) continue;
        hprof_put_value(hprof, field->type, object_read(class->mirror, field->offset, field->type));
    }
}

static void write_class(Hprof *hprof, const Class *class) {
    begin_sub_record(hprof, HPROF_CLASS, class->mirror);
    hprof_put(hprof, EMPTY_TRACE, U4);
    const Object *relatives[] = {
        class->super ? class->super->mirror : NULL,
        loader_object(class->loader),
        class->signers ? *class->signers : NULL,
        class_protection_domain(class),
        NULL, /* these two are reserved */
        NULL,
    };
    for (size_t i = 0; i < COUNT_OF(relatives); i++)
        hprof_put_object(hprof, relatives[i]);
    hprof_put(hprof, size_of_values(class), U4);
    hprof_put(hprof, 0, U2); /* the size of the constant pool */
    write_fields(hprof, class, true);
    write_fields(hprof, class, false);
}

static void write_instance(Hprof *hprof, const Object *object) {
    begin_sub_record(hprof, HPROF_INSTANCE, object);
    hprof_put(hprof, EMPTY_TRACE, U4);
    hprof_put_object(hprof, object->class->mirror);
    hprof_put(hprof, size_of_values(object->class), U4);
    for (const Class *class = object->class; class; class = class->super) {
        for (int i = 0; i < class->field_count; i++) {
            const Field *field = &class->fields[i];
            if (is_static(field)) continue;
            hprof_put_value(hprof, field->type, object_read(object, field->offset, field->type));
        }
    }
}

/* A long array is written bit by bit, at the end of a segment whose length is known beforehand. A
 * segment holds less than 4 GB, so the format has no room for the rest of a longer one. */
static void write_array(Hprof *hprof, const Array *array) {
    const Class *class = array->object.class;
    size_t size = class->element_size;
    size_t length = smaller_size((size_t)array->length, (UINT32_MAX - 4 * SEGMENT_SIZE) / size);
    bool has_references = class->element_type == TYPE_OBJECT;
    begin_sub_record(hprof, has_references ? HPROF_OBJECT_ARRAY : HPROF_PRIMITIVE_ARRAY,
                     &array->object);
    hprof_put(hprof, EMPTY_TRACE, U4);
    hprof_put(hprof, length, U4);
    if (has_references) hprof_put_object(hprof, class->mirror);
    if (!has_references) hprof_put_type(hprof, class->element_type);
    bool is_long = length * size > SEGMENT_SIZE;
    if (is_long) hprof_end_record(hprof, HPROF_SEGMENT, length * size);
    for (size_t i = 0; i < length; i++) {
        Slot value = object_read(&array->object, sizeof(Array) + i * size, class->element_type);
        hprof_put_value(hprof, class->element_type, value);
        if (is_long && hprof->pending.length >= SEGMENT_SIZE) hprof_flush(hprof);
    }
    if (is_long) hprof_flush(hprof);
}

/* The collector fills gaps with objects of number 0. */
static void write_object(Object *object, void *hprof) {
    if (object_number(object) == 0) return;
    if (object->class->component) {
        write_array(hprof, (const Array *)object);
    } else if (!object->class->is_mirror_class || mirror_class(object)->type != TYPE_OBJECT) {
        write_instance(hprof, object);
    }
}

/* ---- Roots ---- */

typedef struct Roots {
    Hprof *hprof;
    Table written;
} Roots;

static void begin_root(Roots *roots, HprofSubTag tag, const Object *object) {
    begin_sub_record(roots->hprof, tag, object);
    table_put(&roots->written, key_of(object), roots);
}

static void write_slot_roots(Roots *roots, const Thread *thread, int depth, const Slot *slots,
                             const uint8_t *kinds, int count) {
    for (int i = 0; i < count; i++) {
        if (kinds[i] != KIND_REFERENCE || !slots[i].as_object) continue;
        begin_root(roots, HPROF_ROOT_JAVA_FRAME, slots[i].as_object);
        hprof_put(roots->hprof, thread->number, U4);
        hprof_put(roots->hprof, (uint64_t)depth, U4);
    }
}

static void write_thread_roots(Roots *roots, const Thread *thread) {
    begin_root(roots, HPROF_ROOT_THREAD, thread->object);
    hprof_put(roots->hprof, thread->number, U4);
    hprof_put(roots->hprof, EMPTY_TRACE + thread->number, U4);
    for (uint32_t i = 0; i < thread->lock_count; i++)
        begin_root(roots, HPROF_ROOT_MONITOR, thread->locks[i].object);
    const Frame *callee = NULL;
    int depth = 0;
    for (const Frame *frame = frame_top(thread); frame; frame = frame_caller(frame), depth++) {
        const MethodInfo *info = frame->method->info;
        if (info->code) {
            FrameKinds kinds = frame_kinds(frame, callee);
            write_slot_roots(roots, thread, depth, frame_locals(frame), kinds.locals,
                             info->max_locals);
            write_slot_roots(roots, thread, depth, frame_operands(frame), kinds.operands,
                             kinds.depth);
        }
        callee = frame;
    }
}

static void write_other_root(Object **place, void *context) {
    Roots *roots = context;
    if (!*place || table_get(&roots->written, key_of(*place))) return;
    begin_root(roots, HPROF_ROOT_UNKNOWN, *place);
}

static void write_roots(Hprof *hprof) {
    Roots roots = {hprof, {.outside = true}};
    for (const Thread *thread = NULL; (thread = thread_next(thread));) {
        if (thread->object) write_thread_roots(&roots, thread);
    }
    for (const Class *class = NULL; (class = class_next(class));) {
        if (class_is_permanent(class) && is_dumped_as_class(class)) {
            begin_root(&roots, HPROF_ROOT_STICKY_CLASS, class->mirror);
        }
    }
    heap_visit_roots(write_other_root, &roots);
    table_clear(&roots.written);
}

/* ---- The file ---- */

int64_t heap_dump_write(HeapDump dump) {
    int flags = O_WRONLY | O_CREAT | O_CLOEXEC | (dump.overwrites ? O_TRUNC : O_EXCL);
    int fd = open(dump.path, flags, S_IRUSR | S_IWUSR);
    if (fd < 0) return -1;
    Hprof hprof;
    hprof_open(&hprof, fd, dump.gzip_level);
    write_class_names(&hprof);
    write_stacks(&hprof);
    for (const Class *class = NULL; (class = class_next(class));) {
        if (is_dumped_as_class(class)) write_class(&hprof, class);
    }
    (dump.keeps_garbage ? heap_walk : heap_walk_reachable)(write_object, &hprof);
    write_roots(&hprof);
    hprof_end_record(&hprof, HPROF_SEGMENT, 0);
    hprof_end_record(&hprof, HPROF_END, 0);
    errno = hprof_close(&hprof);
    struct stat status;
    return errno == 0 && stat(dump.path, &status) == 0 ? status.st_size : -1;
}
