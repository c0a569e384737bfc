/* Optimises a module and generates its code, through LLVM's C API. The library is loaded by name,
 * so Vitro builds and runs without it. */
#include "backend.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(__x86_64__)
#define TARGET "X86"
#elif defined(__aarch64__)
#define TARGET "AArch64"
#else
#define TARGET "an unsupported processor"
#endif

enum { OLDEST_VERSION = 15, NEWEST_VERSION = 22, FIRST_WITH_FIXPOINT_CHECK = 18 };

/* The values of LLVM's enumerations. */
enum { NO_OPTIMIZATION = 0, LESS_OPTIMIZATION = 1, POSITION_INDEPENDENT = 2, OBJECT_FILE = 1 };
enum { TINY_MODEL = 2, SMALL_MODEL = 3 };

/* The IR is in SSA form and inlined already, so a few of LLVM's passes do nearly all the good. */
#define QUICK_PASSES "simplifycfg"
#define BRISK_PASSES "simplifycfg,early-cse,simplifycfg"
#define PLAIN_PASSES "simplifycfg,early-cse<memssa>,%1$s,simplifycfg"
#define HOISTING_PASSES ",loop-mssa(loop-rotate,licm),gvn,correlated-propagation"
#define INDUCTION_PASSES ",loop(indvars),loop-mssa(licm)"
#define TIDYING_PASSES ",%1$s,simplifycfg"
#define LOOP_PASSES PLAIN_PASSES HOISTING_PASSES INDUCTION_PASSES TIDYING_PASSES
#define COUNTED_LOOP_PASSES                                                                        \
    PLAIN_PASSES HOISTING_PASSES TIDYING_PASSES INDUCTION_PASSES ",loop-vectorize" TIDYING_PASSES

#define UNCHECKED_COMBINING "instcombine<no-verify-fixpoint>"

/* The name, the result and the parameters. Every reference to one of LLVM's objects is a void *. */
#define FUNCTIONS(X)                                                                               \
    X(ParseCommandLineOptions, void, (int, const char *const *, const char *))                     \
    X(GetDefaultTargetTriple, char *, (void))                                                      \
    X(GetHostCPUName, char *, (void))                                                              \
    X(GetHostCPUFeatures, char *, (void))                                                          \
    X(GetTargetFromTriple, int, (const char *, void **, char **))                                  \
    X(CreateTargetMachine, void *,                                                                 \
      (void *, const char *, const char *, const char *, int, int, int))                           \
    X(CreateTargetDataLayout, void *, (void *))                                                    \
    X(SetModuleDataLayout, void, (void *, void *))                                                 \
    X(SetTarget, void, (void *, const char *))                                                     \
    X(ContextCreate, void *, (void))                                                               \
    X(ContextDispose, void, (void *))                                                              \
    X(CreateMemoryBufferWithMemoryRange, void *, (const char *, size_t, const char *, int))        \
    X(ParseIRInContext, int, (void *, void *, void **, char **))                                   \
    X(VerifyModule, int, (void *, int, char **))                                                   \
    X(CreatePassBuilderOptions, void *, (void))                                                    \
    X(RunPasses, void *, (void *, const char *, void *, void *))                                   \
    X(TargetMachineEmitToMemoryBuffer, int, (void *, void *, int, char **, void **))               \
    X(GetBufferStart, const uint8_t *, (void *))                                                   \
    X(GetBufferSize, size_t, (void *))                                                             \
    X(DisposeMemoryBuffer, void, (void *))

// NOLINTNEXTLINE(bugprone-macro-parentheses): they are parts of a declaration.
#define DECLARE(name, Result, parameters) Result(*name) parameters;
static struct { FUNCTIONS(DECLARE) } llvm;

static struct {
    bool verifies_modules;
    const char *combining_pass;
    const char *triple;
    void *machine;
    void *quick_machine;
    void *layout;
    void *pass_options;
} setup;

static void *open_version(int version, char *name, size_t size) {
    (void)snprintf(name, size, "libLLVM-%d.so.1", version);
    void *library = dlopen(name, RTLD_LAZY);
    if (library) return library;
    (void)snprintf(name, size, "libLLVM.so.%d.1", version);
    return dlopen(name, RTLD_LAZY);
}

/* VITRO_LLVM names a library that the loader would not find. */
static void *open_library(char *name, size_t size) {
    const char *chosen = getenv("VITRO_LLVM");
    if (chosen) {
        (void)snprintf(name, size, "%s", chosen);
        return dlopen(chosen, RTLD_LAZY);
    }
    void *library = NULL;
    for (int version = OLDEST_VERSION; !library && version <= NEWEST_VERSION; version++)
        library = open_version(version, name, size);
    return library;
}

