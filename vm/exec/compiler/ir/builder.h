/* Builds a unit's IR from the fast form, as LLVM's text.
 *
 * It runs the instructions abstractly. A path through the code knows which value is in each slot of
 * the JVM stack, so moves cost nothing and the IR is in SSA form from the start. A callee is
 * inlined by running it in the slots that its frame would have had.
 *
 * The builder reads the heap for hints, so nothing here may collect or switch threads. */
#ifndef VITRO_EXEC_COMPILER_BUILDER_H
#define VITRO_EXEC_COMPILER_BUILDER_H

#include "../units.h"
#include "vitro/classfile/opcodes.h"

enum { MOST_SLOTS = 512 };

/* The types of the IR. A slot has only bits, so a value is converted to whichever type its user
 * wants. The letters are those of `emit_line`. */
typedef enum IrType {
    IR_CONDITION = 'c',
    IR_INT = 'i',
    IR_LONG = 'l',
    IR_FLOAT = 'f',
    IR_DOUBLE = 'd',
    IR_POINTER = 'p',
    IR_BITS = 'b', /* of a constant whose type is not known */
} IrType;

/* Of two ints. The last two compare them as unsigned numbers. */
typedef enum Relation {
    EQUAL,
    UNEQUAL,
    LESS,
    AT_LEAST,
    GREATER,
    AT_MOST,
    BELOW,
    NOT_BELOW,
} Relation;

static inline Relation negated(Relation relation) {
    return relation ^ 1;
}

typedef struct Value {
    IrType type;
    int name; /* 0 for a constant */
    uint64_t bits;
    int home;        /* 1 + the slot of the JVM stack that holds it already; or 0 */
    Class *made;     /* its class, if this code has allocated it. It is then still in Eden */
    Object *guess;   /* what it will be, unless something unusual happens. Only a guard can tell */
    bool is_certain; /* it is the guess */
    bool has_stable_parts;              /* of an array whose elements are written once */
    const struct Value *buffer_address; /* of a long that is that, with something added */
    /* Of the result of a three-way comparison, so that a branch can compare for itself. */
    Operation comparison;
    const struct Value *operands[2];
    const struct Induction *induction; /* of an int; see counting.h */
    const struct Bound *bound;         /* of a condition: what holds if it is true */
} Value;

/* What a check has shown about a value. Paths share the facts of their common beginning. */
typedef enum FactKind { FACT_NOT_NULL, FACT_EXACT_CLASS, FACT_SUBTYPE, FACT_BOUND } FactKind;

typedef struct Fact {
    const Value *value;
    FactKind kind;
    Class *class;
    const struct Fact *earlier;
    int depth;
    const struct Bound *bound;
} Fact;

typedef struct Path {
    int label; /* of the block in which it goes on, while it is not the current path */
    const Value **slots;
    const Fact *facts;
    /* The label of an exit since which the code has changed nothing, or 0. Every check may use it:
     * the interpreter repeats the instructions from there, and meets the problem itself. */
    int safe_exit;
    const Value *ticks; /* the spare ticks are this value plus the change */
    int tick_change;
    int unchecked_ticks; /* spent since the last check */
    int tick_checks;     /* the most that any way here has passed */
} Path;

typedef struct Block {
    uint32_t first;
    uint32_t last;
    int order; /* in reverse postorder, from 1; 0 if it is not reached */
    bool is_visited;
    bool is_loop_head;
    bool is_doomed; /* it ends by leaving for the interpreter */
    /* The rest is of a loop's head. */
    bool *is_assigned; /* by local */
    bool *is_in_loop;  /* by a block's order */
} Block;

/* The control flow of the part of a method that is worth compiling. */
typedef struct Shape {
    Method *method;
    const Instruction *instructions;
    const Profile *profile; /* NULL if the method's sites have not been watched */
    uint32_t first;
    uint32_t last;
    Block **block_at; /* by a block's first instruction */
    List blocks;      /* in reverse postorder */
    uint32_t size;    /* in instructions */
} Shape;

/* One frame: the unit's own, or an inlined one. */
typedef struct Scope {
    Method *method;
    const Shape *shape;
    struct Scope *caller;
    const Instruction *instruction; /* the one being built */
    const InlinedFrame *record;
    int locals; /* these three are slots */
    int frame;
    int end;
    int depth;
    double frequency;           /* relative to the unit's busiest part */
    const Value **caller_slots; /* as they were at the call */
    int caller_exit;            /* the label of the block that stores those, once it exists */
    const Block *peeled_head;   /* of the loop whose first round is being built */
    int built_order;            /* of the block being built */
    struct Junction *junctions; /* by a block's order */
    List returns;               /* of Path */
} Scope;

typedef struct Builder {
    Unit *unit;
    Scope *scope;
    Path *path; /* NULL where no code can arrive */
    Buffer text;
    Buffer exits_text;
    Table alias_classes;
    Table shapes;
    List blocks_to_free;
    Area spare_memory;
    int last_name;
    bool is_cautious;    /* its bolder versions have left too often */
    bool is_irreducible; /* some loop has two ways in, so every slot needs a phi at its head */
    bool has_failed;
    bool has_calls;
} Builder;

