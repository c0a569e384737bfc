/* Takes the input for a class file. Whatever the format check and the verifier let through must be
 * safe for everything that trusts them: the type flow, the translator and the explanations.
 *
 * The linker sends the store's and the world's allocations here (see tests/fuzz/classfile.mk), so
 * that the sanitizers see their bounds, and so that each input's memory is given back. */
#include "../../vm/exec/translation.h"
#include "../../vm/runtime/verify/verifier.h"
#include "vitro/base/world.h"
#include "vitro/explain/explain.h"

#include <assert.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

/* The checks after the verifier take time and memory by bytecodes times slots. */
enum { MOST_ANSWERED_SLOTS = 1 << 18 };

static Table blocks = {.outside = true}; /* of this input */
static bool is_interning;                /* symbols last for good */

#define WRAPPER(name) __asm__("__wrap_" #name)
void *allocate_in_store(size_t size) WRAPPER(store_allocate);
void *allocate_in_world(size_t size) WRAPPER(world_allocate);
void *reallocate_in_world(void *block, size_t size) WRAPPER(world_reallocate);
void free_in_world(void *block) WRAPPER(world_free);
void free_variable(void *variable) WRAPPER(world_free_variable);
const Symbol *intern(const char *text, size_t length) WRAPPER(symbol_intern);
const Symbol *intern_string(const char *text) WRAPPER(symbol_of);
void *real_store_allocate(size_t size) __asm__("__real_store_allocate");
const Symbol *real_intern(const char *text, size_t length) __asm__("__real_symbol_intern");

void *allocate_in_world(size_t size) {
    void *block = calloc(1, size);
    table_put(&blocks, (uintptr_t)block, block);
    return block;
}

void free_in_world(void *block) {
    table_remove(&blocks, (uintptr_t)block);
    free(block);
}

void free_variable(void *variable) {
    free_in_world(*(void **)variable);
}

void *reallocate_in_world(void *block, size_t size) {
    void *larger = allocate_in_world(size);
    size_t old_size = malloc_usable_size(block);
    if (block) memcpy(larger, block, old_size < size ? old_size : size);
    free_in_world(block);
    return larger;
}

void *allocate_in_store(size_t size) {
    return is_interning ? real_store_allocate(size) : allocate_in_world(size);
}

const Symbol *intern(const char *text, size_t length) {
    is_interning = true;
    const Symbol *symbol = real_intern(text, length);
    is_interning = false;
    return symbol;
}

const Symbol *intern_string(const char *text) {
    return intern(text, strlen(text));
}

static Class *make_class(const Symbol *name, Class *super) {
    Class *class = allocate_in_world(sizeof *class);
    *class = (Class){.name = name, .super = super, .depth = super ? super->depth + 1 : 0};
    class->ancestors = allocate_in_world((class->depth + 1) * sizeof(Class *));
    for (Class *ancestor = class; ancestor; ancestor = ancestor->super) {
        class->ancestors[ancestor->depth] = ancestor;
    }
    return class;
}

static Table classes = {.outside = true}; /* of this input, by name */

/* A made-up hierarchy, in which a class's name says what it is. */
static Class *load(const Subject *subject, const Symbol *name) {
    Class *class = table_get(&classes, (uintptr_t)name);
    if (class || strstr(name->text, "?")) return class;
    bool is_thrown = strstr(name->text, "Exception") || strstr(name->text, "Error");
    const Symbol *super = is_thrown ? SYMBOL("java/lang/Throwable") : SYMBOL("java/lang/Object");
    class = make_class(name, name == super ? NULL : load(subject, super));
    if (strstr(name->text, "Sequence") || strstr(name->text, "Shape")) {
        class->access = ACCESS_INTERFACE;
    }
    table_put(&classes, (uintptr_t)name, class);
    return class;
}

static void use_bytecode(const MethodInfo *method, int at) {
    Buffer text = {.outside = true};
    explain_instruction(&text, method, at);
    FrameKinds kinds = typeflow_at(method, at, NULL, NULL);
    assert(kinds.depth <= method->max_stack);
    if (kinds.depth >= 0) explain_null_pointer(&text, method, at);
    buffer_clear(&text);
}

static void use_method(Class *class, const MethodInfo *info) {
    Method method = {.owner = class, .info = info, .name = info->name, .access = info->access};
    translate(&method, FORM_FAST, NULL);
    translate(&method, FORM_EXACT, NULL);
    method_line_at(info, 0);
    uint64_t size = info->code_length + info->max_locals + info->max_stack;
    if (info->code_length * size > MOST_ANSWERED_SLOTS) return;
    const LocalVariable *rows;
    explain_inferred_variables(info, &rows);
    explain_operand_variables(info, &rows);
    for (int at = 0; at < (int)info->code_length; at += bytecode_decode(info, at).length) {
        use_bytecode(info, at);
    }
}

static void use_file(const ClassFile *file) {
    classfile_source_file(file);
    Class *super = file->super_name ? load(NULL, file->super_name) : NULL;
    if (!super || file->name == SYMBOL("java/lang/Object")) return;
    Class *class = make_class(file->name, super);
    ClassProblem problem;
    if (!verify_subject(&(Subject){class, file, load, NULL}, &problem)) return;
    for (int i = 0; i < file->method_count; i++) {
        const MethodInfo *method = &file->methods[i];
        attribute_has_annotation(file, method->attributes, "LSampleClasses$Marked;");
        if (method->code) use_method(class, method);
        if (method->flow) table_clear(&method->flow->answers);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ClassProblem problem;
    int flags = PARSE_IN_PLACE | (size % 2 ? PARSE_ANY_NAMES : 0);
    const ClassFile *file = classfile_parse((Bytes){data, size}, NULL, flags, &problem);
    assert(file || (problem.error_class && problem.message[0]));
    if (file) use_file(file);

    flow_forget_recent();
    for (TableEntry *block = NULL; (block = table_next(&blocks, block));) {
        free(block->value);
    }
    table_clear(&blocks);
    table_clear(&classes);
    return 0;
}
