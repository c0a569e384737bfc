/* The foreign methods that may run in a scratch copy of the past. They change nothing outside, and
 * they are what many toString methods need on first use: the time zone, and the JDK's own data
 * files. */
#include "arguments.h"
#include "vitro/corelib/strings.h"
#include "vitro/jdk/foreign_rule.h"
#include "vitro/options/options.h"

#include <string.h>

#define INPUT_STREAM "java/io/FileInputStream"

static bool is_in_jdk(const Object *path) {
    const char *text = path ? string_to_symbol(path)->text : "";
    size_t length = strlen(options.java_home);
    return strncmp(text, options.java_home, length) == 0 && text[length] == '/';
}

/* Reading a stream of the present would take its input away. */
static bool is_harmless_to_stream(const Method *method, const Slot *arguments) {
    if (method_is_static(method)) return false;
    const Object *stream = arguments[0].as_object;
    const Object *fd = OBJECT_FIELD(Object *, stream, FIELD_OFFSET(INPUT_STREAM, "fd"));
    if (!fd || !object_is_scratch(fd)) return false;
    return method->name != SYMBOL("open0") || is_in_jdk(arguments[1].as_object);
}

bool jdk_is_harmless_call(const Method *method, const Slot *arguments) {
    /* A replay has run none of the natives that set the JDK's libraries up. */
    if (options.replay_file || method->owner->loader != loader_boot()) return false;
    const Symbol *class_name = method->owner->name;
    if (class_name == SYMBOL(INPUT_STREAM)) return is_harmless_to_stream(method, arguments);
    if (class_name == SYMBOL("java/io/FileDescriptor") && method->name == SYMBOL("close0")) {
        return object_is_scratch(arguments[0].as_object);
    }
    if (class_name == SYMBOL("java/io/UnixFileSystem")) {
        return method->name == SYMBOL("getBooleanAttributes0");
    }
    return class_name == SYMBOL("java/util/TimeZone");
}
