/* The VM's options. They are parsed once, before the world is made. A diagnostic command may later
 * change those that the program cannot see. */
#ifndef VITRO_OPTIONS_OPTIONS_H
#define VITRO_OPTIONS_OPTIONS_H

#include "vitro/base/table.h"

enum { LONGEST_SLICE = 1000 * 1000 * 1000 };

/* Through this `vitro --hunt` gives options to every JVM under it, without a word to the user. */
#define HUNT_OPTIONS_VARIABLE "VITRO_HUNT_OPTIONS"

typedef struct Property {
    const char *name;
    const char *value;
} Property;

typedef struct AssertionRule {
    const char *name; /* a class, or a package without its "..." */
    bool is_package;
    bool enabled;
} AssertionRule;

typedef enum LogTopic { LOG_COLLECTIONS, LOG_CLASS_LOADING, LOG_TOPICS } LogTopic;

/* A file, or standard error, as -Xlog configures it. */
typedef struct LogOutput {
    const char *name;
    const char *decorators;
    bool topics[LOG_TOPICS];
    size_t file_count; /* of the full files that are kept; 0 for one that grows without end */
    size_t file_size;
} LogOutput;

typedef struct Options {
    const char *java_home;         /* NULL in a replay that has no JDK of its release */
    const char *library_directory; /* where libjvm.so is */
    List arguments;                /* of char *: as RuntimeMXBean.getInputArguments gives them */
    /* Of Property, in order, a later one replacing an earlier: -D, and the jdk.module.* ones that
     * --add-opens and its kin stand for. */
    List properties;
    List boot_class_path; /* of char *: -Xbootclasspath/a */
    List java_agents;     /* of char *: what follows each -javaagent: */
    List assertion_rules; /* of AssertionRule, in order */
    bool user_assertions;
    bool system_assertions;
    const char *jdwp; /* the agent's own options; NULL without the agent */

    size_t initial_heap_size; /* 0 if not given */
    size_t maximum_heap_size;
    size_t young_size; /* 0 if not given */
    size_t stack_size;
    size_t maximum_trace_depth; /* frames in an exception's stack trace; 0 for no limit */
    size_t processor_count;     /* what the program is to be told; 0 if not given */

    bool management_agent;      /* a -Dcom.sun.management property asks for the JMX agent */
    bool disable_attach;        /* refuses tools and agents that attach by process id */
    bool start_attach_listener; /* at once, and not when a tool asks */
    bool expects_late_agents;   /* -XX:+EnableDynamicAgentLoading: they get no warning */
    bool agents_change_methods; /* Java agents may add and remove methods */
    bool agents_change_shapes;  /* and do all else that a debugger's hot swap may */
    bool use_perf_data;         /* these two decide whether jps finds the VM */
    bool disable_shared_perf_data;
    bool heap_dump_on_out_of_memory;
    const char *heap_dump_path;
    size_t heap_dump_gzip_level;
    bool enable_preview;
    bool disable_finalization;
    bool verify; /* classes outside the boot loader */
    bool verbose_class;
    bool log_collections;       /* this and `verbose_class` are about standard output */
    const char *log_decorators; /* there; NULL for the default ones */
    List log_outputs;           /* of LogOutput */
    const char *error_file;
    const char *on_error; /* shell commands */
    const char *on_out_of_memory;
    bool heeds_container;
    bool show_code_details; /* helpful NullPointerException messages */
    bool reduce_signal_usage;
    bool disable_explicit_collection; /* System.gc does nothing */
    bool exit_on_out_of_memory;
    bool crash_on_out_of_memory;
    bool exact_form;               /* -XX:+ExactForm: never use the fast form */
    bool collect_every_allocation; /* -XX:+CollectAtEveryAllocation */
    bool replace_methods;          /* by intrinsics */
    bool use_compiler;
    size_t compile_after; /* 0 lets the compiler choose, and work in the background */
    bool discard_compiled_code;
    bool print_compilation;
    size_t slice_ticks;
    bool print_ticks; /* -XX:+PrintTicks: the tick and allocation counts, at exit */

    bool show_operands;
    bool infer_locals;
    bool show_locals_in_stack_traces;
    const char *trace_pattern;
    const char *trace_file;
    size_t trace_limit;

    bool rewind;
    size_t rewind_memory;
    bool show_time;
    bool stop_at_exit;
    const char *record_file;
    const char *replay_file;

    const char *question; /* from `vitro --ask` */
    size_t start_moment;  /* from `vitro --debug`; 0 if none */

    const char *schedule; /* its seed, in decimal; NULL for the ordinary one */
    bool detect_races;
} Options;

extern Options options;

/* Makes the installed JDK's release the one in use, if it is supported. It comes first, since the
 * options and the versions of JNI depend on the release. */
void options_note_release(void);
/* Takes JNI_CreateJavaVM's option strings, adds those of the environment, and finds the JDK. False,
 * with the cause printed, if one is refused. Where HotSpot ends the process instead, so does this.
 */
bool options_parse(const char *const *arguments, size_t count, bool ignore_unrecognized);

/* Whether the VM would start with these option strings on that JDK. If not, appends why. It prints
 * nothing, and leaves `options` alone. */
bool options_check(const char *const *arguments, size_t count, const char *java_home,
                   Buffer *problem);

/* Appends all that a replay needs to have these options again. */
void options_save(Buffer *saved);
/* Replaces the options with saved ones, but keeps today's installation and the options that only
 * watch a run: the debugger's, the trace's, and those of rewinding and replay. False if `saved` is
 * not what options_save wrote. */
bool options_restore(Bytes saved);

#endif
