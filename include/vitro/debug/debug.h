/* All that the JDWP agent may know of the VM. Threads, frames and objects are opaque to it; class
 * files and class records, which never change, it reads for itself.
 *
 * Classes, methods and fields go by number, so that what the agent keeps stays true when the
 * program moves in time. Only debug_change alters the program, and only it may collect: an Object
 * pointer is good until then, or until the program runs. Nothing here switches threads.
 *
 * The constants have the protocol's values. */
#ifndef VITRO_DEBUG_DEBUG_H
#define VITRO_DEBUG_DEBUG_H

#include "vitro/base/table.h"
#include "vitro/base/utf8.h"
#include "vitro/class/class_record.h"

typedef enum DebugError {
    ERROR_NONE = 0,
    ERROR_INVALID_THREAD = 10,
    ERROR_INVALID_THREAD_GROUP = 11,
    ERROR_THREAD_NOT_SUSPENDED = 13,
    ERROR_INVALID_OBJECT = 20,
    ERROR_INVALID_CLASS = 21,
    ERROR_CLASS_NOT_PREPARED = 22,
    ERROR_INVALID_METHODID = 23,
    ERROR_INVALID_LOCATION = 24,
    ERROR_INVALID_FIELDID = 25,
    ERROR_INVALID_FRAMEID = 30,
    ERROR_NO_MORE_FRAMES = 31,
    ERROR_OPAQUE_FRAME = 32,
    ERROR_TYPE_MISMATCH = 34,
    ERROR_INVALID_SLOT = 35,
    ERROR_INVALID_MODULE = 42,
    ERROR_INVALID_CLASS_FORMAT = 60,
    ERROR_FAILS_VERIFICATION = 62,
    ERROR_ADD_METHOD_NOT_IMPLEMENTED = 63,
    ERROR_SCHEMA_CHANGE_NOT_IMPLEMENTED = 64,
    ERROR_HIERARCHY_CHANGE_NOT_IMPLEMENTED = 66,
    ERROR_DELETE_METHOD_NOT_IMPLEMENTED = 67,
    ERROR_UNSUPPORTED_VERSION = 68,
    ERROR_NAMES_DONT_MATCH = 69,
    ERROR_CLASS_MODIFIERS_CHANGE_NOT_IMPLEMENTED = 70,
    ERROR_METHOD_MODIFIERS_CHANGE_NOT_IMPLEMENTED = 71,
    ERROR_CLASS_ATTRIBUTE_CHANGE_NOT_IMPLEMENTED = 72,
    ERROR_NOT_IMPLEMENTED = 99,
    ERROR_ABSENT_INFORMATION = 101,
    ERROR_INVALID_EVENT_TYPE = 102,
    ERROR_ILLEGAL_ARGUMENT = 103,
    ERROR_OUT_OF_MEMORY = 110,
    ERROR_INTERNAL = 113,
    ERROR_INVALID_TAG = 500,
    ERROR_ALREADY_INVOKING = 502,
    ERROR_INVALID_INDEX = 503,
    ERROR_INVALID_LENGTH = 504,
    ERROR_INVALID_STRING = 506,
    ERROR_INVALID_CLASS_LOADER = 507,
    ERROR_INVALID_ARRAY = 508,
    ERROR_NATIVE_METHOD = 511,
    ERROR_INVALID_COUNT = 512,
} DebugError;

typedef struct Value {
    Type type;
    Slot slot;
} Value;

/* ---- The VM ---- */

struct uv_loop_s *debug_loop(void);
/* A system property, as a String; NULL if there is none. */
Object *debug_property(const char *name);
/* No thread runs while the VM is paused, and the program cannot tell that it was. */
void debug_set_paused(bool is_paused);

/* ---- Classes, methods and fields ---- */

enum { STATUS_VERIFIED = 1, STATUS_PREPARED = 2, STATUS_INITIALIZED = 4, STATUS_ERROR = 8 };

/* NULL if the number names no class, or an unloaded one. */
const ClassRecord *debug_class(uint64_t number);
/* The prepared classes and the array classes, in order. NULL gives the first. */
const ClassRecord *debug_next_class(const ClassRecord *previous);
/* Adds the records of the classes that this loader has been asked for. */
void debug_visible_classes(Object *loader, List *classes);
int debug_class_status(const ClassRecord *record);
int debug_class_modifiers(const ClassRecord *record);
bool debug_is_subtype(const ClassRecord *class, const ClassRecord *target);
/* As Class.getName gives it. */
const char *debug_class_name(const ClassRecord *class);
/* As "Ljava/lang/String;". */
void debug_append_signature(Buffer *text, const ClassRecord *class);
/* Its source file, and each file that its source map lists, with a NUL after each. */
void debug_append_source_names(Buffer *names, const ClassRecord *class);
Object *debug_class_loader(const ClassRecord *record);
Object *debug_class_module(const ClassRecord *record);
/* NULL in a past where the class is not loaded yet. */
Object *debug_class_object(const ClassRecord *record);

