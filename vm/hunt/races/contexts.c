/* Keeps a context for each frame of the running thread. Only the frames above the lowest one that
 * has made a call can be new, so an access seldom has to look at more than one. */
#include "races.h"

#include "vitro/base/symbol.h"
#include "vitro/corelib/fields.h"

#define NO_FRAME ((const Frame *)UINTPTR_MAX)

/* ---- Kinds of code ---- */

/* Each stands for its nested classes too. Wrappers, views and helpers are here because the program
 * reaches the collections through them. */
static const char *const unsynchronized_classes[] = {
    "java/lang/AbstractStringBuilder",
    "java/lang/StringBuilder",
    "java/lang/System",
    "java/lang/Iterable",
    "java/util/AbstractCollection",
    "java/util/AbstractList",
    "java/util/AbstractMap",
    "java/util/AbstractQueue",
    "java/util/AbstractSequentialList",
    "java/util/AbstractSet",
    "java/util/ArrayDeque",
    "java/util/ArrayList",
    "java/util/Arrays",
    "java/util/BitSet",
    "java/util/Calendar",
    "java/util/Collection",
    "java/util/Collections",
    "java/util/EnumMap",
    "java/util/GregorianCalendar",
    "java/util/HashMap",
    "java/util/HashSet",
    "java/util/IdentityHashMap",
    "java/util/Iterator",
    "java/util/LinkedHashMap",
    "java/util/LinkedHashSet",
    "java/util/LinkedList",
    "java/util/List",
    "java/util/Map",
    "java/util/PriorityQueue",
    "java/util/RegularEnumSet",
    "java/util/StringJoiner",
    "java/util/TreeMap",
    "java/util/TreeSet",
    "java/util/WeakHashMap",
    "java/util/regex/Matcher",
    "java/text/DateFormat",
    "java/text/SimpleDateFormat",
    "java/text/NumberFormat",
    "java/text/DecimalFormat",
    "java/text/DigitList",
};

static CodeKind find_code_kind(const Class *class) {
    const char *name = class->name->text;
    if (class->loader != loader_boot() && !(class->file && class->file->is_from_image)) {
        return CODE_PROGRAM;
    }
    if (name_starts_with(class->name, "java/util/concurrent/")) return CODE_CONCURRENT;
    for (size_t i = 0; i < COUNT_OF(unsynchronized_classes); i++) {
        const char *listed = unsynchronized_classes[i];
        if (name_starts_with(class->name, listed) && strchr("$", name[strlen(listed)])) {
            return CODE_UNSYNCHRONIZED;
        }
    }
    return CODE_LIBRARY;
}

static Buffer code_kinds = {.outside = true}; /* a byte for each class number */

static CodeKind learn_code_kind(const Class *class) {
    CodeKind kind = find_code_kind(class);
    if (class->number >= class_number_limit()) return kind;
    while (code_kinds.length <= class->number)
        buffer_append(&code_kinds, "", 1);
    code_kinds.data[class->number] = (char)kind;
    return kind;
}

CodeKind code_kind(const Class *class) {
    CodeKind kind = class->number < code_kinds.length ? code_kinds.data[class->number] : 0;
    return LIKELY(kind != CODE_UNKNOWN) ? kind : learn_code_kind(class);
}

/* ---- Contexts ---- */

static Buffer stack = {.outside = true}; /* of Context; the first is for no frame */
static size_t depth;
static uint32_t followed_thread;

static Context *context_at(size_t index) {
    return (Context *)stack.data + index;
}

static bool is_cleaning_up(const Method *method) {
    const Symbol *name = method->owner->name;
    return name == SYMBOL("java/lang/ref/Finalizer") ||
           name == SYMBOL("jdk/internal/ref/CleanerImpl") ||
           name == SYMBOL("jdk/internal/ref/Cleaner");
}

static void enter_from_c(Context *context) {
    const Method *method = context->frame->method;
    context->is_checked = false;
    if (!is_call_for_vm(context->frame->caller, method)) return;
    context->is_exempt = true;
    context->is_for_vm = method->name != SYMBOL("<clinit>") || is_library_code(method);
}

static Context context_within(const Context *caller, const Frame *frame) {
    Context context = *caller;
    const Method *method = frame->method;
    context.frame = frame;
    context.path = 0;
    if (!method) return context;
    if (frame_called_from_c(frame)) enter_from_c(&context);
    CodeKind kind = code_kind(method->owner);
    if (kind == CODE_LIBRARY) {
        context.is_exempt |= is_cleaning_up(method);
        context.ends_virtual_thread |=
            method->owner->name == SYMBOL("java/lang/VirtualThread") &&
            (method->name == SYMBOL("afterDone") || method->name == SYMBOL("afterTerminate"));
    }
    context.is_checked =
        !context.is_exempt &&
        (kind == CODE_PROGRAM || (kind == CODE_UNSYNCHRONIZED && context.is_checked));
    return context;
}

static void follow_frames(const Frame *top) {
    if (stack.length == 0) buffer_append(&stack, &(Context){0}, sizeof(Context));
    const Frame *highest_kept = lowest_calling_frame < top ? lowest_calling_frame : top;
    while (depth > 0 && context_at(depth)->frame > highest_kept)
        depth--;
    size_t kept = depth;
    const Frame *kept_frame = context_at(kept)->frame;
    for (const Frame *frame = top; frame > kept_frame; frame = frame->caller)
        depth++;
    while (stack.length <= depth * sizeof(Context))
        buffer_append(&stack, &(Context){0}, sizeof(Context));
    size_t index = depth;
    for (const Frame *frame = top; index > kept; frame = frame->caller)
        context_at(index--)->frame = frame;
    for (index = kept + 1; index <= depth; index++)
        *context_at(index) = context_within(context_at(index - 1), context_at(index)->frame);
    lowest_calling_frame = NO_FRAME;
}

Context *context_of(const Thread *thread) {
    if (thread->number != followed_thread) {
        contexts_forget();
        followed_thread = thread->number;
    }
    if (lowest_calling_frame != NO_FRAME || context_at(depth)->frame != thread->frame) {
        follow_frames(thread->frame);
    }
    return context_at(depth);
}

void contexts_forget(void) {
    lowest_calling_frame = NULL;
}

/* An entry frame has the path of the frame below it. */
uint32_t context_path(Context *context) {
    if (LIKELY(context->path)) return context->path;
    Context *known = context;
    while (known->frame && !known->path)
        known--;
    for (Context *next = known + 1; next <= context; next++) {
        const Frame *frame = next->frame;
        next->path = next[-1].path;
        if (!frame->method) continue;
        const Frame *caller = frame->caller->method ? frame->caller : frame_caller(frame);
        uint32_t position = caller ? (uint32_t)frame_bytecode_index(caller) : 0;
        next->path = path_extend((PathStep){next->path, frame->method->number, position});
    }
    return context->path;
}
