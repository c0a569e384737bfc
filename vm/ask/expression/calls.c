/* Chooses among a method's overloads. Each way of passing an argument has a cost, in the order of
 * Java's own preference, and the cheapest method is called. */
#include "evaluation.h"

#include "../names.h"
#include "vitro/base/object.h"

#include <string.h>

enum {
    INTERFACE_COST = 100,
    OBJECT_COST = 200,
    BOXING_COST = 100 * 1000,
    VARARGS_COST = 100 * BOXING_COST,
    NO_FIT = -1,
};

typedef struct Choice {
    Evaluation *evaluation;
    const Symbol *name;
    const Operand *arguments;
    int count;
    bool needs_static;
    const Method *best;
    int64_t best_cost;
    bool has_name; /* some method has it, whether or not it fits */
} Choice;

bool has_supertype(const Class *class, const Symbol *name) {
    for (; class; class = class->super) {
        if (class->name == name) return true;
        for (int i = 0; i < class->interface_count; i++) {
            if (has_supertype(class->interfaces[i], name)) return true;
        }
    }
    return false;
}

/* ---- Costs ---- */

static int widening_cost(Type from, Type to) {
    static const char order[] = "BSIJFD";
    if (from == to) return 0;
    const char *start = strchr(order, from == TYPE_CHAR ? TYPE_SHORT : from);
    const char *end = strchr(order, to);
    return start && end && end > start ? (int)(end - start) : NO_FIT;
}

static int subtype_cost(const Class *class, const char *parameter) {
    size_t length = descriptor_skip(parameter) - parameter;
    if (*parameter == '[') {
        if (!class->component) return NO_FIT;
        if (class->element_type == TYPE_OBJECT)
            return subtype_cost(class->component, parameter + 1);
        return parameter[1] == (char)class->element_type ? 0 : NO_FIT;
    }
    if (*parameter != 'L') return NO_FIT;
    const Symbol *name = symbol_intern(parameter + 1, length - 2);
    if (name == SYMBOL("java/lang/Object")) return OBJECT_COST;
    for (uint32_t depth = 0; depth <= class->depth; depth++) {
        if (class->ancestors[depth]->name == name) return (int)(class->depth - depth);
    }
    return has_supertype(class, name) ? INTERFACE_COST : NO_FIT;
}

static int argument_cost(Evaluation *evaluation, Operand argument, const char *parameter) {
    Type type = type_of_descriptor(parameter);
    int cost = NO_FIT;
    if (type != TYPE_OBJECT) {
        cost = widening_cost(unbox(argument).type, type);
    } else if (argument.type != TYPE_OBJECT) {
        const Class *class = find_class(evaluation, symbol_of(box_name(argument.type)), true);
        if (class) cost = subtype_cost(class, parameter);
    } else if (object_of(argument)) {
        cost = subtype_cost(object_of(argument)->class, parameter);
    } else {
        /* A variable that holds null has lost its type, and most methods for Object accept null. */
        cost = strncmp(parameter, "Ljava/lang/Object;", strlen("Ljava/lang/Object;")) != 0;
    }
    bool is_boxed = (type == TYPE_OBJECT) != (argument.type == TYPE_OBJECT);
    return cost != NO_FIT && is_boxed ? cost + BOXING_COST : cost;
}

static bool is_last(const char *parameter) {
    return *descriptor_skip(parameter) == ')';
}

/* With `spreads`, the last parameter is an array that takes all the remaining arguments. */
static int64_t method_cost(const Choice *choice, const Method *method, bool spreads) {
    const char *parameter = method->descriptor->text + 1;
    int64_t total = spreads ? VARARGS_COST : 0;
    for (int i = 0; i < choice->count; i++) {
        if (*parameter == ')') return NO_FIT;
        bool is_element = spreads && is_last(parameter);
        int cost = argument_cost(choice->evaluation, choice->arguments[i], parameter + is_element);
        if (cost == NO_FIT) return NO_FIT;
        total += cost;
        if (!is_element) parameter = descriptor_skip(parameter);
    }
    return (spreads ? *parameter == '[' && is_last(parameter) : *parameter == ')') ? total : NO_FIT;
}

/* ---- The choice ---- */

static void consider_class(Choice *choice, const Class *class) {
    for (int i = 0; i < class->method_count; i++) {
        const Method *method = class->methods[i];
        if (method->name != choice->name || (choice->needs_static && !method_is_static(method)))
            continue;
        choice->has_name = true;
        int64_t cost = method_cost(choice, method, false);
        if (cost == NO_FIT && (method->access & ACCESS_VARARGS))
            cost = method_cost(choice, method, true);
        if (cost == NO_FIT || (choice->best && cost >= choice->best_cost)) continue;
        choice->best = method;
        choice->best_cost = cost;
    }
}

static void consider_with_supertypes(Choice *choice, const Class *class) {
    for (const Class *each = class; each; each = each->super)
        consider_class(choice, each);
    for (; class && !choice->needs_static && !(choice->best && !choice->best_cost);
         class = class->super) {
        for (int i = 0; i < class->interface_count; i++)
            consider_with_supertypes(choice, class->interfaces[i]);
    }
}

