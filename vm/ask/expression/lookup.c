/* Finds what a name means: a variable, a field or a class. A class file has no imports, so a class
 * is sought among those that the frame's class mentions, and in the usual packages. */
#include "evaluation.h"

#include "../names.h"
#include "../sites.h"
#include "../values/values.h"
#include "vitro/base/object.h"
#include "vitro/explain/explain.h"
#include "vitro/thread/thread.h"

#include <ctype.h>
#include <string.h>

static const Operand no_operand = {.type = TYPE_VOID};

static bool is_found(Operand operand) {
    return operand.type != TYPE_VOID || operand.class;
}

/* ---- Variables ---- */

/* Nothing checks a variable table against the code, so the slot's kind has the last word. */
static Operand read_variable(Evaluation *evaluation, const LocalVariable *variable) {
    const Frame *frame = evaluation->frame;
    FrameKinds kinds = frame_kinds(frame, evaluation->callee);
    int operand = variable->slot - frame->method->info->max_locals;
    if (operand >= kinds.depth) return no_operand;
    const Slot *slot =
        operand < 0 ? frame_locals(frame) + variable->slot : frame_operands(frame) + operand;
    SlotKind kind = operand < 0 ? kinds.locals[variable->slot] : kinds.operands[operand];
    return operand_of(evaluation, type_of_slot(kind, variable->descriptor->text),
                      (Cell){*slot, location_of_slot(evaluation->thread, slot)});
}

static int variables_of(const Frame *frame, bool of_operands, const LocalVariable **rows) {
    if (frame_is_native(frame)) return 0;
    return (of_operands ? explain_operand_variables : explain_variables)(frame->method->info, rows);
}

static Operand find_variable(Evaluation *evaluation, const Symbol *name) {
    const LocalVariable *rows;
    int count =
        variables_of(evaluation->frame, strncmp(name->text, "$op", strlen("$op")) == 0, &rows);
    for (int i = 0; i < count; i++) {
        if (rows[i].name == name &&
            variable_is_in_scope(&rows[i], frame_bytecode_index(evaluation->frame))) {
            return read_variable(evaluation, &rows[i]);
        }
    }
    return no_operand;
}

/* ---- Fields ---- */

static Operand read_field(Evaluation *evaluation, const Field *field, Operand instance) {
    if (field->access & ACCESS_STATIC) return read_static(evaluation, field);
    const Object *object = object_of(instance);
    return object ? operand_of(evaluation, field->type, sandbox_read_field(object, field))
                  : no_operand;
}

/* An inner class keeps a variable that it captures as val$name, and the object around it as
 * this$0, this$1 or the like. */
static const Field *find_hidden_field(const Class *class, const char *prefix, const char *name) {
    for (int i = 0; i < class->field_count; i++) {
        const char *text = class->fields[i].name->text;
        if (strncmp(text, prefix, strlen(prefix)) != 0) continue;
        if (!name || strcmp(text + strlen(prefix), name) == 0) return &class->fields[i];
    }
    return NULL;
}

Enclosing enclosing_first(Evaluation *evaluation) {
    Operand instance = find_variable(evaluation, SYMBOL("this"));
    return (Enclosing){evaluation->frame->method->owner, instance};
}

Enclosing enclosing_next(Evaluation *evaluation, Enclosing inner) {
    const char *name = inner.class->name->text;
    const char *dollar = strrchr(name, '$');
    Class *outer =
        dollar ? find_class(evaluation, symbol_intern(name, dollar - name), false) : NULL;
    const Field *link = outer ? find_hidden_field(inner.class, "this$", NULL) : NULL;
    Operand instance = link ? read_field(evaluation, link, inner.instance) : no_operand;
    const Object *object = object_of(instance);
    return (Enclosing){outer,
                       object && class_is_subtype(object->class, outer) ? instance : no_operand};
}

static Operand find_enclosing_field(Evaluation *evaluation, const Symbol *name) {
    Enclosing scope = enclosing_first(evaluation);
    for (; scope.class; scope = enclosing_next(evaluation, scope)) {
        const Field *field = class_find_field(scope.class, name, NULL);
        if (!field) field = find_hidden_field(scope.class, "val$", name->text);
        Operand value = field ? read_field(evaluation, field, scope.instance) : no_operand;
        if (is_found(value)) return value;
    }
    return no_operand;
}

