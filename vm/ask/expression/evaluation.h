/* What the files that evaluate an expression share. An evaluation's first failure sticks, and each
 * function then returns a value that means nothing. In the VM, a function may collect. */
#ifndef VITRO_ASK_EVALUATION_H
#define VITRO_ASK_EVALUATION_H

#include "expression.h"
#include "sandbox.h"

typedef struct Evaluation {
    Thread *thread;
    const Frame *frame;
    const Frame *callee;
    bool is_in_vm; /* and not in the sandbox */
    Outcome outcome;
    Buffer problem;
} Evaluation;

typedef struct Operand {
    Type type; /* TYPE_VOID for a class, or the result of a void method */
    Slot primitive;
    Handle reference; /* NULL for null */
    Class *class;     /* if the operand is a class's name */
    Location origin;
} Operand;

static inline Object *object_of(Operand operand) {
    return operand.reference ? *operand.reference : NULL;
}

static inline Slot slot_of(Operand operand) {
    return operand.type == TYPE_OBJECT ? object_value(object_of(operand)) : operand.primitive;
}

#define SOURCE_OF(node) (int)(node)->source.length, (const char *)(node)->source.data

/* evaluate.c */

/* Fails for a class's name, and for a method without a result. */
Operand evaluate(Evaluation *evaluation, const Node *node);
Operand fail(Evaluation *evaluation, Outcome outcome, const char *format, ...) PRINTF_LIKE(3);
const char *type_name_of(Operand operand);

/* machine.c does the work in the sandbox or in the VM. */

Operand operand_of(Evaluation *evaluation, Type type, Cell cell);
Operand make_string(Evaluation *evaluation, Bytes text);
Operand make_object(Evaluation *evaluation, Class *class);
Operand make_array(Evaluation *evaluation, const char *descriptor, const Operand *elements,
                   int count);
/* The arguments have the parameters' types, after any receiver. It selects by the receiver. */
Operand call(Evaluation *evaluation, const Method *method, const Operand *arguments, int count);
Operand read_static(Evaluation *evaluation, const Field *field);
Operand box(Evaluation *evaluation, Operand primitive);
/* Anything but a box is returned as it is. */
Operand unbox(Operand operand);
const char *box_name(Type type);
/* NULL if there is none. The sandbox sees only loaded classes, and gives up if `is_needed`. */
Class *find_class(Evaluation *evaluation, const Symbol *name, bool is_needed);

/* lookup.c */

/* For a name or a field. The result may be a class. */
Operand evaluate_name(Evaluation *evaluation, const Node *node);
Class *evaluate_class(Evaluation *evaluation, const Node *node);
/* These two walk outward from the frame's class through the classes around it. `instance` is the
 * `this` of each, or null. */
typedef struct Enclosing {
    Class *class;
    Operand instance;
} Enclosing;

Enclosing enclosing_first(Evaluation *evaluation);
Enclosing enclosing_next(Evaluation *evaluation, Enclosing inner);

/* calls.c */

Operand evaluate_call(Evaluation *evaluation, const Node *node);
Operand evaluate_new(Evaluation *evaluation, const Node *node);
/* Whether the class, or one of its supertypes, has that name. */
bool has_supertype(const Class *class, const Symbol *name);

/* operators.c */

Operand evaluate_unary(Evaluation *evaluation, const Node *node);
Operand evaluate_binary(Evaluation *evaluation, const Node *node);
Operand evaluate_cast(Evaluation *evaluation, const Node *node);
bool evaluate_condition(Evaluation *evaluation, const Node *node);
/* A primitive, or what a box holds. */
Operand evaluate_primitive(Evaluation *evaluation, const Node *node);

#endif
