/* HotSpotDiagnosticMXBean. Libraries ask it for a few of HotSpot's flags to learn the heap's size
 * and how objects are laid out, so those are answered with what is true of Vitro. */
#include "../support.h"
#include "vitro/corelib/boxes.h"
#include "vitro/corelib/strings.h"
#include "vitro/options/options.h"

#define FLAG "com/sun/management/internal/Flag"
#define ORIGIN "com/sun/management/VMOption$Origin"

typedef struct Fact {
    const char *name;
    Type type;
    Slot value;
} Fact;

/* Its type is TYPE_VOID if there is none of that name. */
static Fact find_fact(const Symbol *name) {
    const Fact facts[] = {
        {"MaxHeapSize", TYPE_LONG, long_value((int64_t)options.maximum_heap_size)},
        {"ThreadStackSize", TYPE_LONG, long_value((int64_t)(options.stack_size / KILOBYTE))},
        {"MaxJavaStackTraceDepth", TYPE_LONG, long_value((int64_t)options.maximum_trace_depth)},
        {"ObjectAlignmentInBytes", TYPE_LONG, long_value(sizeof(Slot))},
        {"UseCompressedOops", TYPE_BOOLEAN, int_value(false)},
        {"UseCompressedClassPointers", TYPE_BOOLEAN, int_value(false)},
        {"CompactStrings", TYPE_BOOLEAN, int_value(true)},
        {"UseSerialGC", TYPE_BOOLEAN, int_value(true)},
        {"UseG1GC", TYPE_BOOLEAN, int_value(false)},
        {"HeapDumpOnOutOfMemoryError", TYPE_BOOLEAN, int_value(options.heap_dump_on_out_of_memory)},
        {"DisableExplicitGC", TYPE_BOOLEAN, int_value(options.disable_explicit_collection)},
        {"ExitOnOutOfMemoryError", TYPE_BOOLEAN, int_value(options.exit_on_out_of_memory)},
    };
    for (size_t i = 0; i < COUNT_OF(facts); i++) {
        if (symbol_of(facts[i].name) == name) return facts[i];
    }
    return (Fact){.type = TYPE_VOID};
}

/* names, flags, count. There are no names when all the flags that can be written are wanted. */
BUILTIN(get_flags) {
    if (!arguments[0].as_object) return int_value(0);
    Fact fact = find_fact(string_to_symbol(array_reference(slot_array(arguments[0]), 0)));
    if (fact.type == TYPE_VOID) return int_value(0);
    const Class *origins = library_class(thread, SYMBOL(ORIGIN));
    Object *value = origins ? box_value(thread, fact.type, fact.value) : NULL;
    if (!value) return NO_VALUE;
    SET_ELEMENT(arguments[1].as_object, 0,
                call_new(thread, FLAG, "(Ljava/lang/String;Ljava/lang/Object;ZZL" ORIGIN ";)V",
                         array_reference(slot_array(arguments[0]), 0), value, false, true,
                         GET_REFERENCE(origins->mirror, ORIGIN, "OTHER")));
    return int_value(1);
}

static const BuiltinRow flag_builtins[] = {
    {"initialize", "()V", builtin_do_nothing, ALL_JDKS},
    {"getInternalFlagCount", "()I", builtin_do_nothing, ALL_JDKS},
    {"getFlags", "([Ljava/lang/String;[Lcom/sun/management/internal/Flag;I)I", get_flags, ALL_JDKS},
};
REGISTER_BUILTINS(FLAG, flag_builtins)