static void offer_fields(Nearest *nearest, const Class *class, int required_access) {
    for (; class; class = class->super) {
        for (int i = 0; i < class->field_count; i++) {
            const Field *field = &class->fields[i];
            if ((field->access & required_access) != required_access) continue;
            if (!(field->access & ACCESS_SYNTHETIC)) nearest_offer(nearest, field->name->text);
        }
    }
}

static Operand fail_for_name(Evaluation *evaluation, const Symbol *name) {
    const Frame *frame = evaluation->frame;
    Nearest nearest = nearest_begin(name->text);
    const LocalVariable *rows;
    bool is_out_of_scope = false;
    for (int i = variables_of(frame, false, &rows) - 1; i >= 0; i--) {
        is_out_of_scope |= rows[i].name == name;
        if (variable_is_in_scope(&rows[i], frame_bytecode_index(frame))) {
            nearest_offer(&nearest, rows[i].name->text);
        }
    }
    Enclosing scope = enclosing_first(evaluation);
    for (; scope.class; scope = enclosing_next(evaluation, scope))
        offer_fields(&nearest, scope.class, object_of(scope.instance) ? 0 : ACCESS_STATIC);
    Buffer place = {.outside = true};
    append_place(&place, frame);
    bool has_names =
        frame_is_native(frame) || method_local_variables(frame->method->info, &rows) >= 0;
    fail(evaluation, OUTCOME_UNKNOWN, "%s %s at %s%s%s", name->text,
         is_out_of_scope ? "has no value yet, or no longer," : "is no variable or field",
         place.data, has_names ? "" : ", which was compiled without -g", nearest_advice(&nearest));
    buffer_clear(&place);
    return no_operand;
}

/* ---- Classes ---- */

static Class *find_joined(Evaluation *evaluation, const char *prefix, int prefix_length,
                          const char *separator, const Symbol *name, bool is_needed) {
    Buffer joined = {.outside = true};
    buffer_format(&joined, "%.*s%s%s", prefix_length, prefix, separator, name->text);
    const Symbol *symbol = symbol_intern(joined.data, joined.length);
    buffer_clear(&joined);
    return find_class(evaluation, symbol, is_needed);
}

static Class *find_nested(Evaluation *evaluation, const Class *outer, const Symbol *name,
                          bool is_needed) {
    return find_joined(evaluation, outer->name->text, (int)outer->name->length, "$", name,
                       is_needed);
}

static bool has_simple_name(const Symbol *class_name, const Symbol *name) {
    if (class_name->length <= name->length) return class_name == name;
    const char *end = class_name->text + class_name->length - name->length;
    return (end[-1] == '/' || end[-1] == '$') && strcmp(end, name->text) == 0;
}

static Class *find_imported(Evaluation *evaluation, const Symbol *name, bool is_needed) {
    static const char *const packages[] = {"java/lang/", "java/util/", "java/math/", "java/time/"};
    const Class *from = evaluation->frame->method->owner;
    const ClassFile *file = evaluation->frame->method->info->file;
    for (int i = 1; i < file->constant_count; i++) {
        if (constant_tag(file, i) == CONSTANT_CLASS &&
            has_simple_name(constant_symbol(file, i), name)) {
            return find_class(evaluation, constant_symbol(file, i), is_needed);
        }
    }
    int package_length = (int)(simple_name(from->name) - from->name->text);
    Class *class = find_joined(evaluation, from->name->text, package_length, "", name, is_needed);
    for (size_t i = 0; !class && i < COUNT_OF(packages); i++)
        class = find_joined(evaluation, "", 0, packages[i], name, is_needed);
    return class;
}

static Class *find_simple_class(Evaluation *evaluation, const Symbol *name) {
    Class *class = find_imported(evaluation, name, false);
    if (class || !isupper((uint8_t)*name->text)) return class;
    for (class = class_next(NULL); class; class = class_next(class)) {
        bool is_of_program = class->file && !class->file->is_from_image;
        if (is_of_program && has_simple_name(class->name, name)) return class;
    }
    /* Only the running thread could load it. */
    return find_imported(evaluation, name, evaluation->thread == thread_current());
}

/* Appends "java/util/" for java.util. */
static void append_package(Buffer *text, const Node *node) {
    if (node->kind == NODE_FIELD) append_package(text, child_of(node, 0));
    buffer_format(text, "%s/", node->name->text);
}

static Class *find_in_package(Evaluation *evaluation, const Node *node) {
    if (!isupper((uint8_t)*node->name->text)) return NULL;
    Buffer package = {.outside = true};
    append_package(&package, child_of(node, 0));
    Class *class = find_joined(evaluation, "", 0, package.data, node->name,
                               evaluation->thread == thread_current());
    buffer_clear(&package);
    return class;
}