typedef struct DebugMethod {
    const ClassRecord *owner; /* NULL if there is no such method */
    const MethodInfo *info;
    uint32_t number; /* 0 for an obsolete one */
} DebugMethod;

typedef struct DebugField {
    const ClassRecord *owner; /* NULL if there is no such field */
    const FieldInfo *info;
    uint32_t number;
} DebugField;

typedef struct Location {
    DebugMethod method;
    int index; /* -1 in a native method */
} Location;

/* These search the class and its supertypes. */
DebugMethod debug_method(const ClassRecord *class, uint64_t number);
DebugField debug_field(const ClassRecord *class, uint64_t number);

/* The variables to show: the class file's own, and those that -XX:+InferLocals, -XX:+ShowOperands
 * and -XX:+ShowTime add. False if nothing is known of them. `rows` gets LocalVariables. */
bool debug_variables(const MethodInfo *method, Buffer *rows);

/* ---- Objects ---- */

typedef enum ObjectKind {
    OBJECT_PLAIN = 'L',
    OBJECT_ARRAY = '[',
    OBJECT_STRING = 's',
    OBJECT_THREAD = 't',
    OBJECT_THREAD_GROUP = 'g',
    OBJECT_CLASS_LOADER = 'l',
    OBJECT_CLASS = 'c',
} ObjectKind;

/* An id is the object's allocation number, or 0 for null. It keeps nothing alive. */
uint64_t debug_object_id(const Object *object);
/* The same, and counts that a debugger has been given it, so that it can be found again. */
uint64_t debug_share_object(Object *object);
/* NULL unless the id has been shared, and its object exists now. */
Object *debug_find_object(uint64_t id);
/* True if that was the last of the id's shares. */
bool debug_unshare_object(uint64_t id, int32_t count);
void debug_unshare_all(void);

ObjectKind debug_object_kind(const Object *object);
const ClassRecord *debug_object_class(const Object *object);
const ClassRecord *debug_reflected_class(const Object *class_object);
/* `object` is ignored for a static field. */
Value debug_field_value(const Object *object, DebugField described);
int32_t debug_array_length(const Object *array);
Type debug_array_element_type(const Object *array);
Value debug_array_element(const Object *array, int32_t index);
void debug_append_string(Buffer *text, const Object *string, bool as_modified_utf8);

/* These see reachable objects only, and list the oldest first. A limit of 0 is none. `counts` gets
 * each count in place of a pointer, by class number. */
void debug_count_instances(Table *counts);
void debug_instances(const ClassRecord *class, uint32_t limit, List *instances);
void debug_referrers(Object *object, uint32_t limit, List *referrers);

bool debug_is_module(const Object *object);
void debug_all_modules(List *modules);
/* A String; NULL for an unnamed module. */
Object *debug_module_name(const Object *module);
Object *debug_module_loader(const Object *module);

/* ---- Threads and monitors ---- */

typedef enum ThreadStatus {
    STATUS_NOT_STARTED = -1,
    STATUS_ZOMBIE = 0,
    STATUS_RUNNING = 1,
    STATUS_SLEEPING = 2,
    STATUS_MONITOR = 3,
    STATUS_WAIT = 4,
} ThreadStatus;

/* The program's live platform threads, oldest first. NULL gives the first. */
Thread *debug_next_thread(const Thread *previous);
/* Those, and the virtual threads that have begun to run. There may be millions of them. */
Thread *debug_next_of_all_threads(const Thread *previous);
bool debug_is_virtual(const Object *thread_object);
/* The release of the JDK in use, which is also the protocol's version. */
int debug_release(void);
/* NULL for one that has not started, or has ended. */
Thread *debug_thread(Object *thread_object);
/* Takes NULL too. */
Object *debug_thread_object(const Thread *thread);
uint32_t debug_thread_number(const Thread *thread);
ThreadStatus debug_thread_status(Object *thread_object);
Object *debug_thread_name(const Object *thread_object);
Object *debug_thread_group(const Object *thread_object);
/* Whether a CHANGE_SUSPEND is in force. */
bool debug_is_suspended(const Thread *thread);

Object *debug_top_group(void);
Object *debug_group_name(const Object *group);
Object *debug_group_parent(const Object *group);
void debug_subgroups(const Object *group, List *subgroups);

typedef struct OwnedMonitor {
    Object *object;
    int32_t depth; /* of the frame that entered it, from the top; -1 for JNI */
} OwnedMonitor;

