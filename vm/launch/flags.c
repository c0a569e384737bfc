#include "flags.h"

#define OPTION(field) offsetof(Settings, options.field)
#define SETTING(field) offsetof(Settings, field)

const Flag flags[] = {
    {"ShowOperands", FLAG_BOOLEAN, OPTION(show_operands), NULL,
     "show the operand stack as $op0, $op1, ..."},
    {"InferLocals", FLAG_BOOLEAN, OPTION(infer_locals), NULL,
     "show locals in classes compiled without -g"},
    {"ShowLocalsInStackTraces", FLAG_BOOLEAN, OPTION(show_locals_in_stack_traces), NULL,
     "print each frame's variables in stack traces"},
    {"Trace", FLAG_TEXT, OPTION(trace_pattern), "PATTERN",
     "trace each bytecode of the matching methods"},
    {"TraceFile", FLAG_TEXT, OPTION(trace_file), "FILE",
     "write the trace there; as a page if it is .html"},
    {"TraceLimit", FLAG_NUMBER, OPTION(trace_limit), "STEPS",
     "end the trace after that many steps"},
    {"Rewind", FLAG_BOOLEAN, OPTION(rewind), NULL, "let the debugger run the program backward"},
    {"RewindMemory", FLAG_NUMBER, OPTION(rewind_memory), "SIZE", "keep at most that much history"},
    {"Record", FLAG_TEXT, OPTION(record_file), "FILE", "record the run"},
    {"Replay", FLAG_TEXT, OPTION(replay_file), "FILE", "repeat a recorded run"},
    {"ExactForm", FLAG_BOOLEAN, OPTION(exact_form), NULL, "run one instruction for each bytecode"},
    {"CollectAtEveryAllocation", FLAG_BOOLEAN, OPTION(collect_every_allocation), NULL,
     "stress the collector"},
    {"PrintTicks", FLAG_BOOLEAN, OPTION(print_ticks), NULL,
     "print the tick and allocation counts at exit"},

    {"ThreadStackSize", FLAG_STACK_SIZE, OPTION(stack_size), NULL, NULL},
    {"InitialHeapSize", FLAG_NUMBER, OPTION(initial_heap_size), NULL, NULL},
    {"MaxHeapSize", FLAG_NUMBER, OPTION(maximum_heap_size), NULL, NULL},
    {"NewSize", FLAG_NUMBER, OPTION(young_size), NULL, NULL},
    {"MaxRAM", FLAG_NUMBER, SETTING(machine_memory), NULL, NULL},
    {"MaxRAMPercentage", FLAG_PERCENTAGE, SETTING(heap_percentage), NULL, NULL},
    {"MaxDirectMemorySize", FLAG_NUMBER, SETTING(direct_memory_size), NULL, NULL},
    {"MaxJavaStackTraceDepth", FLAG_NUMBER, OPTION(maximum_trace_depth), NULL, NULL},
    {"BytecodeVerificationRemote", FLAG_BOOLEAN, OPTION(verify), NULL, NULL},
    {"DisableExplicitGC", FLAG_BOOLEAN, OPTION(disable_explicit_collection), NULL, NULL},
    {"ExitOnOutOfMemoryError", FLAG_BOOLEAN, OPTION(exit_on_out_of_memory), NULL, NULL},
    {"IgnoreUnrecognizedVMOptions", FLAG_BOOLEAN, SETTING(ignore_unrecognized), NULL, NULL},
    {"PrintGC", FLAG_BOOLEAN, OPTION(log_collections), NULL, NULL},
    {"PrintGCDetails", FLAG_BOOLEAN, OPTION(log_collections), NULL, NULL},
    {"ReduceSignalUsage", FLAG_BOOLEAN, OPTION(reduce_signal_usage), NULL, NULL},
    {"ShowCodeDetailsInExceptionMessages", FLAG_BOOLEAN, OPTION(show_code_details), NULL, NULL},
};

const size_t flag_count = COUNT_OF(flags);

const char inert_boolean_flags[] =
    " AllowRedefinitionToAddDeleteMethods AlwaysActAsServerClassMachine AlwaysPreTouch"
    " BackgroundCompilation BytecodeVerificationLocal ClassUnloading CompactStrings"
    " CrashOnOutOfMemoryError CreateCoredumpOnCrash DebugNonSafepoints DisableAttachMechanism"
    " DisplayVMOutputToStderr DisplayVMOutputToStdout DoEscapeAnalysis EliminateAllocations"
    " EliminateLocks EnableDynamicAgentLoading ExplicitGCInvokesConcurrent"
    " HeapDumpOnOutOfMemoryError Inline OmitStackTraceInFastThrow OptimizeStringConcat"
    " ParallelRefProcEnabled PerfDisableSharedMem PreserveFramePointer PrintWarnings"
    " ScavengeBeforeFullGC SegmentedCodeCache StartAttachListener TieredCompilation"
    " UnlockDiagnosticVMOptions UnlockExperimentalVMOptions UseAdaptiveSizePolicy"
    " UseBiasedLocking UseCodeCacheFlushing UseCompressedClassPointers UseCompressedOops"
    " UseContainerSupport UseCountedLoopSafepoints UseDynamicNumberOfCompilerThreads"
    " UseDynamicNumberOfGCThreads UseG1GC UseGCOverheadLimit UseLargePages UseNUMA UseParallelGC"
    " UsePerfData UseSerialGC UseShenandoahGC UseStringDeduplication UseTLAB"
    " UseTransparentHugePages UseZGC ";

const char inert_valued_flags[] =
    " ActiveProcessorCount AdaptiveSizePolicyWeight AutoBoxCacheMax CICompilerCount"
    " CompileCommand CompileThreshold CompressedClassSpaceSize ConcGCThreads ErrorFile"
    " FreqInlineSize G1HeapRegionSize G1HeapWastePercent G1MaxNewSizePercent G1MixedGCCountTarget"
    " G1NewSizePercent G1PeriodicGCInterval G1ReservePercent GCTimeRatio HeapDumpPath"
    " InitialCodeCacheSize InitialRAMPercentage InitiatingHeapOccupancyPercent"
    " LargePageSizeInBytes MaxGCPauseMillis MaxHeapFreeRatio MaxInlineLevel MaxInlineSize"
    " MaxMetaspaceFreeRatio MaxMetaspaceSize MaxNewSize MaxTenuringThreshold MetaspaceSize"
    " MinHeapFreeRatio MinHeapSize MinMetaspaceFreeRatio MinRAMPercentage NativeMemoryTracking"
    " NewRatio OnError OnOutOfMemoryError ParallelGCThreads ReservedCodeCacheSize"
    " SharedArchiveFile SoftMaxHeapSize SoftRefLRUPolicyMSPerMB StringTableSize SurvivorRatio"
    " TargetSurvivorRatio TieredStopAtLevel TypeProfileWidth VMThreadStackSize ";
