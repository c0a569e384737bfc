#include "coroutine.h"

#include <errno.h>

#if defined(__x86_64__) && !defined(VITRO_PORTABLE)

/* The registers that switch_stacks pushes. Switching by hand takes a few nanoseconds, whereas
 * swapcontext makes a system call. */
typedef struct SavedRegisters {
    uint64_t callee_saved[6];
    void (*resume_address)(void);
} SavedRegisters;

void switch_stacks(Coroutine *from, Coroutine *to);
__asm__(".pushsection .text\n"
        ".globl switch_stacks\n"
        ".hidden switch_stacks\n"
        ".type switch_stacks, @function\n"
        "switch_stacks:\n"
        "    push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"
        "    mov %rsp, (%rdi)\n"
        "    mov (%rsi), %rsp\n"
        "    pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp\n"
        "    ret\n"
        ".size switch_stacks, . - switch_stacks\n"
        ".popsection\n");

void coroutine_prepare(Coroutine *coroutine, Area stack, void (*start)(void)) {
    /* A return address of NULL ends backtraces, and aligns the stack as a call would. */
    void **return_address = (void **)(stack.start + stack.size) - 1;
    *return_address = NULL;
    SavedRegisters *saved = (SavedRegisters *)return_address - 1;
    *saved = (SavedRegisters){.resume_address = start};
    coroutine->stack_pointer = (char *)saved;
}

#else

#include <ucontext.h>

/* A coroutine's ucontext_t lies this far above its `stack_pointer`. The margin ensures that all of
 * switch_stacks's frame is above `stack_pointer` too, and so is copied by a checkpoint. */
enum { CONTEXT_OFFSET = 1024 };

static void switch_stacks(Coroutine *from, Coroutine *to) {
    ucontext_t context;
    from->stack_pointer = (char *)((uintptr_t)&context - CONTEXT_OFFSET);
    swapcontext(&context, (ucontext_t *)(to->stack_pointer + CONTEXT_OFFSET));
}

void coroutine_prepare(Coroutine *coroutine, Area stack, void (*start)(void)) {
    ucontext_t *context = (ucontext_t *)(stack.start + stack.size) - 1;
    getcontext(context);
    context->uc_stack = (stack_t){.ss_sp = stack.start, .ss_size = stack.size - sizeof *context};
    context->uc_link = NULL;
    makecontext(context, start, 0);
    coroutine->stack_pointer = (char *)context - CONTEXT_OFFSET;
}

#endif

void coroutine_switch(Coroutine *from, Coroutine *to) {
    int own_errno = errno;
    switch_stacks(from, to);
    errno = own_errno;
}
