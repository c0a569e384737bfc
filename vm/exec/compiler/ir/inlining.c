/* Chooses the calls to inline, and builds them in the slots that their frames would have had. */
#include "builder.h"

#include "vitro/base/world.h"
#include "vitro/options/options.h"

#include <math.h>
#include <stdlib.h>

/* Sizes are in instructions. */
enum {
    TINY = 10,
    SMALL = 40,
    LARGE = 160,
    LARGEST_UNIT = 900,          /* beyond this, only tiny methods are inlined */
    LARGEST_UNIT_OF_TINY = 1500, /* and beyond this none */
    LARGEST_INLINED_UNIT = 300,  /* a callee with more code of its own is called */
    DEEPEST = 16,
};

static int end_of_frame(const Method *method, int locals) {
    const MethodInfo *info = method->info;
    return locals + info->max_locals + (int)(sizeof(Frame) / sizeof(Slot)) + info->max_stack + 1;
}

void depend_on(Method *method) {
    List *methods = &builder.unit->methods;
    for (uint32_t i = 0; i < methods->count; i++) {
        if (methods->items[i] == method) return;
    }
    list_add(methods, method);
}

void enter_scope(Scope *scope, Method *method, const Shape *shape, int locals) {
    Scope *caller = builder.scope;
    InlinedFrame *record = malloc(sizeof *record);
    if (!record) fatal("the compiler is out of memory");
    *scope = (Scope){method,
                     shape,
                     caller,
                     .record = record,
                     .locals = locals,
                     .frame = locals + method->info->max_locals,
                     .end = end_of_frame(method, locals),
                     .depth = caller ? caller->depth + 1 : 0,
                     .frequency = 1};
    *record = (InlinedFrame){method, caller ? caller->record : NULL,
                             caller ? caller->instruction : NULL, scope->frame};
    list_add(&builder.unit->frames, record);
    depend_on(method);
    int32_t extent = scope->end * (int32_t)sizeof(Slot);
    if (extent > builder.unit->stack_extent) builder.unit->stack_extent = extent;
    builder.scope = scope;
}

double frequency_of_call(void) {
    const double unknown = 0.1;
    const Scope *scope = builder.scope;
    const Site *site = site_of(scope->shape, scope->instruction);
    bool is_known = site && scope->shape->profile->clock > 0;
    return scope->frequency *
           (is_known ? fmin(1, site_frequency(scope->shape->profile, site)) : unknown);
}

static int times_inlined(const Method *method) {
    int count = 0;
    for (const Scope *scope = builder.scope; scope; scope = scope->caller)
        count += scope->method == method;
    return count;
}

static uint32_t compiled_size(const Method *method) {
    const Unit *unit = method->callable.executable->profile->sites[0].entry->unit;
    return unit ? unit->size : 0;
}

/* Tests get all the inlining, though their code is quick. */
bool is_sparing(void) {
    return builder.unit->effort == EFFORT_QUICK && !options.compile_after;
}

static bool fits_budget(const Method *callee, const Shape *shape, double frequency) {
    const double seldom = 0.01;
    const double often = 0.1;
    uint32_t so_far = builder.unit->size;
    if (is_sparing() && !callee->is_hidden && (shape->size > TINY || frequency < seldom))
        return false;
    /* The frames of method handles and lambdas only pass their arguments on. */
    if (shape->size <= TINY || (callee->is_hidden && shape->size <= SMALL)) {
        return so_far < LARGEST_UNIT_OF_TINY && (times_inlined(callee) <= 1 || callee->is_hidden);
    }
    if (so_far + shape->size > LARGEST_UNIT) return false;
    if (times_inlined(callee) > (shape->size <= SMALL)) return false;
    if (compiled_size(callee) > LARGEST_INLINED_UNIT) return false;
    return shape->size <= SMALL ? frequency >= seldom : shape->size <= LARGE && frequency >= often;
}

uint32_t estimated_size(const Instruction *instruction) {
    Operation operation = instruction->operation;
    if (operation < OP_CALL_STATIC || operation > OP_CALL_MEMBER_VIRTUAL) return 1;
    const Shape *callee = operation <= OP_CALL_MONOMORPHIC && instruction->method->info->code
                              ? shape_of_method(instruction->method)
                              : NULL;
    return callee ? callee->size : SMALL;
}

bool is_worth_inlining(Method *callee, double share) {
    const Scope *scope = builder.scope;
    if (!callee->info->code || !callee->callable.executable ||
        callee->callable.executable->intrinsic || scope->depth >= DEEPEST ||
        end_of_frame(callee, slot_of(scope->instruction->left)) > MOST_SLOTS ||
        !method_may_be_included(callee)) {
        return false;
    }
    const Shape *shape = shape_of_method(callee);
    return shape && fits_budget(callee, shape, frequency_of_call() * share);
}

void inline_call(Method *callee, double share) {
    /* A loop in the callee takes most of its clock, but its other calls are no rarer for that. */
    const double favour = 2;
    Scope *caller = builder.scope;
    int first = slot_of(caller->instruction->left);
    double frequency = fmin(1, frequency_of_call() * share * favour);
    spend_tick();
    Scope scope;
    enter_scope(&scope, callee, shape_of_method(callee), first);
    scope.frequency = frequency;
    forget_slots(first + callee->info->argument_slots);
    scope.caller_slots = copy_of_slots();
    if (!method_is_static(callee)) note_receiver();
    build_scope();
    join_paths(&scope.returns, NULL);
    list_clear(&scope.returns);
    builder.scope = caller;
    if (builder.path) finish_call(builder.path->slots[first]);
}

/* Whoever calls an instance method has checked the receiver. */
void note_receiver(void) {
    const Value *receiver = value_in(builder.scope->locals);
    if (!is_constant(receiver) && !is_known_not_null(receiver))
        learn(receiver, FACT_NOT_NULL, NULL);
}
