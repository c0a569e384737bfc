#include "vitro/options/flags.h"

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
    {"ShowTime", FLAG_BOOLEAN, OPTION(show_time), NULL, "add $backward and $moment to every frame"},
    {"StopAtExit", FLAG_BOOLEAN, OPTION(stop_at_exit), NULL,
     "hold the program for the debugger before it ends"},
    {"Record", FLAG_TEXT, OPTION(record_file), "FILE", "record the run"},
    {"Replay", FLAG_TEXT, OPTION(replay_file), "FILE", "repeat a recorded run"},
    {"Schedule", FLAG_TEXT, OPTION(schedule), "SEED", "run the threads in a seeded order"},
    {"DetectRaces", FLAG_BOOLEAN, OPTION(detect_races), NULL, "report each data race"},
    {"AllowEnhancedClassRedefinition", FLAG_BOOLEAN, OPTION(agents_change_shapes), NULL,
     "let Java agents swap all that a debugger can"},
    {"ExactForm", FLAG_BOOLEAN, OPTION(exact_form), NULL, "run one instruction for each bytecode"},
    {"CollectAtEveryAllocation", FLAG_BOOLEAN, OPTION(collect_every_allocation), NULL,
     "stress the collector"},
    {"ReplaceMethods", FLAG_BOOLEAN, OPTION(replace_methods), NULL,
     "run hot methods of the class library as C (on)"},
    {"CompileAfter", FLAG_NUMBER, OPTION(compile_after), "COUNT",
     "compile whatever has run that often, at once"},
    {"DiscardCompiledCode", FLAG_BOOLEAN, OPTION(discard_compiled_code), NULL,
     "throw compiled code away at random"},
    {"SliceTicks", FLAG_NUMBER, OPTION(slice_ticks), "TICKS", "switch threads that often"},
    {"PrintTicks", FLAG_BOOLEAN, OPTION(print_ticks), NULL,
     "print the tick and allocation counts at exit"},

    {"Question", FLAG_TEXT, OPTION(question), NULL, NULL},
    {"StartAt", FLAG_NUMBER, OPTION(start_moment), NULL, NULL},

    {"ThreadStackSize", FLAG_STACK_SIZE, OPTION(stack_size), NULL, NULL},
    {"InitialHeapSize", FLAG_NUMBER, OPTION(initial_heap_size), NULL, NULL},
    {"MaxHeapSize", FLAG_NUMBER, OPTION(maximum_heap_size), NULL, NULL},
    {"NewSize", FLAG_NUMBER, OPTION(young_size), NULL, NULL},
    {"MaxRAM", FLAG_NUMBER, SETTING(machine_memory), NULL, NULL},
    {"MaxRAMPercentage", FLAG_PERCENTAGE, SETTING(heap_percentage), NULL, NULL},
    {"MinRAMPercentage", FLAG_PERCENTAGE, SETTING(small_heap_percentage), NULL, NULL},
    {"MaxRAMFraction", FLAG_NUMBER, SETTING(heap_divisor), NULL, NULL},
    {"MaxDirectMemorySize", FLAG_NUMBER, SETTING(direct_memory_size), NULL, NULL},
    {"ActiveProcessorCount", FLAG_COUNT, OPTION(processor_count), NULL, NULL},
    {"AutoBoxCacheMax", FLAG_COUNT, SETTING(largest_cached_integer), NULL, NULL},
    {"MaxJavaStackTraceDepth", FLAG_NUMBER, OPTION(maximum_trace_depth), NULL, NULL},
    {"AllowRedefinitionToAddDeleteMethods", FLAG_BOOLEAN, OPTION(agents_change_methods), NULL,
     NULL},
    {"BytecodeVerificationRemote", FLAG_BOOLEAN, OPTION(verify), NULL, NULL},
    {"CrashOnOutOfMemoryError", FLAG_BOOLEAN, OPTION(crash_on_out_of_memory), NULL, NULL},
    {"DisableAttachMechanism", FLAG_BOOLEAN, OPTION(disable_attach), NULL, NULL},
    {"EnableDynamicAgentLoading", FLAG_BOOLEAN, OPTION(expects_late_agents), NULL, NULL},
    {"StartAttachListener", FLAG_BOOLEAN, OPTION(start_attach_listener), NULL, NULL},
    {"DisableExplicitGC", FLAG_BOOLEAN, OPTION(disable_explicit_collection), NULL, NULL},
    {"ExitOnOutOfMemoryError", FLAG_BOOLEAN, OPTION(exit_on_out_of_memory), NULL, NULL},
    {"HeapDumpOnOutOfMemoryError", FLAG_BOOLEAN, OPTION(heap_dump_on_out_of_memory), NULL, NULL},
    {"HeapDumpPath", FLAG_TEXT, OPTION(heap_dump_path), NULL, NULL},
    {"HeapDumpGzipLevel", FLAG_NUMBER, OPTION(heap_dump_gzip_level), NULL, NULL},
    {"UseCompiler", FLAG_BOOLEAN, OPTION(use_compiler), NULL, NULL},
    {"PrintCompilation", FLAG_BOOLEAN, OPTION(print_compilation), NULL, NULL},
    {"UsePerfData", FLAG_BOOLEAN, OPTION(use_perf_data), NULL, NULL},
    {"PerfDisableSharedMem", FLAG_BOOLEAN, OPTION(disable_shared_perf_data), NULL, NULL},
    {"IgnoreUnrecognizedVMOptions", FLAG_BOOLEAN, SETTING(ignore_unrecognized), NULL, NULL},
    {"ErrorFile", FLAG_TEXT, OPTION(error_file), NULL, NULL},
    {"OnError", FLAG_LINES, OPTION(on_error), NULL, NULL},
    {"OnOutOfMemoryError", FLAG_LINES, OPTION(on_out_of_memory), NULL, NULL},
    {"UseContainerSupport", FLAG_BOOLEAN, OPTION(heeds_container), NULL, NULL},
    {"PrintCommandLineFlags", FLAG_BOOLEAN, SETTING(print_given_flags), NULL, NULL},
    {"PrintFlagsFinal", FLAG_BOOLEAN, SETTING(print_all_flags), NULL, NULL},
    {"PrintFlagsInitial", FLAG_BOOLEAN, SETTING(print_flags_and_exit), NULL, NULL},
    {"PrintVMOptions", FLAG_BOOLEAN, SETTING(print_options), NULL, NULL},
    {"PrintGC", FLAG_BOOLEAN, OPTION(log_collections), NULL, NULL},
    {"PrintGCDetails", FLAG_BOOLEAN, OPTION(log_collections), NULL, NULL},
    {"ReduceSignalUsage", FLAG_BOOLEAN, OPTION(reduce_signal_usage), NULL, NULL},
    {"ShowCodeDetailsInExceptionMessages", FLAG_BOOLEAN, OPTION(show_code_details), NULL, NULL},
};

