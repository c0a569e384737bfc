/* Reads a java.util.Properties straight from the heap, so that no Java code need run. */
#include "../support.h"
#include "commands.h"
#include "vitro/base/utf8.h"
#include "vitro/corelib/strings.h"

#define HASH_MAP "java/util/concurrent/ConcurrentHashMap"
#define HASH_NODE HASH_MAP "$Node"

static void append_escaped(Buffer *text, uint16_t unit, bool escapes_space) {
    static const char controls[] = "\t\n\r\f";
    const char *control = unit && unit < ' ' ? strchr(controls, unit) : NULL;
    if (control) {
        buffer_format(text, "\\%c", "tnrf"[control - controls]);
    } else if (unit < ' ' || unit > '~') {
        buffer_format(text, "\\u%04X", unit);
    } else {
        bool is_special = strchr("\\=:#!", unit) || (unit == ' ' && escapes_space);
        buffer_format(text, "%s%c", is_special ? "\\" : "", unit);
    }
}

static void append_string(Buffer *text, const Object *string, bool is_name) {
    for (int32_t i = 0; i < string_length(string); i++)
        append_escaped(text, string_char_at(string, i), is_name || i == 0);
    buffer_format(text, is_name ? "=" : "\n");
}

void diagnostic_append_property(Buffer *text, const char *name, const char *value) {
    buffer_format(text, "%s=", name);
    for (Bytes rest = bytes_of_text(value, strlen(value)); rest.length > 0;) {
        bool is_first = rest.data == (const uint8_t *)value;
        uint16_t units[2];
        int count = character_split(utf8_take(&rest), units);
        for (int i = 0; i < count; i++)
            append_escaped(text, units[i], is_first);
    }
    buffer_format(text, "\n");
}

static bool is_string(const Object *object) {
    return object && object->class->name == SYMBOL("java/lang/String");
}

static void append_bucket(Buffer *text, const Object *node) {
    if (node && node->class->name == SYMBOL(HASH_MAP "$TreeBin")) {
        node = GET_REFERENCE(node, HASH_MAP "$TreeBin", "first");
    }
    for (; node; node = GET_REFERENCE(node, HASH_NODE, "next")) {
        const Object *name = GET_REFERENCE(node, HASH_NODE, "key");
        const Object *value = GET_REFERENCE(node, HASH_NODE, "val");
        if (!is_string(name) || !is_string(value)) continue;
        append_string(text, name, true);
        append_string(text, value, false);
    }
}

/* The defaults come first, since a later line overrides an earlier one. */
static void append_properties(Buffer *text, const Object *properties) {
    if (!properties) return;
    append_properties(text, GET_REFERENCE(properties, "java/util/Properties", "defaults"));
    const Object *map = GET_REFERENCE(properties, "java/util/Properties", "map");
    const Array *table = map ? (Array *)GET_REFERENCE(map, HASH_MAP, "table") : NULL;
    for (int32_t i = 0; table && i < table->length; i++)
        append_bucket(text, array_reference(table, i));
}

void diagnostic_append_system_properties(Buffer *text) {
    const Class *system = class_find_loaded(loader_boot(), SYMBOL("java/lang/System"));
    append_properties(text, GET_REFERENCE(system->mirror, "java/lang/System", "props"));
}

void diagnostic_append_agent_properties(Buffer *text) {
    const Class *support = class_find_loaded(loader_boot(), SYMBOL("jdk/internal/vm/VMSupport"));
    if (!support) return;
    append_properties(text,
                      GET_REFERENCE(support->mirror, "jdk/internal/vm/VMSupport", "agentProps"));
}
