#include "made_class.h"

#include "vitro/base/world.h"

#include <string.h>

enum { OBJECT_CLASS = 4, METHOD_NAME, DESCRIPTOR, CODE_NAME, STACK_MAP_NAME = 11, CONSTANT_COUNT };

static Buffer file = {.outside = true};

static void put(uint64_t number, int size) {
    while (size-- > 0) {
        buffer_append(&file, &(uint8_t){(uint8_t)(number >> 8 * size)}, 1);
    }
}

static void put_constant(ConstantTag tag, uint64_t body, int size) {
    put(tag, 1);
    put(body, size);
}

static void put_text(const char *text) {
    put_constant(CONSTANT_UTF8, strlen(text), 2);
    buffer_append(&file, text, strlen(text));
}

static void put_constants(const char *descriptor) {
    put(CONSTANT_COUNT, 2);
    put_text("T");
    put_constant(CONSTANT_CLASS, MADE_CLASS_T - 1, 2);
    put_text("java/lang/Object");
    put_constant(CONSTANT_CLASS, OBJECT_CLASS - 1, 2);
    put_text("run");
    put_text(descriptor);
    put_text("Code");
    put_constant(CONSTANT_LONG, (uint64_t)-2, 8);
    put_constant(CONSTANT_STRING, METHOD_NAME, 2);
    put_text("StackMapTable");
}

static void put_code(MadeMethod method) {
    bool has_handler = method.handler.end > 0;
    size_t stack_map_size = method.stack_map.data ? 6 + method.stack_map.length : 0;
    put(CODE_NAME, 2);
    put(12 + method.code.length + (has_handler ? 8 : 0) + stack_map_size, 4);
    put(method.max_stack, 2);
    put(method.max_locals, 2);
    put(method.code.length, 4);
    buffer_append(&file, method.code.data, method.code.length);
    put(has_handler, 2);
    if (has_handler) {
        put(method.handler.start, 2);
        put(method.handler.end, 2);
        put(method.handler.target, 2);
        put(method.handler.catch_type, 2);
    }
    put(stack_map_size > 0, 2);
    if (stack_map_size == 0) return;
    put(STACK_MAP_NAME, 2);
    put(method.stack_map.length, 4);
    buffer_append(&file, method.stack_map.data, method.stack_map.length);
}

Bytes made_class(MadeMethod method) {
    file.length = 0;
    put(0xcafebabe, 4);
    put(method.stack_map.data ? VERSION_JAVA_17 : VERSION_JAVA_5, 4);
    put_constants(method.descriptor);
    put(ACCESS_PUBLIC, 2);
    put(MADE_CLASS_T, 2);
    put(OBJECT_CLASS, 2);
    put(0, 2); /* interfaces */
    put(0, 2); /* fields */
    put(1, 2); /* methods */
    put(ACCESS_STATIC, 2);
    put(METHOD_NAME, 2);
    put(DESCRIPTOR, 2);
    put(1, 2); /* its attributes */
    put_code(method);
    put(0, 2); /* the class's attributes */
    return buffer_bytes(&file);
}

const MethodInfo *made_method(MadeMethod method) {
    ClassProblem problem;
    const ClassFile *parsed = classfile_parse(made_class(method), "T", 0, &problem);
    if (!parsed) fatal("%s", problem.message);
    return &parsed->methods[0];
}