const size_t flag_count = COUNT_OF(flags);

static const char inert_booleans[] =
    "AggressiveHeap AllowArchivingWithJavaAgent AllowUserSignalHandlers "
    "AlwaysActAsServerClassMachine AlwaysCompileLoopMethods AlwaysPreTouch AlwaysTenure "
    "BackgroundCompilation BytecodeVerificationLocal CICompilerCountPerCPU CheckJNICalls "
    "ClassUnloading ClassUnloadingWithConcurrentMark CompactStrings CreateCoredumpOnCrash "
    "CriticalJNINatives DebugNonSafepoints DisplayVMOutputToStderr DisplayVMOutputToStdout "
    "DoEscapeAnalysis DontCompileHugeMethods EliminateAllocations EliminateAutoBox EliminateLocks "
    "EnableContended EnableJVMCI ErrorFileToStderr ErrorFileToStdout "
    "ExplicitGCInvokesConcurrent ExtensiveErrorReports FlightRecorder "
    "G1PeriodicGCInvokesConcurrent G1UseAdaptiveConcRefinement G1UseAdaptiveIHOP "
    "HeapDumpAfterFullGC HeapDumpBeforeFullGC IncrementalInline Inline "
    "LogVMOutput MaxFDLimit MethodFlushing NeverActAsServerClassMachine NeverTenure "
    "OmitStackTraceInFastThrow OptimizeFill OptimizeStringConcat ParallelRefProcBalancingEnabled "
    "ParallelRefProcEnabled PerfDataSaveToFile "
    "PreferContainerQuotaForCPUCount PreserveFramePointer PrintClassHistogram PrintCodeCache "
    "PrintConcurrentLocks PrintExtendedThreadInfo "
    "PrintInlining PrintNMTStatistics PrintStringTableStatistics "
    "PrintWarnings RangeCheckElimination ResizePLAB ResizeTLAB RestrictContended RewriteBytecodes "
    "RewriteFrequentPairs SafepointTimeout ScavengeBeforeFullGC SegmentedCodeCache "
    "ShowMessageBoxOnError ShrinkHeapInSteps SuppressFatalErrorMessage TieredCompilation "
    "TrustFinalNonStaticFields UnlockDiagnosticVMOptions UnlockExperimentalVMOptions UseAES "
    "UseAdaptiveSizePolicy UseAdaptiveSizePolicyWithSystemGC UseBiasedLocking "
    "UseBimorphicInlining UseCodeCacheFlushing UseCompressedClassPointers "
    "UseCompressedOops UseCondCardMark UseContainerCpuShares "
    "UseCountedLoopSafepoints UseCounterDecay UseDynamicNumberOfCompilerThreads "
    "UseDynamicNumberOfGCThreads UseEpsilonGC UseFMA UseFastJNIAccessors UseG1GC "
    "UseGCOverheadLimit UseHeavyMonitors UseHugeTLBFS UseInlineCaches UseInterpreter "
    "UseJVMCICompiler UseLargePages UseLoopPredicate UseMaximumCompactionOnSystemGC UseNUMA "
    "UseNUMAInterleaving UseOnStackReplacement UseParallelGC UseSHA UseSHM "
    "UseSerialGC UseSharedSpaces UseShenandoahGC UseSignalChaining UseStringDeduplication "
    "UseSuperWord UseTLAB UseThreadPriorities UseTransparentHugePages UseTypeProfile "
    "UseTypeSpeculation UseVectorCmov UseZGC VerifySharedSpaces ZProactive ZUncommit ZeroTLAB ";