/* The unit that is being built. There is one at a time. */
extern __attribute__((visibility("hidden"))) Builder builder;

/* ---- text.c ---- */

/* Zeroed, and freed when the unit is built. */
void *builder_allocate(size_t size);
void builder_free_all(void);
int new_label(void);

/* Appends a line. In the format, $ and a letter of IrType stand for a Value of that type, and $v
 * for one with its own type before it. $t is an IrType, $n an int, $N an int64_t, $s a string, $a
 * an address as a pointer, and $L a label. */
void emit_line(const char *format, ...);
/* The same, for an instruction that gives a value. */
Value *compute(IrType type, const char *format, ...);
Value *new_value(IrType type);
const Value *constant(IrType type, uint64_t bits);
const Value *address_constant(const void *address);
const Value *as_type(const Value *value, IrType type);
const Value *negation_of(const Value *condition);
void append_operand(Buffer *text, const Value *value, IrType type);
const char *type_name(IrType type);
IrType ir_type_of(Type type);
IrType ir_type_of_kind(SlotKind kind);

static inline bool is_constant(const Value *value) {
    return value->name == 0;
}

/* ---- memory.c ---- */

/* Accesses of different alias classes never overlap. A field's class is made from its offset. */
typedef enum AliasClass {
    ALIAS_ANY,
    ALIAS_CONSTANT, /* what cannot change while compiled code runs */
    ALIAS_STACK,
    ALIAS_VM, /* what compiled code never writes */
    ALIAS_CLASS,
    ALIAS_HEADER,
    ALIAS_LENGTH,
    ALIAS_CARD,
    ALIAS_TOP,
    ALIAS_NUMBER,
    ALIAS_OFF_HEAP,
    ALIAS_ELEMENTS,                      /* plus the Type */
    ALIAS_FIELDS = ALIAS_ELEMENTS + 256, /* plus the offset */
} AliasClass;

typedef struct Place {
    const Value *address;
    int alias_class;
} Place;

Place place_at(const Value *base, size_t offset, int alias_class);
Place field_place(const Value *object, size_t offset);
Place element_place(const Value *array, const Value *index, Type type);
Place stack_place(int slot);
/* Narrow integers are widened to ints, and narrowed again. */
Value *load(Place place, Type type);
void store(Place place, Type type, const Value *value);
Value *load_pointer(const Value *base, size_t offset);
/* Writes these slots to the JVM stack, for a callee. */
void store_arguments(int first, int end);
const Value *load_mirror(const Value *class);
const Value *load_class(const Value *object);
const Value *load_length(const Value *array);
/* With the collector's card, where that is needed. */
void store_in_object(const Value *object, Place place, Type type, const Value *value);
void require_index(const Value *array, const Value *index);
void append_alias_classes(Buffer *text);
bool build_field_access(const Instruction *instruction);
bool build_element_access(const Instruction *instruction);

/* ---- guesses.c: loads that note what they expect to find ---- */

const Value *certainly(Value *value, Object *object);
const Value *load_handle(Handle handle);
const Value *load_field(const Value *object, size_t offset, Type type);
const Value *load_static(const Value *mirror, const Class *class, size_t offset, Type type);
const Value *load_element(const Value *array, const Value *index, Type type);
/* The class that a java.lang.Class certainly stands for, or NULL. */
Class *certain_class(const Value *mirror);

/* ---- paths.c ---- */

static inline int slot_of(int32_t offset) {
    return builder.scope->frame + offset / (int32_t)sizeof(Slot);
}

const Value *value_in(int slot);

static inline const Value *value_at(int32_t offset) {
    return value_in(slot_of(offset));
}

static inline void produce(const Value *value) {
    builder.path->slots[slot_of(builder.scope->instruction->result)] = value;
}

void forget_slots(int first);
const Value **copy_of_slots(void);
/* Ends the current block, and returns the path on which the condition holds. The current path goes
 * on where it does not. The chance is that of the condition, or negative if it is not known. */
Path *branch_off(const Value *condition, double chance);
/* A copy of the current path, for a terminator that the caller emits. */
Path *fork_path(void);
/* Ends the current path for now, and returns it. */
Path *suspend_path(void);
void resume_path(Path *path);
/* Makes one current path of these. `kinds` are the scope's, or NULL. */
void join_paths(const List *paths, const FrameKinds *kinds);
void add_path(List *paths, Path *path);
/* Adds to a phi's list of incoming values, from the block of that label, which is the current one.
 */
void append_incoming(Buffer *phi, const Value *result, const Value *value, int label);
/* Does nothing if the list is empty. It frees the list. */
void emit_phi(const Value *result, Buffer *incoming);
/* What the kinds say of one of the scope's slots. */
SlotKind kind_in(const FrameKinds *kinds, int slot);
const Value *current_ticks(void);
void learn(const Value *value, FactKind kind, Class *class);
/* That holds on the path. It does nothing with NULL. */
void learn_bound(Path *path, const struct Bound *bound);
bool is_known_not_null(const Value *value);
Class *known_class(const Value *value);
bool is_known_subtype_of(const Value *value, const Class *class);
bool facts_include(const Fact *facts, const Fact *earlier);

