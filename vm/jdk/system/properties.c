/* The system properties that come from the VM and its command line. */
#include <ctype.h>
#include <iconv.h>
#include <langinfo.h>
#include <stdlib.h>
#include <string.h>

#include "../support.h"
#include "vitro/options/options.h"
#include "vitro/outside/outside.h"
#include "vitro/outside/recorder.h"
#include "vitro/runtime/loader.h"

#if defined(__x86_64__)
#define MULTIARCH "x86_64-linux-gnu"
#elif defined(__aarch64__)
#define MULTIARCH "aarch64-linux-gnu"
#else
#define MULTIARCH "."
#endif

/* Where Debian's JDK looks, and last where the other distributions' do. */
#define SYSTEM_LIBRARY_PATH                                                                        \
    "/usr/java/packages/lib:/usr/lib/" MULTIARCH "/jni:/lib/" MULTIARCH ":/usr/lib/" MULTIARCH     \
    ":/usr/lib/jni:/lib:/usr/lib:/usr/lib64"

static const Property fixed_properties[] = {
    {"java.vm.specification.name", "Java Virtual Machine Specification"},
    {"java.vm.specification.vendor", "Oracle Corporation"},
    {"java.vm.specification.version", NULL}, /* the release */
    {"java.vm.name", "Vitro"},
    {"java.vm.vendor", "Vitro"},
    {"java.vm.info", "interpreted mode"},
    {"java.class.path", ""},
    {"jdk.debug", "release"},
};

static void add(List *texts, const char *name, const char *value) {
    list_add(texts, (void *)name);
    list_add(texts, (void *)value);
}

/* Tools take java.vm.version for the release of Java, so it is the class library's. */
static const char *library_version(Thread *thread) {
    const Class *class = BOOT_CLASS(thread, "java/lang/VersionProps");
    if (!class) return "";
    const Field *field = class_declared_field(class, SYMBOL("java_runtime_version"), NULL);
    return constant_symbol(class->file, field->info->constant_value)->text;
}

static bool ask_library_path(void *context, Buffer *answer) {
    (void)context;
    const char *path = getenv("LD_LIBRARY_PATH");
    if (path) buffer_format(answer, "%s:", path);
    buffer_format(answer, SYSTEM_LIBRARY_PATH);
    return true;
}

/* A recording may be replayed where the JDK has another path. */
static bool ask_java_home(void *context, Buffer *answer) {
    (void)context;
    buffer_format(answer, "%s", options.java_home);
    return true;
}

static void append_joined(Buffer *buffer, const List *paths) {
    buffer_append(buffer, "", 0);
    for (uint32_t i = 0; i < paths->count; i++) {
        buffer_format(buffer, "%s%s", i ? ":" : "", (const char *)paths->items[i]);
    }
}

/* The library has set the locale by now. A byte that means nothing there becomes U+FFFD. */
static bool ask_as_utf8(void *text, Buffer *answer) {
    iconv_t decoder = iconv_open("UTF-8", nl_langinfo(CODESET));
    if ((intptr_t)decoder == -1) return false;
    char *next = text;
    for (size_t left = strlen(next); left > 0;) {
        char chunk[256];
        char *end = chunk;
        size_t room = sizeof chunk;
        iconv(decoder, &next, &left, &end, &room);
        buffer_append(answer, chunk, (size_t)(end - chunk));
        if (end > chunk) continue;
        buffer_format(answer, "\uFFFD");
        next++;
        left--;
    }
    iconv_close(decoder);
    return true;
}

/* The command line and the environment are in the locale's encoding. */
static const char *decode(const char *text) {
    const char *ascii_end = text;
    while (*ascii_end && isascii(*ascii_end))
        ascii_end++;
    Buffer decoded = {0};
    if (*ascii_end && outside_bytes(ask_as_utf8, (void *)text, &decoded)) {
        text = symbol_of(decoded.data)->text;
    }
    buffer_clear(&decoded);
    return text;
}

/* What the VM says of itself cannot be replaced. It could in a recording of format 1. */
static bool is_protected(const char *name) {
    static const char names[] =
        " java.vm.specification.name java.vm.specification.vendor java.vm.specification.version"
        " java.vm.name java.vm.vendor java.vm.version java.vm.info jdk.debug"
        " jdk.boot.class.path.append sun.boot.library.path sun.management.compiler"
        " java.vm.compressedOopsMode ";
    WORLD_SCOPED char *word = world_format(" %s ", name);
    return !strchr(name, ' ') && strstr(names, word) && recording_version() > 1;
}

/* -D only adds to this path. */
static void append_boot_library_path(Buffer *path, const char *home) {
    buffer_format(path, "%s/lib", home);
    for (uint32_t i = 0; i < options.properties.count; i++) {
        const Property *property = options.properties.items[i];
        if (strcmp(property->name, "sun.boot.library.path") != 0) continue;
        buffer_format(path, ":%s", property->value);
    }
}

/* Names and values in turn. A later one replaces an earlier. */
BUILTIN(vm_properties) {
    List texts = {0};
    WORLD_SCOPED char *release = world_format("%d", jdk_release());
    for (size_t i = 0; i < COUNT_OF(fixed_properties); i++) {
        const char *value = fixed_properties[i].value;
        add(&texts, fixed_properties[i].name, value ? value : release);
    }
    Buffer home = {0};
    outside_bytes(ask_java_home, NULL, &home);
    Buffer boot_library_path = {0};
    append_boot_library_path(&boot_library_path, home.data);
    Buffer library_path = {0};
    outside_bytes(ask_library_path, NULL, &library_path);
    Buffer boot_class_path = {0};
    append_joined(&boot_class_path, &options.boot_class_path);
    add(&texts, "java.vm.version", library_version(thread));
    add(&texts, "java.home", home.data);
    add(&texts, "sun.boot.library.path", boot_library_path.data);
    add(&texts, "java.library.path", library_path.data);
    add(&texts, "jdk.boot.class.path.append", boot_class_path.data);
    for (uint32_t i = 0; i < options.properties.count; i++) {
        const Property *property = options.properties.items[i];
        if (!is_protected(property->name)) add(&texts, property->name, property->value ?: "");
    }
    for (uint32_t i = 0; i < texts.count; i++)
        texts.items[i] = (void *)decode(texts.items[i]);
    Array *strings = string_array_of(thread, &texts);
    list_clear(&texts);
    buffer_clear(&home);
    buffer_clear(&boot_library_path);
    buffer_clear(&library_path);
    buffer_clear(&boot_class_path);
    return object_value(strings);
}

static const BuiltinRow property_builtins[] = {
    {"vmProperties", "()[Ljava/lang/String;", vm_properties, ALL_JDKS},
};
REGISTER_BUILTINS("jdk/internal/util/SystemProps$Raw", property_builtins)
