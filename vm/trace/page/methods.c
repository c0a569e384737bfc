/* The record of a method: all that the page shows of it and that never changes. */
#include "page.h"
#include "vitro/classfile/opcodes.h"
#include "vitro/explain/explain.h"
#include "vitro/explain/value_text.h"

static Buffer json = {.outside = true};
static Buffer text = {.outside = true};

/* Moves `text` into the record, as a string that follows `before`. */
static void put_text(const char *before) {
    buffer_format(&json, "%s", before);
    append_json_string(&json, text.length ? text.data : "");
    text.length = 0;
}

static const char *json_boolean(bool value) {
    return value ? "true" : "false";
}

static void put_constant(const char *before, const ClassFile *file, int index) {
    buffer_format(&json, "%s{\"index\":%d,\"tag\":\"%s\"", before, index,
                  explain_constant_tag(constant_tag(file, index)));
    explain_constant(&text, file, index);
    put_text(",\"text\":");
    buffer_format(&json, "}");
}

/* The entry, and then those that it is made of. */
static void put_constants(const ClassFile *file, int index) {
    ConstantTag tag = constant_tag(file, index);
    const uint8_t *parts = file->bytes.data + file->constant_offsets[index] + 1;
    bool is_member = tag >= CONSTANT_FIELD && tag <= CONSTANT_INTERFACE_METHOD;
    put_constant(",\"constants\":[", file, index);
    if (is_member || tag == CONSTANT_CLASS || tag == CONSTANT_STRING) {
        put_constant(",", file, read_u16_at(parts));
    }
    if (is_member || tag == CONSTANT_DYNAMIC || tag == CONSTANT_INVOKE_DYNAMIC) {
        put_constant(",", file, read_u16_at(parts + 2));
    }
    buffer_format(&json, "]");
}

static bool is_call(Bytecode bytecode) {
    return bytecode.opcode >= OPCODE_INVOKEVIRTUAL && bytecode.opcode <= OPCODE_INVOKEDYNAMIC;
}

static bool pushes_value(const MethodInfo *method, Bytecode bytecode) {
    if (bytecode.opcode == OPCODE_POP || bytecode.opcode == OPCODE_POP2) return false;
    if (!is_call(bytecode)) return opcode_table[bytecode.opcode].pushes[0];
    const Symbol *descriptor = constant_member(method->file, bytecode.operand).descriptor;
    return *descriptor_result(descriptor->text) != TYPE_VOID;
}

static int argument_count(const MethodInfo *method, Bytecode call) {
    const char *descriptor = constant_member(method->file, call.operand).descriptor->text;
    int count = 0;
    for (const char *at = descriptor + 1; *at != ')'; at = descriptor_skip(at))
        count++;
    return count;
}

static void put_instruction(const MethodInfo *method, int at) {
    Bytecode bytecode = bytecode_decode(method, at);
    buffer_format(&json, "%s{\"pc\":%d,\"line\":%d,\"pushes\":%s", at ? "," : "", at,
                  method_line_at(method, at), json_boolean(pushes_value(method, bytecode)));
    explain_instruction(&text, method, at);
    put_text(",\"text\":");
    bool is_store = bytecode.opcode >= OPCODE_ISTORE && bytecode.opcode <= OPCODE_ASTORE;
    if (is_store || bytecode.opcode == OPCODE_IINC) {
        buffer_format(&json, ",\"stores\":%d", bytecode.operand);
    }
    if (is_call(bytecode)) {
        buffer_format(&json, ",\"argumentCount\":%d", argument_count(method, bytecode));
    }
    if (opcode_names_constant(bytecode.opcode)) put_constants(method->file, bytecode.operand);
    buffer_format(&json, "}");
}

static void put_variables(const MethodInfo *method) {
    const LocalVariable *rows;
    int count = explain_variables(method, &rows);
    for (int i = 0; i < count; i++) {
        buffer_format(&json, "%s{\"from\":%d,\"to\":%d,\"slot\":%d", i ? "," : "", rows[i].start,
                      rows[i].start + rows[i].length, rows[i].slot);
        buffer_format(&text, "%s", rows[i].name->text);
        put_text(",\"name\":");
        value_text_type(&text, rows[i].descriptor->text);
        put_text(",\"type\":");
        buffer_format(&json, "}");
    }
}

static void put_handlers(const MethodInfo *method) {
    for (int row = 0; row < method->handler_count; row++) {
        const ExceptionHandler *handler = &method->handlers[row];
        buffer_format(&json, "%s{\"from\":%d,\"to\":%d,\"target\":%d", row ? "," : "",
                      handler->start, handler->end, handler->target);
        buffer_format(&text, "%s", handler_type_name(method, handler));
        put_text(",\"type\":");
        buffer_format(&json, "}");
    }
}

static void put_method(const Method *method) {
    const MethodInfo *info = method->info;
    buffer_format(&text, "%s", class_external_name(method->owner));
    put_text("{\"owner\":");
    append_method_name(&text, method);
    put_text(",\"name\":");
    buffer_format(&json, ",\"isStatic\":%s,\"isNative\":%s,\"isTraced\":%s",
                  json_boolean(method_is_static(method)),
                  json_boolean(method->access & ACCESS_NATIVE),
                  json_boolean(is_traced_method(method)));
    buffer_format(&json, ",\"source\":%u,\"maxStack\":%d,\"code\":[", record_source(info->file),
                  info->max_stack);
    for (int at = 0; at < (int)info->code_length; at += bytecode_decode(info, at).length) {
        put_instruction(info, at);
    }
    buffer_format(&json, "],\"variables\":[");
    put_variables(info);
    buffer_format(&json, "],\"handlers\":[");
    put_handlers(info);
    buffer_format(&json, "]}");
}

uint32_t record_method(const Method *method) {
    static Table numbers = {.outside = true};
    uint32_t number = (uint32_t)(uintptr_t)table_get(&numbers, (uintptr_t)method->info);
    if (number) return number;
    number = numbers.count + 1;
    table_put(&numbers, (uintptr_t)method->info, (void *)(uintptr_t)number);
    put_method(method);
    record_add("\"method\",%s", json.data);
    buffer_clear(&json);
    return number;
}