static const char inert_numbers[] =
    "AdaptiveSizePolicyWeight AllocatePrefetchDistance AllocatePrefetchLines "
    "AllocatePrefetchStyle BiasedLockingStartupDelay CICompilerCount CompileThreshold "
    "CompileThresholdScaling CompilerThreadStackSize CompressedClassSpaceSize ConcGCThreads "
    "ContendedPaddingWidth FreqInlineSize G1ConcMarkStepDurationMillis G1ConcRSHotCardLimit "
    "G1ConcRSLogCacheSize G1ConcRefinementGreenZone G1ConcRefinementRedZone "
    "G1ConcRefinementServiceIntervalMillis G1ConcRefinementThreads G1ConcRefinementYellowZone "
    "G1ConfidencePercent G1HeapRegionSize G1HeapWastePercent G1MaxNewSizePercent "
    "G1MixedGCCountTarget G1MixedGCLiveThresholdPercent G1NewSizePercent G1PeriodicGCInterval "
    "G1PeriodicGCSystemLoadThreshold G1RSetRegionEntries G1RSetUpdatingPauseTimePercent "
    "G1ReservePercent G1SATBBufferEnqueueingThresholdPercent G1UpdateBufferSize GCHeapFreeLimit "
    "GCLockerRetryAllocationCount GCPauseIntervalMillis GCTimeLimit GCTimeRatio "
    "GuaranteedSafepointInterval HeapBaseMinAddress InitialCodeCacheSize "
    "InitialRAMFraction InitialRAMPercentage InitialSurvivorRatio InitialTenuringThreshold "
    "InitiatingHeapOccupancyPercent InlineSmallCode LargePageSizeInBytes LoopStripMiningIter "
    "LoopUnrollLimit MarkStackSize MarkStackSizeMax MarkSweepDeadRatio MaxGCMinorPauseMillis "
    "MaxGCPauseMillis MaxHeapFreeRatio MaxInlineLevel MaxInlineSize MaxMetaspaceExpansion "
    "MaxMetaspaceFreeRatio MaxMetaspaceSize MaxNewSize MaxNodeLimit MaxRecursiveInlineLevel "
    "MaxTenuringThreshold MaxTrivialSize MaxVectorSize MetaspaceSize MinHeapDeltaBytes "
    "MinHeapFreeRatio MinHeapSize MinMetaspaceExpansion MinMetaspaceFreeRatio MinRAMFraction "
    "MinSurvivorRatio MinTLABSize NewRatio NmethodSweepActivity NodeLimitFudgeFactor "
    "NonNMethodCodeHeapSize NonProfiledCodeHeapSize ObjectAlignmentInBytes OldPLABSize OldSize "
    "OnStackReplacePercentage ParallelGCThreads PerBytecodeRecompilationCutoff "
    "PerMethodRecompilationCutoff PretenureSizeThreshold ProfiledCodeHeapSize "
    "ReservedCodeCacheSize SafepointTimeoutDelay SoftMaxHeapSize SoftRefLRUPolicyMSPerMB "
    "StackRedPages StackReservedPages StackShadowPages StackYellowPages "
    "StringDeduplicationAgeThreshold StringTableSize SurvivorRatio TLABSize "
    "TLABWasteTargetPercent TargetSurvivorRatio ThreadPriorityPolicy Tier3BackEdgeThreshold "
    "Tier3CompileThreshold Tier3InvocationThreshold Tier3MinInvocationThreshold "
    "Tier4BackEdgeThreshold Tier4CompileThreshold Tier4InvocationThreshold "
    "Tier4MinInvocationThreshold TieredStopAtLevel TrimNativeHeapInterval TypeProfileLevel "
    "TypeProfileWidth UseAVX UseSSE VMThreadStackSize YoungPLABSize ZAllocationSpikeTolerance "
    "ZCollectionInterval ZFragmentationLimit ZUncommitDelay ";