static bool find_functions(void *library) {
    bool has_all = true;
#define FIND(name, Result, parameters)                                                             \
    llvm.name = dlsym(library, "LLVM" #name);                                                      \
    has_all &= llvm.name != NULL;
    FUNCTIONS(FIND)
    static const char *const initializers[] = {
        "LLVMInitialize" TARGET "TargetInfo", "LLVMInitialize" TARGET "Target",
        "LLVMInitialize" TARGET "TargetMC", "LLVMInitialize" TARGET "AsmPrinter"};
    for (size_t i = 0; has_all && i < COUNT_OF(initializers); i++) {
        void (*initialize)(void) = dlsym(library, initializers[i]);
        has_all = initialize != NULL;
        if (initialize) initialize();
    }
    return has_all;
}

static unsigned version_of(void *library) {
    void (*get_version)(unsigned *, unsigned *, unsigned *) = dlsym(library, "LLVMGetVersion");
    unsigned major = OLDEST_VERSION;
    if (get_version) get_version(&major, NULL, NULL);
    return major;
}

static bool create_machine(void) {
    void *target;
    char *problem;
    /* Quick code would otherwise store every value at the end of each block, and so at each guard.
     */
    static const char *const arguments[] = {"vitro-compiler", "-optimize-regalloc"};
    llvm.ParseCommandLineOptions(COUNT_OF(arguments), arguments, "");
    setup.triple = llvm.GetDefaultTargetTriple();
    if (llvm.GetTargetFromTriple(setup.triple, &target, &problem)) return false;
    /* On arm64 only the tiny model addresses constants without regard to pages. */
    int model = strcmp(TARGET, "AArch64") == 0 ? TINY_MODEL : SMALL_MODEL;
    const char *processor = llvm.GetHostCPUName();
    const char *features = llvm.GetHostCPUFeatures();
    setup.machine = llvm.CreateTargetMachine(target, setup.triple, processor, features,
                                             LESS_OPTIMIZATION, POSITION_INDEPENDENT, model);
    setup.quick_machine = llvm.CreateTargetMachine(target, setup.triple, processor, features,
                                                   NO_OPTIMIZATION, POSITION_INDEPENDENT, model);
    setup.layout = llvm.CreateTargetDataLayout(setup.machine);
    setup.pass_options = llvm.CreatePassBuilderOptions();
    return true;
}

const char *llvm_load(bool verifies_modules) {
    static char name[256];
    void *library = open_library(name, sizeof name);
    if (!library || !find_functions(library)) return NULL;
    setup.verifies_modules = verifies_modules;
    setup.combining_pass =
        version_of(library) >= FIRST_WITH_FIXPOINT_CHECK ? UNCHECKED_COMBINING : "instcombine";
    return create_machine() ? name : NULL;
}

/* These steps take a fifth of the time that quick code takes to make, and gain it next to nothing.
 * Folding branches even leaves a `select` that sends its block to the slow instruction selector.
 * LLVM has only global options for them, so they are set for each unit. */
static void choose_steps(bool is_quick) {
    static const char *const fewer[] = {"vitro-compiler", "-enable-misched=0",
                                        "-disable-copyprop=1", "-join-globalcopies=0",
                                        "-simplifycfg-branch-fold-threshold=0"};
    static const char *const usual[] = {"vitro-compiler", "-enable-misched=1",
                                        "-disable-copyprop=0", "-join-globalcopies=1",
                                        "-simplifycfg-branch-fold-threshold=2"};
    static bool was_quick;
    if (is_quick != was_quick) {
        llvm.ParseCommandLineOptions(COUNT_OF(usual), is_quick ? fewer : usual, "");
    }
    was_quick = is_quick;
}

static bool has_effort(const char *ir, const char *comment) {
    return strncmp(ir, comment, strlen(comment)) == 0;
}

/* `ir` is the module's text. The result has %1$s for the combining pass. */
static const char *passes_for(const char *ir) {
    if (has_effort(ir, "; quick")) return QUICK_PASSES;
    if (has_effort(ir, "; brisk")) return BRISK_PASSES;
    if (strstr(ir, "; loop, counted")) return COUNTED_LOOP_PASSES;
    return strstr(ir, "; loop") ? LOOP_PASSES : PLAIN_PASSES;
}

static bool optimize(void *module, const char *ir) {
    enum { RETURN_STATUS = 2 };
    if (setup.verifies_modules && llvm.VerifyModule(module, RETURN_STATUS, NULL)) return false;
    char passes[sizeof COUNTED_LOOP_PASSES + 3 * sizeof UNCHECKED_COMBINING];
    (void)snprintf(passes, sizeof passes, passes_for(ir), setup.combining_pass);
    return llvm.RunPasses(module, passes, setup.machine, setup.pass_options) == NULL;
}

static void *compile_in(void *context, const char *ir, size_t length) {
    void *module;
    void *object;
    char *problem;
    void *text = llvm.CreateMemoryBufferWithMemoryRange(ir, length, "unit", true);
    if (llvm.ParseIRInContext(context, text, &module, &problem)) return NULL;
    llvm.SetTarget(module, setup.triple);
    llvm.SetModuleDataLayout(module, setup.layout);
    bool is_quick = has_effort(ir, "; quick");
    choose_steps(is_quick);
    if (!optimize(module, ir)) return NULL;
    void *machine = is_quick ? setup.quick_machine : setup.machine;
    bool has_failed =
        llvm.TargetMachineEmitToMemoryBuffer(machine, module, OBJECT_FILE, &problem, &object);
    return has_failed ? NULL : object;
}

Bytes llvm_compile(const char *ir, size_t length) {
    static void *object;
    if (object) llvm.DisposeMemoryBuffer(object);
    /* A context keeps every constant that it has seen, and frees its module with them. */
    void *context = llvm.ContextCreate();
    object = compile_in(context, ir, length);
    llvm.ContextDispose(context);
    return object ? (Bytes){llvm.GetBufferStart(object), llvm.GetBufferSize(object)} : (Bytes){0};
}