/* `rows` gets OwnedMonitors, innermost frame first. */
void debug_owned_monitors(const Thread *thread, Buffer *rows);
Object *debug_contended_monitor(const Thread *thread);
/* The monitor that the thread waits on, or waits to enter. */
Object *debug_awaited_monitor(const Thread *thread);
/* NULL if the monitor is free. */
Thread *debug_monitor_owner(const Object *object, int32_t *entry_count);

/* ---- Frames ---- */

/* Adds the thread's frames, the top one first. They are good until it runs or pops any, or
 * is mounted. */
void debug_frames(const Thread *thread, List *frames);
Location debug_frame_location(const Thread *thread, const Frame *frame);
/* NULL in a static method. A native method has one. */
Object *debug_frame_this(const Frame *frame);
/* `callee` is the frame above, or NULL. Slots beyond the locals are -XX:+ShowOperands's. */
DebugError debug_slot_value(const Frame *frame, const Frame *callee, int32_t slot, Type type,
                            Value *value);

/* ---- Changing the program ---- */

/* Each kind, with the members of Change that it reads. */
typedef enum ChangeKind {
    CHANGE_SET_FIELD,     /* member, object (0 for a static field), values */
    CHANGE_SET_ELEMENTS,  /* object, index, values */
    CHANGE_SET_SLOT,      /* thread, depth, index, values */
    CHANGE_NEW_STRING,    /* data: UTF-8 */
    CHANGE_NEW_THROWABLE, /* data: its message, in UTF-8 */
    CHANGE_NEW_ARRAY,     /* class, index: the length */
    CHANGE_INVOKE,        /* thread, class, member, object, index: an InvokeKind, values */
    CHANGE_POP_FRAMES,    /* thread, depth */
    CHANGE_FORCE_RETURN,  /* thread, values */
    CHANGE_STOP,          /* thread, object: the exception */
    CHANGE_INTERRUPT,     /* thread */
    CHANGE_SUSPEND,       /* thread */
    CHANGE_RESUME,        /* thread */
    CHANGE_REDEFINE,      /* data: for each class, a Redefinition and its bytes */
    CHANGE_PIN,           /* object: keeps it alive */
    CHANGE_UNPIN,         /* object, or 0 for all */
    CHANGE_RELEASE,       /* lets go of what earlier changes made or returned */
    CHANGE_EXIT,          /* index: the status */
} ChangeKind;

typedef enum InvokeKind { INVOKE_STATIC, INVOKE_VIRTUAL, INVOKE_EXACT, INVOKE_NEW } InvokeKind;

/* A value without a pointer in it: an object goes by its id. */
typedef struct PlainValue {
    uint64_t type;
    uint64_t bits;
} PlainValue;

typedef struct Redefinition {
    uint32_t class;
    uint32_t length;
} Redefinition;

/* Something that a debugger does to the program, in numbers and bytes alone: making it may
 * collect, or replace the world with a scratch copy. */
typedef struct Change {
    ChangeKind kind;
    uint32_t thread;
    uint32_t class;
    uint32_t member;
    int32_t depth;
    int32_t index;
    uint64_t object;
    Bytes data; /* where a kind reads values, they are PlainValues here */
} Change;

/* Checks the change, and makes all of it or nothing. The past refuses most with NOT_IMPLEMENTED.
 * `made` gets a new object, and may be NULL for other kinds. An invocation and a
 * redefinition only begin here: each ends in an event. */
DebugError debug_change(const Change *change, Object **made);

/* ---- Events ---- */

#define PROTOCOL_EVENTS(X)                                                                         \
    X(SINGLE_STEP, 1)                                                                              \
    X(BREAKPOINT, 2)                                                                               \
    X(EXCEPTION, 4)                                                                                \
    X(THREAD_START, 6)                                                                             \
    X(THREAD_DEATH, 7)                                                                             \
    X(CLASS_PREPARE, 8)                                                                            \
    X(CLASS_UNLOAD, 9)                                                                             \
    X(FIELD_ACCESS, 20)                                                                            \
    X(FIELD_MODIFICATION, 21)                                                                      \
    X(METHOD_ENTRY, 40)                                                                            \
    X(METHOD_EXIT, 41)                                                                             \
    X(METHOD_EXIT_WITH_RETURN_VALUE, 42)                                                           \
    X(MONITOR_CONTENDED_ENTER, 43)                                                                 \
    X(MONITOR_CONTENDED_ENTERED, 44)                                                               \
    X(MONITOR_WAIT, 45)                                                                            \
    X(MONITOR_WAITED, 46)                                                                          \
    X(VM_START, 90)                                                                                \
    X(VM_DEATH, 99)

typedef enum EventKind {
#define X(NAME, number) EVENT_##NAME = (number),
    PROTOCOL_EVENTS(X)
#undef X
    /* These are not the protocol's. */
    EVENT_BYTECODE, /* one is about to run: maybe a method's entry, a step's end, a breakpoint */
    EVENT_INVOKED,
    EVENT_REDEFINED,      /* the debugger's hot swap is done, or refused */
    EVENT_CLASS_REPLACED, /* by that, or by an agent */
    EVENT_KIND_LIMIT,
} EventKind;

