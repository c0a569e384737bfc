#include "vitro/thread/coroutine.h"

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

#elif defined(__aarch64__) && !defined(VITRO_PORTABLE)

typedef struct SavedRegisters {
    void (*start)(void); /* x19 */
    uint64_t x20_to_x29[10];
    void (*resume_address)(void); /* x30 */
    uint64_t d8_to_d15[8];
} SavedRegisters;

void switch_stacks(Coroutine *from, Coroutine *to);
/* Jumps to x19 with a return address of NULL, which ends backtraces. */
void start_coroutine(void);
__asm__(".pushsection .text\n"
        ".balign 4\n"
        ".globl switch_stacks, start_coroutine\n"
        ".hidden switch_stacks, start_coroutine\n"
        ".type switch_stacks, %function\n"
        "switch_stacks:\n"
        "    stp x19, x20, [sp, #-160]!\n"
        "    stp x21, x22, [sp, #16]; stp x23, x24, [sp, #32]; stp x25, x26, [sp, #48]\n"
        "    stp x27, x28, [sp, #64]; stp x29, x30, [sp, #80]\n"
        "    stp d8, d9, [sp, #96]; stp d10, d11, [sp, #112]\n"
        "    stp d12, d13, [sp, #128]; stp d14, d15, [sp, #144]\n"
        "    mov x9, sp; str x9, [x0]\n"
        "    ldr x9, [x1]; mov sp, x9\n"
        "    ldp x21, x22, [sp, #16]; ldp x23, x24, [sp, #32]; ldp x25, x26, [sp, #48]\n"
        "    ldp x27, x28, [sp, #64]; ldp x29, x30, [sp, #80]\n"
        "    ldp d8, d9, [sp, #96]; ldp d10, d11, [sp, #112]\n"
        "    ldp d12, d13, [sp, #128]; ldp d14, d15, [sp, #144]\n"
        "    ldp x19, x20, [sp], #160\n"
        "    ret\n"
        ".size switch_stacks, . - switch_stacks\n"
        "start_coroutine:\n"
        "    mov x16, x19; mov x30, #0\n"
        "    br x16\n"
        ".popsection\n");

void coroutine_prepare(Coroutine *coroutine, Area stack, void (*start)(void)) {
    SavedRegisters *saved = (SavedRegisters *)(stack.start + stack.size) - 1;
    *saved = (SavedRegisters){.start = start, .resume_address = start_coroutine};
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

/* Kept out of line, or the compiler would reuse the address of the earlier OS thread's errno. */
__attribute__((noinline)) static void set_errno(int number) {
    errno = number;
}

void coroutine_switch(Coroutine *from, Coroutine *to) {
    int own_errno = errno;
    switch_stacks(from, to);
    set_errno(own_errno);
}
