/* Variable tables made from the type flow. A variable is a run of bytecodes over which one slot
 * keeps one type. */
#include "vitro/base/world.h"
#include "vitro/classfile/flow.h"
#include "vitro/explain/explain.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Variables {
    int count;
    LocalVariable rows[];
} Variables;

typedef struct Run {
    ValueType type; /* VALUE_TOP while the slot holds no variable */
    int number;     /* in the variable's name */
    int start;
} Run;

typedef struct Survey {
    Flow *flow;
    Run *runs;                /* by slot */
    int used_slots;           /* the runs from here on are all VALUE_TOP */
    LocalVariable *arguments; /* by slot; only the name and the descriptor are set */
    Buffer rows;
} Survey;

static const Symbol *numbered_name(const char *prefix, int number) {
    char name[sizeof "local65535"];
    snprintf(name, sizeof name, "%s%u", prefix, (uint16_t)number);
    return symbol_of(name);
}

/* As `javac -parameters` records it. */
static const Symbol *parameter_name(const MethodInfo *method, int position) {
    enum { ROW_SIZE = 4 };
    Bytes table = attribute_find(method->file, method->attributes, "MethodParameters");
    size_t offset = 1 + (size_t)position * ROW_SIZE;
    int index = offset + ROW_SIZE <= table.length ? read_u16_at(table.data + offset) : 0;
    if (constant_tag(method->file, index) != CONSTANT_UTF8) return numbered_name("arg", position);
    return constant_symbol(method->file, index);
}

static void name_arguments(const MethodInfo *method, LocalVariable *argument) {
    if (!(method->access & ACCESS_STATIC)) {
        argument->name = SYMBOL("this");
        argument++->descriptor = value_descriptor(value_named(method->file->name));
    }
    int position = 0;
    for (const char *at = method->descriptor->text + 1; *at != ')'; at = descriptor_skip(at)) {
        argument->name = parameter_name(method, position++);
        argument->descriptor = symbol_intern(at, descriptor_skip(at) - at);
        argument += type_slots(type_of_descriptor(at));
    }
}

/* An argument stays the same variable until a value of another kind is stored in it. */
static const LocalVariable *argument_holding(const Survey *survey, int slot, ValueType type) {
    if (slot >= survey->flow->method->argument_slots) return NULL;
    const LocalVariable *argument = &survey->arguments[slot];
    ValueType kind = value_is_reference(type) ? VALUE_OBJECT : type;
    bool fits = argument->name && value_of_letter(argument->descriptor->text[0]) == kind;
    return fits ? argument : NULL;
}

static void end_run(Survey *survey, int slot, int end) {
    Run run = survey->runs[slot];
    if (run.type == VALUE_TOP) return;
    LocalVariable row = {.start = run.start, .length = end - run.start, .slot = slot};
    const LocalVariable *argument = argument_holding(survey, slot, run.type);
    const char *prefix = slot < survey->flow->method->max_locals ? "local" : "$op";
    row.name = argument ? argument->name : numbered_name(prefix, run.number);
    row.descriptor = argument ? argument->descriptor : value_descriptor(run.type);
    buffer_append(&survey->rows, &row, sizeof row);
}

static void observe(Survey *survey, int slot, Run now) {
    Run *run = &survey->runs[slot];
    if (run->type == now.type && run->number == now.number) return;
    bool is_local = slot < survey->flow->method->max_locals;
    if (is_local && value_is_reference(run->type) && value_is_reference(now.type)) {
        /* Null says nothing about a variable's type. */
        if (run->type == VALUE_NULL) run->type = now.type;
        if (now.type == VALUE_NULL || now.type == run->type) return;
        if (argument_holding(survey, slot, now.type)) return;
    }
    end_run(survey, slot, now.start);
    *run = now;
}

static ValueType shown_type(const Flow *flow, int slot) {
    SlotKind kind = flow_slot_kind(flow, slot);
    return kind == KIND_NONE || kind == KIND_RETURN_ADDRESS ? VALUE_TOP : flow->state->slots[slot];
}