static Operand fail_for_method(const Choice *choice, const Class *class) {
    Buffer detail = {.outside = true};
    buffer_append(&detail, "", 0);
    if (choice->has_name) {
        for (int i = 0; i < choice->count; i++) {
            buffer_format(&detail, "%s%s", i ? ", " : " that takes (",
                          type_name_of(choice->arguments[i]));
        }
        buffer_format(&detail, choice->count ? ")" : " without arguments");
    } else {
        Nearest nearest = nearest_begin(choice->name->text);
        for (const Class *each = class; each; each = each->super) {
            for (int i = 0; i < each->method_count; i++) {
                const Method *method = each->methods[i];
                if (*method->name->text == '<' || (method->access & ACCESS_SYNTHETIC)) continue;
                if (!choice->needs_static || method_is_static(method))
                    nearest_offer(&nearest, method->name->text);
            }
        }
        buffer_format(&detail, "%s", nearest_advice(&nearest));
    }
    bool is_constructor = choice->name == SYMBOL("<init>");
    Operand nothing =
        fail(choice->evaluation, OUTCOME_WRONG, "%s has no %s%s%s", simple_name(class->name),
             is_constructor         ? "constructor"
             : choice->needs_static ? "static method "
                                    : "method ",
             is_constructor ? "" : choice->name->text, detail.data);
    buffer_clear(&detail);
    return nothing;
}

/* ---- The call ---- */

static Operand pass_as(Evaluation *evaluation, Operand argument, const char *parameter) {
    Type type = type_of_descriptor(parameter);
    if (type == TYPE_OBJECT)
        return argument.type == TYPE_OBJECT ? argument : box(evaluation, argument);
    argument = unbox(argument);
    return (Operand){type, convert(argument.primitive, argument.type, type),
                     .origin = argument.origin};
}

static Operand call_chosen(const Choice *choice, Operand receiver) {
    Evaluation *evaluation = choice->evaluation;
    Operand passed[choice->count + 2];
    int count = 0;
    if (!method_is_static(choice->best)) passed[count++] = receiver;
    bool spreads = choice->best_cost >= VARARGS_COST;
    const char *parameter = choice->best->descriptor->text + 1;
    int taken = 0;
    for (; *parameter != ')' && !(spreads && is_last(parameter));
         parameter = descriptor_skip(parameter))
        passed[count++] = pass_as(evaluation, choice->arguments[taken++], parameter);
    if (spreads) {
        for (int i = taken; i < choice->count; i++)
            passed[count + i - taken] = pass_as(evaluation, choice->arguments[i], parameter + 1);
        passed[count] = make_array(evaluation, parameter, passed + count, choice->count - taken);
        count++;
    }
    return call(evaluation, choice->best, passed, count);
}

static Choice begin_choice(Evaluation *evaluation, const Node *node, const Symbol *name,
                           Operand *arguments) {
    int count = (int)node->children.count - 1;
    for (int i = 0; i < count; i++)
        arguments[i] = evaluate(evaluation, child_of(node, i + 1));
    return (Choice){evaluation, name, arguments, .count = count};
}

static Operand call_unqualified(Choice *choice) {
    Enclosing innermost = enclosing_first(choice->evaluation);
    Enclosing scope = innermost;
    do {
        choice->needs_static = !object_of(scope.instance);
        consider_with_supertypes(choice, scope.class);
        if (choice->best) return call_chosen(choice, scope.instance);
        if (choice->has_name) return fail_for_method(choice, scope.class);
        scope = enclosing_next(choice->evaluation, scope);
    } while (scope.class);
    choice->needs_static = !object_of(innermost.instance);
    return fail_for_method(choice, innermost.class);
}

Operand evaluate_call(Evaluation *evaluation, const Node *node) {
    const Node *owner = child_of(node, 0);
    Operand receiver = owner ? evaluate_name(evaluation, owner) : (Operand){0};
    Operand arguments[node->children.count];
    Choice choice = begin_choice(evaluation, node, node->name, arguments);
    if (evaluation->outcome) return (Operand){.type = TYPE_OBJECT};
    if (!owner) return call_unqualified(&choice);
    if (!receiver.class && receiver.type != TYPE_OBJECT) {
        return fail(evaluation, OUTCOME_WRONG, "%.*s is %s, which has no methods", SOURCE_OF(owner),
                    type_name_of(receiver));
    }
    if (!receiver.class && !object_of(receiver)) {
        return fail(evaluation, OUTCOME_FAILED, "threw NullPointerException: %.*s is null",
                    SOURCE_OF(owner));
    }
    const Class *class = receiver.class ? receiver.class : object_of(receiver)->class;
    choice.needs_static = receiver.class != NULL;
    consider_with_supertypes(&choice, class);
    return choice.best ? call_chosen(&choice, receiver) : fail_for_method(&choice, class);
}

Operand evaluate_new(Evaluation *evaluation, const Node *node) {
    Class *class = evaluate_class(evaluation, child_of(node, 0));
    Operand arguments[node->children.count];
    Choice choice = begin_choice(evaluation, node, SYMBOL("<init>"), arguments);
    if (evaluation->outcome) return (Operand){.type = TYPE_OBJECT};
    consider_class(&choice, class);
    choice.has_name = true;
    if (!choice.best) return fail_for_method(&choice, class);
    Operand object = make_object(evaluation, class);
    call_chosen(&choice, object);
    return object;
}