typedef struct Event {
    EventKind kind;
    Thread *thread;           /* NULL inside a collection, and on the VM's own thread */
    Frame *frame;             /* the top one, if there is any */
    Location location;        /* the frame's */
    const ClassRecord *class; /* prepared, replaced or unloaded */
    DebugField field;
    Object *object; /* the field's owner, the monitor or the exception */
    Value value;    /* a result, a field's new value, a wait's timeout or whether it ran out */
    Location catch_location;
    bool is_entry;      /* of EVENT_BYTECODE */
    bool cannot_invoke; /* the thread stands between two slices, where it can run no method */
    DebugError error;   /* of EVENT_REDEFINED, or of an invoke that could not go on */
} Event;

/* What the agent's requests could match in a method. */
enum {
    INTEREST_ENTRY = 1,
    INTEREST_EXIT = 2,
    INTEREST_BREAKPOINTS = 4,
    INTEREST_FIELDS = 8,
};

/* The agent's callbacks, through which vm/debug asks about requests and hands over events. */
typedef struct Listener {
    int (*interest_in)(DebugMethod method);
    bool (*has_breakpoint)(DebugMethod method, int index);
    /* A NULL name stands for any field. */
    bool (*watches_field)(const Symbol *name, bool is_write);
    /* Called on the event's thread, which afterwards stops if it is suspended or the VM is paused.
     * So the agent is never on the stack of a thread that is not running. */
    void (*report)(const Event *event);

    /* For moving in time. */

    /* Whether reporting the event would suspend a thread, steps aside. This changes nothing. */
    bool (*would_stop)(const Event *event);
    /* Travel has ended at a place that no request asked for, such as the start of history. This is
     * called on the loop, and must stop the program. The event has no thread if none has frames. */
    void (*stopped)(const Event *event, const char *reason);
    /* A jump in time has brought a thread to life, or to a time when it is not alive. */
    void (*announce_thread)(EventKind kind, uint64_t thread_id, bool is_virtual);
    /* Every thread is about to move, the suspended ones too. */
    void (*time_moves)(void);
    /* Threads are suspended as they were when the present was left. */
    void (*present_reached)(void);
} Listener;

void debug_listen(const Listener *chosen);
/* The listener's answers have changed, for one method or for any. */
void debug_replan_method(uint32_t number);
void debug_replan_all(void);

/* ---- Moving in time ---- */

/* In the past, and on the way there, threads cannot be suspended one by one: all run or none. */
bool debug_threads_move_together(void);
bool debug_keeps_history(void);
bool debug_is_replay(void);
bool debug_time_runs_backward(void);
bool debug_is_invoking(void);
/* Says whether a debugger is attached. When one leaves, the program goes to the present and turns
 * forward. Not for use within a report. */
void debug_set_attended(bool is_attended);
/* The name of the moment that the program is at, as $moment shows it; 0 without history. */
uint64_t debug_moment(void);
bool debug_is_at_moment(uint64_t name);
/* Has the next move go to that moment. 0 takes that back. */
void debug_set_bookmark(uint64_t name);
/* Whether the program goes to a moment before a debugger may attach. */
bool debug_has_start_moment(void);
/* False where making an object would end the file that is being recorded. */
bool debug_can_make_objects_unnoticed(void);
/* Whether the slot is that of $backward or $moment. CHANGE_SET_SLOT sets these too. */
bool debug_is_time_slot(const Frame *frame, int32_t slot);
DebugError debug_time_slot_value(const Thread *thread, const Frame *frame, int32_t slot, Type type,
                                 Value *value);
bool debug_is_time_method(DebugMethod method);
/* Calls a method of vitro.Time without running the thread, and gives its String. */
DebugError debug_call_time_method(DebugMethod method, uint32_t thread_number, Object **result);

/* ---- Stepping ---- */

typedef enum StepSize { STEP_BYTECODE, STEP_LINE } StepSize;
typedef enum StepDepth { STEP_INTO, STEP_OVER, STEP_OUT } StepDepth;

/* Steps by line go by this stratum's lines, in classes whose source map has it. Empty stands for
 * each class's own default. */
void debug_set_default_stratum(Bytes name);

typedef struct Step Step;
/* Whether the step's filters may let it stop in that class. */
typedef bool (*StepFilter)(const ClassRecord *class, void *context);

/* From where the thread stands. */
Step *debug_step_begin(Thread *thread, StepSize size, StepDepth depth, StepFilter filter,
                       void *context);
/* Whether this EVENT_BYTECODE completes the step. If so, the next one begins there. */
bool debug_step_completes(Step *step, const Event *event);
void debug_step_end(Step *step);

#endif