/* ---- Names ---- */

static Operand class_operand(Class *class) {
    return (Operand){TYPE_VOID, .class = class};
}

static Operand fail_for_field(Evaluation *evaluation, const Class *class, const Symbol *name,
                              int access) {
    Nearest nearest = nearest_begin(name->text);
    offer_fields(&nearest, class, access);
    return fail(evaluation, OUTCOME_WRONG, "%s has no %sfield %s%s", simple_name(class->name),
                access ? "static " : "", name->text, nearest_advice(&nearest));
}

static Operand member_of_class(Evaluation *evaluation, Class *class, const Symbol *name) {
    if (name == SYMBOL("class")) {
        return operand_of(evaluation, TYPE_OBJECT, (Cell){.slot = object_value(class->mirror)});
    }
    Enclosing scope = name == SYMBOL("this") ? enclosing_first(evaluation) : (Enclosing){0};
    for (; scope.class; scope = enclosing_next(evaluation, scope)) {
        if (scope.class == class && object_of(scope.instance)) return scope.instance;
    }
    const Field *field = class_find_field(class, name, NULL);
    if (field && (field->access & ACCESS_STATIC)) return read_static(evaluation, field);
    Class *nested = find_nested(evaluation, class, name, evaluation->thread == thread_current());
    return nested ? class_operand(nested) : fail_for_field(evaluation, class, name, ACCESS_STATIC);
}

static Operand member_of_value(Evaluation *evaluation, Operand owner, const Node *node) {
    const Object *object = object_of(owner);
    if (owner.type != TYPE_OBJECT) {
        return fail(evaluation, OUTCOME_WRONG, "%.*s is %s, which has no fields",
                    SOURCE_OF(child_of(node, 0)), type_name_of(owner));
    }
    if (!object) {
        return fail(evaluation, OUTCOME_FAILED, "threw NullPointerException: %.*s is null",
                    SOURCE_OF(child_of(node, 0)));
    }
    if (object->class->component && node->name == SYMBOL("length")) {
        return (Operand){TYPE_INT, .primitive = int_value(((const Array *)object)->length)};
    }
    bool is_own = child_of(node, 0)->kind == NODE_NAME && child_of(node, 0)->name == SYMBOL("this");
    const Field *field =
        is_own ? class_find_field(evaluation->frame->method->owner, node->name, NULL) : NULL;
    if (!field) field = class_find_field(object->class, node->name, NULL);
    return field ? read_field(evaluation, field, owner)
                 : fail_for_field(evaluation, object->class, node->name, 0);
}

/* Finds nothing for what may be a package. */
static Operand look_up(Evaluation *evaluation, const Node *node, bool wants_class) {
    if (node->kind != NODE_NAME && node->kind != NODE_FIELD) return evaluate(evaluation, node);
    if (node->kind == NODE_NAME) {
        Operand found = wants_class ? no_operand : find_variable(evaluation, node->name);
        if (!is_found(found) && !wants_class) found = find_enclosing_field(evaluation, node->name);
        return is_found(found) ? found : class_operand(find_simple_class(evaluation, node->name));
    }
    Operand owner = look_up(evaluation, child_of(node, 0), wants_class);
    if (!is_found(owner)) return class_operand(find_in_package(evaluation, node));
    return owner.class ? member_of_class(evaluation, owner.class, node->name)
                       : member_of_value(evaluation, owner, node);
}

Operand evaluate_name(Evaluation *evaluation, const Node *node) {
    Operand found = look_up(evaluation, node, false);
    if (is_found(found) || evaluation->outcome) return found;
    while (node->kind == NODE_FIELD)
        node = child_of(node, 0);
    return fail_for_name(evaluation, node->name);
}

Class *evaluate_class(Evaluation *evaluation, const Node *node) {
    Class *class = NULL;
    if (node->kind != NODE_ARRAY_TYPE) {
        class = look_up(evaluation, node, true).class;
    } else if (node->type != TYPE_OBJECT) {
        class = class_of_primitive_array(node->type);
    } else if ((class = evaluate_class(evaluation, child_of(node, 0)))) {
        class = find_joined(evaluation, class->component ? "[" : "[L", 2, class->name->text,
                            class->component ? SYMBOL("") : SYMBOL(";"), true);
    }
    if (!class) fail(evaluation, OUTCOME_WRONG, "there is no class %.*s", SOURCE_OF(node));
    return class;
}
