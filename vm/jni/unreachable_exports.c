/* The JDK's libraries bind every JVM_* name when they are loaded. These are called only by the
 * wrappers of methods that are builtins here, or by HotSpot's own verifier library. */
#include "vitro/base/world.h"

#include <jni.h>

/* clang-format off */
#define UNREACHABLE_EXPORTS(X) \
    X(AddModuleExports) X(AddModuleExportsToAll) X(AddModuleExportsToAllUnnamed) X(AddReadsModule) \
    X(AreNestMates) X(ArrayCopy) X(AssertionStatusDirectives) X(BeforeHalt) X(CallStackWalk) \
    X(ConstantPoolGetClassAt) X(ConstantPoolGetClassAtIfLoaded) X(ConstantPoolGetClassRefIndexAt) \
    X(ConstantPoolGetDoubleAt) X(ConstantPoolGetFieldAt) X(ConstantPoolGetFieldAtIfLoaded) \
    X(ConstantPoolGetFloatAt) X(ConstantPoolGetIntAt) X(ConstantPoolGetLongAt) \
    X(ConstantPoolGetMemberRefInfoAt) X(ConstantPoolGetMethodAt) \
    X(ConstantPoolGetMethodAtIfLoaded) X(ConstantPoolGetNameAndTypeRefIndexAt) \
    X(ConstantPoolGetNameAndTypeRefInfoAt) X(ConstantPoolGetSize) X(ConstantPoolGetStringAt) \
    X(ConstantPoolGetTagAt) X(ConstantPoolGetUTF8At) X(CreateThreadSnapshot) \
    X(CurrentCarrierThread) X(CurrentThread) X(CurrentTimeMillis) X(DefineArchivedModules) \
    X(DefineClassWithSource) X(DefineModule) X(DesiredAssertionStatus) X(DumpClassListToFile) \
    X(DumpDynamicArchive) X(DumpThreads) X(EnsureMaterializedForStackWalk_func) \
    X(ExpandStackFrameInfo) X(FillInStackTrace) X(FindClassFromCaller) X(FindClassFromClass) \
    X(FindLoadedClass) X(FindPrimitiveClass) X(FindScopedValueBindings) X(FindSignal) \
    X(FreeMemory) X(GC) X(GetAllThreads) X(GetAndClearReferencePendingList) X(GetArrayElement) \
    X(GetArrayLength) X(GetCDSConfigStatus) X(GetCPClassNameUTF) X(GetCPFieldClassNameUTF) \
    X(GetCPFieldModifiers) X(GetCPFieldSignatureUTF) X(GetCPMethodClassNameUTF) \
    X(GetCPMethodModifiers) X(GetCPMethodNameUTF) X(GetCPMethodSignatureUTF) X(GetCallerClass) \
    X(GetClassAccessFlags) X(GetClassAnnotations) X(GetClassCPEntriesCount) X(GetClassCPTypes) \
    X(GetClassConstantPool) X(GetClassContext) X(GetClassDeclaredConstructors) \
    X(GetClassDeclaredFields) X(GetClassDeclaredMethods) X(GetClassFieldsCount) \
    X(GetClassFileVersion) X(GetClassInterfaces) X(GetClassMethodsCount) X(GetClassModifiers) \
    X(GetClassNameUTF) X(GetClassSignature) X(GetClassSigners) X(GetClassTypeAnnotations) \
    X(GetDeclaredClasses) X(GetDeclaringClass) X(GetEnclosingMethodInfo) X(GetExtendedNPEMessage) \
    X(GetFieldIxModifiers) X(GetFieldTypeAnnotations) X(GetInheritedAccessControlContext) \
    X(GetMethodIxArgsSize) X(GetMethodIxByteCode) X(GetMethodIxByteCodeLength) \
    X(GetMethodIxExceptionIndexes) X(GetMethodIxExceptionTableEntry) \
    X(GetMethodIxExceptionTableLength) X(GetMethodIxExceptionsCount) X(GetMethodIxLocalsCount) \
    X(GetMethodIxMaxStack) X(GetMethodIxModifiers) X(GetMethodIxNameUTF) \
    X(GetMethodIxSignatureUTF) X(GetMethodParameters) X(GetMethodTypeAnnotations) \
    X(GetNanoTimeAdjustment) X(GetNestHost) X(GetNestMembers) X(GetNextThreadIdOffset) \
    X(GetPermittedSubclasses) X(GetPrimitiveArrayElement) X(GetProperties) X(GetProtectionDomain) \
    X(GetRandomSeedForDumping) X(GetRecordComponents) X(GetSimpleBinaryName) \
    X(GetStackAccessControlContext) X(GetStackTrace) X(GetSystemPackage) X(GetSystemPackages) \
    X(GetVmArguments) X(Halt) X(HasReferencePendingList) X(HoldsLock) X(IHashCode) \
    X(InitAgentProperties) X(InitClassName) X(InitStackTraceElement) X(InitStackTraceElementArray) \
    X(InitializeFromArchive) X(InternString) X(Interrupt) X(InvokeMethod) X(IsArrayClass) \
    X(IsCDSDumpingEnabled) X(IsConstructorIx) X(IsContinuationsSupported) X(IsDumpingClassList) \
    X(IsFinalizationEnabled) X(IsForeignLinkerSupported) X(IsHiddenClass) X(IsInterface) \
    X(IsPreviewEnabled) X(IsPrimitiveClass) X(IsRecord) X(IsSameClassPackage) X(IsSharingEnabled) \
    X(IsThreadAlive) X(IsVMGeneratedMethodIx) X(LatestUserDefinedLoader) X(LogLambdaFormInvoker) \
    X(LookupDefineClass) X(LookupLambdaProxyClassFromArchive) X(MaxMemory) X(MoreStackWalk) \
    X(NeedsClassInitBarrierForCDS) X(NewArray) X(NewInstanceFromConstructor) X(NewMultiArray) \
    X(PhantomReferenceRefersTo) X(PrintWarningAtDynamicAgentLoad) X(RaiseSignal) X(ReferenceClear) \
    X(ReferenceRefersTo) X(RegisterContinuationMethods) X(RegisterLambdaProxyClassForArchiving) \
    X(RegisterSignal) X(ReleaseUTF) X(ReportFinalizationComplete) X(ResumeThread) \
    X(ScopedValueCache) X(SetArrayElement) X(SetBootLoaderUnnamedModule) X(SetClassSigners) \
    X(SetCurrentThread) X(SetNativeThreadName) X(SetPrimitiveArrayElement) X(SetScopedValueCache) \
    X(SetStackWalkContinuation) X(SetThreadPriority) X(Sleep) X(SleepNanos) X(StartThread) \
    X(StopThread) X(SupportsCX8) X(SuspendThread) X(TakeVirtualThreadListToUnblock) X(TotalMemory) \
    X(VirtualThreadDisableSuspend) X(VirtualThreadEnd) X(VirtualThreadHideFrames) \
    X(VirtualThreadMount) X(VirtualThreadPinnedEvent) X(VirtualThreadStart) \
    X(VirtualThreadUnmount) X(WaitForReferencePendingList) X(Yield)
/* clang-format on */

#define DEFINE_EXPORT(Name)                                                                        \
    JNIEXPORT void JVM_##Name(void) {                                                              \
        fatal("foreign code called JVM_" #Name ", which Vitro does not support");                  \
    }

UNREACHABLE_EXPORTS(DEFINE_EXPORT)
