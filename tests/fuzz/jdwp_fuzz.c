/* Each input is a debugger's session with one live VM, which runs on another OS thread. A line is a
 * command: its set, its number, and the words that jdwp/script.h describes. Then the debugger dies.
 * Every command must be answered, and the next input must find the program running. */
#include <jni.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "jdwp/script.h"

enum { MOST_COMMANDS = 64, VIRTUAL_MACHINE = 1, DISPOSE = 6, ID_SIZES = 7 };

static int port;
static sem_t has_started;

/* The leak checker cannot see what the world and the store point to. A leak that grows with each
 * session meets libFuzzer's limit on memory. */
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
__attribute__((visibility("default"))) const char *__asan_default_options(void) {
    return "detect_leaks=0";
}

static void *run_vm(void *unused) {
    char agent[128];
    snprintf(agent, sizeof agent,
             "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,quiet=y,address=%d", port);
    JavaVMOption words[] = {
        {.optionString = agent},
        {.optionString = "-Djava.class.path=" BUILD_DIRECTORY "/fuzz/jdwp"},
        {.optionString = "-Xmx32m"},
        {.optionString = "-Xrs"},
        {.optionString = "-XX:+DisableAttachMechanism"},
        {.optionString = "-XX:+ShowOperands"},
    };
    JavaVMInitArgs arguments = {JNI_VERSION_10, COUNT_OF(words), words, JNI_FALSE};
    JavaVM *vm;
    JNIEnv *jni;
    if (JNI_CreateJavaVM(&vm, (void **)&jni, &arguments) != JNI_OK) abort();
    jclass target = (*jni)->FindClass(jni, "Target");
    if (!target) abort();
    jmethodID round = (*jni)->GetStaticMethodID(jni, target, "round", "()V");
    (*jni)->CallStaticVoidMethod(jni, target, round); /* loads the classes that inputs name */
    sem_post(&has_started);
    for (;;) {
        (*jni)->CallStaticVoidMethod(jni, target, round);
        (*jni)->ExceptionClear(jni);
    }
    return unused;
}

static void start_vm(void) {
    port = client_choose_port();
    sem_init(&has_started, 0, 0);
    pthread_t vm_thread;
    pthread_create(&vm_thread, NULL, run_vm, NULL);
    while (sem_wait(&has_started) != 0)
        continue;
}

/* False if it ends the session. */
static bool send_line(char *line) {
    uint8_t set = (uint8_t)strtoul(line, &line, 10);
    uint8_t number = (uint8_t)strtoul(line, &line, 10);
    SCOPED_BUFFER(body);
    for (char *word; (word = strsep(&line, " "));) {
        if (*word) script_write_word(&body, word);
    }
    if (!script_is_harmless(set, number, &body)) return true;
    client_send(set, number, &body);
    if (set == VIRTUAL_MACHINE && number == DISPOSE) return false;
    /* An invocation's own reply may never come. */
    client_call(VIRTUAL_MACHINE, ID_SIZES, &(Writer){0});
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (port == 0) start_vm();
    client_attach(port);
    script_begin();
    char *text = strndup((const char *)data, size);
    char *rest = text;
    for (int count = 0; rest && count < MOST_COMMANDS; count++) {
        if (!send_line(strsep(&rest, "\n"))) break;
    }
    free(text);
    client_die();
    return 0;
}

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t limit);

/* With a mutator of its own, a fuzzer's crossing gets half of the turns, not one in thirteen. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t limit, unsigned seed) {
    (void)seed;
    return LLVMFuzzerMutate(data, size, limit);
}

static Bytes take_line(Bytes *text) {
    const uint8_t *end = memchr(text->data, '\n', text->length);
    Bytes line = {text->data, end ? (size_t)(end + 1 - text->data) : text->length};
    *text = (Bytes){text->data + line.length, text->length - line.length};
    return line;
}

/* Shuffles two sessions together, each in its order. Most faults need whole commands in a row. */
size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *out, size_t limit, unsigned seed) {
    enum { DROPS_ONE_IN = 8 };
    Bytes sessions[] = {{first, first_size}, {second, second_size}};
    size_t size = 0;
    while (sessions[0].length + sessions[1].length > 0) {
        Bytes line = take_line(&sessions[rand_r(&seed) % 2]);
        if (rand_r(&seed) % DROPS_ONE_IN == 0 || line.length > limit - size) continue;
        memcpy(out + size, line.data, line.length);
        size += line.length;
    }
    return size;
}