static const char inert_texts[] =
    "ArchiveClassesAtExit CompilationMode CompileCommand CompileCommandFile CompileOnly "
    "FlightRecorderOptions LogFile MetaspaceReclaimPolicy NativeMemoryTracking "
    "PerfDataSaveFile SharedArchiveFile SharedClassListFile "
    "ShenandoahGCHeuristics ShenandoahGCMode ";

const InertFlags inert_flags[INERT_GROUPS] = {
    {FLAG_BOOLEAN, ALL_JDKS, inert_booleans},
    {FLAG_NUMBER, ALL_JDKS, inert_numbers},
    {FLAG_TEXT, ALL_JDKS, inert_texts},
    {FLAG_BOOLEAN, SINCE_21,
     "AutoCreateSharedArchive DoJVMTIVirtualThreadTransitions UseGraalJIT UseSystemMemoryBarrier "
     "VMContinuations ZCollectionIntervalOnly ZGenerational "},
    {FLAG_NUMBER, SINCE_21,
     "CodeEntryAlignment GCCardSizeInBytes LockingMode ZCollectionIntervalMajor "
     "ZCollectionIntervalMinor ZYoungCompactionLimit "},
    {FLAG_BOOLEAN, JDK_25, "AOTClassLinking UseAPX UseCompactObjectHeaders "},
    {FLAG_NUMBER, JDK_25, "FullGCHeapDumpLimit UserThreadWaitAttemptsAtExit "},
    {FLAG_TEXT, JDK_25,
     "AOTCache AOTCacheOutput AOTConfiguration AOTMode LogClassLoadingCauseFor "},
};

#define OF_OLD_REFINEMENT                                                                          \
    "G1ConcRefinementGreenZone G1ConcRefinementRedZone G1ConcRefinementServiceIntervalMillis "     \
    "G1ConcRefinementYellowZone G1UseAdaptiveConcRefinement "
#define OF_HOT_CARDS "G1ConcRSHotCardLimit G1ConcRSLogCacheSize "

const RetiredFlags retired_flags[RETIRED_GROUPS] = {
    {SINCE_21, "19.0", "UseSharedSpaces "},
    {JDK_21, "20.0", OF_OLD_REFINEMENT},
    {JDK_21, "21.0", OF_HOT_CARDS},
    {SINCE_21, "21.0", "MetaspaceReclaimPolicy "},
    {JDK_25, "24.0", "ZGenerational "},
    {SINCE_21, NULL,
     "BiasedLockingStartupDelay CriticalJNINatives G1RSetRegionEntries "
     "PreferContainerQuotaForCPUCount UseBiasedLocking UseContainerCpuShares UseHeavyMonitors "},
    {JDK_25, NULL, OF_OLD_REFINEMENT OF_HOT_CARDS},
    {JDK_25, NULL,
     "GCLockerRetryAllocationCount InitialRAMFraction MaxGCMinorPauseMillis MaxRAMFraction "
     "MinRAMFraction OldSize ScavengeBeforeFullGC UseCounterDecay UseHugeTLBFS UseSHM "},
};
