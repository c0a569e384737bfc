#include "sites.h"

#include "names.h"
#include "vitro/classfile/opcodes.h"
#include "vitro/corelib/strings.h"
#include "vitro/jdk/inspection.h"
#include "vitro/thread/thread.h"

#include <string.h>

static const struct {
    const char *prefix;
    Author author;
} packages[] = {
    {"jdk/internal/reflect/", AUTHOR_JDK},
    {"jdk/proxy", AUTHOR_JDK},
    {"com/sun/proxy/", AUTHOR_JDK},
    {"kotlin/io/", AUTHOR_LOGGING},
    {"scala/Console", AUTHOR_LOGGING},
    {"scala/Predef", AUTHOR_LOGGING},
    {"org/slf4j/", AUTHOR_LOGGING},
    {"ch/qos/logback/", AUTHOR_LOGGING},
    {"org/apache/log4j/", AUTHOR_LOGGING},
    {"org/apache/logging/", AUTHOR_LOGGING},
    {"org/apache/commons/logging/", AUTHOR_LOGGING},
    {"org/apache/juli/", AUTHOR_LOGGING},
    {"org/apache/tomcat/util/log/", AUTHOR_LOGGING},
    {"org/jboss/logging/", AUTHOR_LOGGING},
    {"org/jboss/logmanager/", AUTHOR_LOGGING},
    {"org/tinylog/", AUTHOR_LOGGING},
    {"org/fusesource/jansi/", AUTHOR_LOGGING},
    {"com/google/common/flogger/", AUTHOR_LOGGING},
    {"org/junit/", AUTHOR_TESTING},
    {"junit/", AUTHOR_TESTING},
    {"org/opentest4j/", AUTHOR_TESTING},
    {"org/testng/", AUTHOR_TESTING},
    {"org/hamcrest/", AUTHOR_TESTING},
    {"org/assertj/", AUTHOR_TESTING},
    {"org/mockito/", AUTHOR_TESTING},
    {"com/google/common/truth/", AUTHOR_TESTING},
    {"kotlin/test/", AUTHOR_TESTING},
    {"org/apache/maven/surefire/", AUTHOR_TESTING},
    {"org/gradle/", AUTHOR_TESTING},
    {"com/fasterxml/jackson/", AUTHOR_FRAMEWORK},
    {"com/google/gson/", AUTHOR_FRAMEWORK},
    {"com/google/inject/", AUTHOR_FRAMEWORK},
    {"org/apache/commons/beanutils/", AUTHOR_FRAMEWORK},
    {"org/apache/commons/lang3/reflect/", AUTHOR_FRAMEWORK},
    {"org/hibernate/", AUTHOR_FRAMEWORK},
    {"org/springframework/", AUTHOR_FRAMEWORK},
    {"org/yaml/snakeyaml/", AUTHOR_FRAMEWORK},
};

static Author author_of_package(const char *class_name) {
    for (size_t i = 0; i < COUNT_OF(packages); i++) {
        const char *prefix = packages[i].prefix;
        if (strncmp(class_name, prefix, strlen(prefix)) == 0) return packages[i].author;
    }
    /* An agent may have transformed one of the JDK's classes. */
    return is_reserved_name(class_name) ? AUTHOR_JDK : AUTHOR_PROGRAM;
}

Author author_of(const Method *method) {
    static Table authors = {.outside = true}; /* by the class's name */
    const Class *class = method->owner;
    if (method->is_hidden || !class->file || class->file->is_from_image) return AUTHOR_JDK;
    Author author = (Author)(uintptr_t)table_get(&authors, (uintptr_t) class->name);
    if (author) return author;
    author = author_of_package(class->name->text);
    table_put(&authors, (uintptr_t) class->name, (void *)(uintptr_t)author);
    return author;
}

Frame *frame_outside(Frame *frame, unsigned skipped) {
    while (frame && (author_of(frame->method) & skipped))
        frame = frame_caller(frame);
    return frame;
}

Frame *frame_to_show(Frame *frame, unsigned skipped) {
    Frame *found = frame_outside(frame, skipped);
    if (!found) found = frame_outside(frame, AUTHOR_JDK);
    return found ? found : frame;
}

int64_t frame_depth(const Thread *thread, const Frame *frame) {
    return (const char *)frame - (const char *)thread->stack_base;
}

bool is_in_class(const Method *method, const Symbol *class_name) {
    return method->owner->name == class_name && method->owner->loader == loader_boot();
}

const Symbol *field_written_at(const Method *method, int bytecode_index) {
    const uint8_t *code = method->info->code + bytecode_index;
    if (*code != OPCODE_PUTFIELD && *code != OPCODE_PUTSTATIC) return NULL;
    return constant_member(method->info->file, read_u16_at(code + 1)).name;
}

bool has_bytecode(const Method *method,
                  bool (*is_wanted)(const Method *method, int bytecode_index)) {
    const MethodInfo *info = method->info;
    for (int index = 0; info->code && index < (int)info->code_length;) {
        if (is_wanted(method, index)) return true;
        index += bytecode_decode(info, index).length;
    }
    return false;
}

const char *source_file_of(const Method *method) {
    const Symbol *file = classfile_source_file(method->info->file);
    return file ? file->text : simple_name(method->owner->name);
}

int line_of(const Frame *frame) {
    if (frame_is_native(frame)) return -1;
    return method_line_at(frame->method->info, frame_bytecode_index(frame));
}

void append_place(Buffer *text, const Frame *frame) {
    int line = line_of(frame);
    buffer_format(text, line < 0 ? "%s" : "%s:%d", source_file_of(frame->method), line);
}

void append_member(Buffer *text, const Symbol *class_name, const Symbol *name) {
    if (name == SYMBOL("<init>")) {
        buffer_format(text, "new %s", simple_name(class_name));
    } else {
        buffer_format(text, "%s.%s", simple_name(class_name), name->text);
    }
}

/* A virtual thread has no name unless the program gave it one. */
void append_name_of_thread(Buffer *text, const Thread *thread) {
    const Object *name = thread->object ? jdk_thread_name(thread->object) : NULL;
    if (name && string_length(name) > 0) {
        string_append_modified_utf8(text, name);
    } else if (thread->number == 1) {
        buffer_format(text, "main");
    } else {
        buffer_format(text, "#%u", thread->number);
    }
}