/* ---- guards.c ---- */

/* The label of an exit that the current instruction may take before it changes anything. */
int safe_exit(void);
/* Goes on only if the condition holds. The current instruction must have changed nothing yet. */
void require(const Value *condition);
void require_not_null(const Value *value);
/* Leaves for the interpreter, which runs the instruction at that position. */
void leave_at(const Instruction *position, ExitKind kind);
/* Follows a call that was not inlined. */
void check_after_call(const Value *result, const Value *ticks);
/* Follows whatever the interpreter must not repeat. */
void note_effect(void);
void check_ticks(void);
/* Makes sure that the current instruction may spend a tick. It may check, as `require` does. */
void reserve_tick(void);
void spend_tick(void);
void append_common_exit(Buffer *text);

/* ---- shape.c ---- */

/* Of the whole method, or of the loop between those instructions. */
const Shape *shape_of(Method *method, uint32_t first, uint32_t last);
const Shape *shape_of_method(Method *method);
/* NULL unless it has been watched. */
const Site *site_of(const Shape *shape, const Instruction *instruction);
/* Whether a conditional branch has, as far as is known, never gone that way. */
bool is_never_taken(const Shape *shape, const Instruction *branch, bool to_target);
/* Whether the instruction has not been seen to run, and so is left to the interpreter. */
bool is_never_reached(const Shape *shape, const Instruction *instruction);
/* The operands below this depth are all that the instruction and its successors can need. */
int live_depth(const Shape *shape, const Instruction *instruction);
FrameKinds kinds_at(const Shape *shape, const Instruction *instruction);

/* ---- flow.c ---- */

/* Builds the current scope from the current path. Its returns are in the scope afterwards, with the
 * result in the slot of its first local. */
void build_scope(void);
/* Ends the current path at that instruction of the scope. */
void go_to(const Instruction *target);

/* ---- loops.c. Those that begin a loop go on with the current path, at its head. ---- */

/* Innermost loops that are small, go round many times, and make no call that is not tiny. */
bool is_worth_peeling(const Block *head);
/* For one of those: whether it seldom ends. */
bool is_worth_counting(const Block *head);
struct Loop *begin_checked_round(const Block *block, const FrameKinds *kinds);
/* `checked` is the copy whose round has just been built, or NULL. */
struct Loop *begin_loop(const Block *block, const FrameKinds *kinds, struct Loop *checked);
/* Ends the current path at the loop's head. */
void go_round(struct Loop *loop);
/* Once all the paths to its head are known. */
void end_loop(struct Loop *loop);

/* ---- The families of instructions. Each gives false for one that is not its own. ---- */

bool build_control(const Instruction *instruction);
bool build_move(const Instruction *instruction);
bool build_arithmetic(const Instruction *instruction);
bool build_object_use(const Instruction *instruction);
bool build_call(const Instruction *instruction);

/* control.c */
const Value *compare_ints(Relation relation, const Value *left, const Value *right);

/* objects.c */
const Value *has_class(const Value *object, const Class *class);
void require_exact_class(const Value *object, Class *class);
/* The one class that the site has seen, if it may be counted on. */
Class *only_class(const Site *site);

const Value *allocate(Class *class, const Value *size);
/* Gives `of_null` for null. */
const Value *instance_test(const Value *object, const Class *class, bool of_null);
void require_storable(const Value *array, const Value *value);
void require_no_finalizer(const Value *object);

/* inlining.c */

/* Pushes a scope for the method, whose first local is in that slot. */
void enter_scope(Scope *scope, Method *method, const Shape *shape, int locals);
void note_receiver(void);
/* Whether the unit should stay small, so that it is soon compiled. */
bool is_sparing(void);
/* Of the current instruction, relative to the unit's busiest part. */
double frequency_of_call(void);
/* Of an instruction with what it might inline directly. */
uint32_t estimated_size(const Instruction *instruction);
/* `share` is the part of the site's calls that go to this method. */
bool is_worth_inlining(Method *callee, double share);
void inline_call(Method *callee, double share);
void depend_on(Method *method);

/* calls.c. These are about the current instruction. */

Type result_type_of_call(void);
const Value *argument(int slot);
/* Takes the arguments off the stack, and puts the result where it belongs. */
void finish_call(const Value *result);
void call_without_inlining(Method *callee);

/* intrinsics.c, unsafe.c and classes.c */

void build_intrinsic_call(Method *callee);
/* False, with nothing emitted, if the method is not one of those that it knows. */
bool build_unsafe_access(Method *callee);
/* The same, for what can be worked out from a class or a caller that is known. */
bool build_class_query(const Method *callee);
/* Gives the result. It leaves if the function declines. */
const Value *call_intrinsic_function(const Method *callee);

#endif