/* Looks at the slots from `first` up to `end`, which is `first` where the code is never reached. */
static void observe_slots(Survey *survey, int at, int first, int end) {
    int number = first == survey->flow->method->max_locals ? 0 : first;
    for (int slot = first; slot < end; slot++) {
        observe(survey, slot, (Run){shown_type(survey->flow, slot), number, at});
        bool is_local = slot < survey->flow->method->max_locals;
        if (is_local || !value_is_half(survey->flow->state->slots[slot])) number++;
    }
    for (int slot = end; slot < survey->used_slots; slot++) {
        observe(survey, slot, (Run){VALUE_TOP, 0, at});
    }
    survey->used_slots = end;
}

static void survey_code(Survey *survey, bool of_operands) {
    Flow *flow = survey->flow;
    const MethodInfo *method = flow->method;
    int first = of_operands ? method->max_locals : 0;
    int at = 0;
    for (; at < (int)method->code_length; at += bytecode_decode(method, at).length) {
        int end = first;
        if (flow_seek(flow, at)) {
            end = of_operands ? flow_slot_count(flow, flow->state) : method->max_locals;
        }
        /* A row has no room for a higher slot number. */
        observe_slots(survey, at, first, end > UINT16_MAX ? UINT16_MAX : end);
    }
    observe_slots(survey, at, first, first);
}

static int compare_rows(const void *first, const void *second) {
    const LocalVariable *one = first;
    const LocalVariable *other = second;
    return one->slot != other->slot ? one->slot - other->slot : one->start - other->start;
}

static Variables *make_variables(const MethodInfo *method, bool of_operands) {
    LocalVariable arguments[ARGUMENT_SLOT_LIMIT + 1] = {0};
    name_arguments(method, arguments);
    Survey survey = {flow_analysed(method, true), .arguments = arguments, .rows.outside = true};
    survey.runs = flow_allocate(survey.flow,
                                (method->max_locals + method->max_stack + 1) * sizeof *survey.runs);
    survey_code(&survey, of_operands);

    Variables *variables = store_allocate(sizeof *variables + survey.rows.length);
    variables->count = (int)(survey.rows.length / sizeof(LocalVariable));
    if (variables->count) memcpy(variables->rows, survey.rows.data, survey.rows.length);
    qsort(variables->rows, variables->count, sizeof(LocalVariable), compare_rows);
    buffer_clear(&survey.rows);
    return variables;
}

static int variables_of(const MethodInfo *method, bool of_operands, const LocalVariable **rows) {
    *rows = NULL;
    if (!method->code) return 0;
    TypeFlow *results = flow_results(method);
    Variables **kept = of_operands ? &results->inferred_operands : &results->inferred_locals;
    if (!*kept) *kept = make_variables(method, of_operands);
    *rows = (*kept)->rows;
    return (*kept)->count;
}

int explain_inferred_variables(const MethodInfo *method, const LocalVariable **rows) {
    return variables_of(method, false, rows);
}

int explain_operand_variables(const MethodInfo *method, const LocalVariable **rows) {
    return variables_of(method, true, rows);
}

int explain_variables(const MethodInfo *method, const LocalVariable **rows) {
    int count = method_local_variables(method, rows);
    return count >= 0 ? count : explain_inferred_variables(method, rows);
}

const LocalVariable *explain_variable_at(const MethodInfo *method, int slot, int bytecode_index) {
    const LocalVariable *rows;
    int count = explain_variables(method, &rows);
    for (int i = 0; i < count; i++) {
        if (rows[i].slot == slot && variable_is_in_scope(&rows[i], bytecode_index)) return &rows[i];
    }
    return NULL;
}

const Symbol *explain_reference_type(const MethodInfo *method, int bytecode_index, int slot) {
    Flow *flow = flow_analysed(method, true);
    if (!flow_seek(flow, bytecode_index) || slot >= flow_slot_count(flow, flow->state)) return NULL;
    ValueType type = flow->state->slots[slot];
    return value_name(type) ? value_descriptor(type) : NULL;
}
