#include "vitro/runtime/describe.h"

#include "loading.h"

/* Moves the text into the store. */
static const char *keep(Buffer *text) {
    const Symbol *symbol = symbol_intern(text->data ? text->data : "", text->length);
    buffer_clear(text);
    return symbol->text;
}

static void append_dotted(Buffer *text, const char *name, size_t length) {
    size_t start = text->length;
    buffer_append(text, name, length);
    for (size_t i = start; i < text->length; i++) {
        if (text->data[i] == '/') text->data[i] = '.';
    }
}

const char *describe_name(const Symbol *name) {
    Buffer text = {0};
    append_dotted(&text, name->text, name->length);
    return keep(&text);
}

const char *describe_kind(const Class *class) {
    if (class_is_interface(class)) return "interface";
    return class->file && (class->access & ACCESS_ABSTRACT) ? "abstract class" : "class";
}

const char *describe_primitive(Type type) {
    switch (type) {
    case TYPE_BOOLEAN: return "boolean";
    case TYPE_BYTE: return "byte";
    case TYPE_CHAR: return "char";
    case TYPE_SHORT: return "short";
    case TYPE_INT: return "int";
    case TYPE_LONG: return "long";
    case TYPE_FLOAT: return "float";
    case TYPE_DOUBLE: return "double";
    default: return "void";
    }
}

static void append_type(Buffer *text, const char *descriptor) {
    size_t dimensions = strspn(descriptor, "[");
    const char *element = descriptor + dimensions;
    if (*element == 'L') {
        append_dotted(text, element + 1, strcspn(element + 1, ";"));
    } else {
        buffer_format(text, "%s", describe_primitive((Type)*element));
    }
    for (size_t i = 0; i < dimensions; i++)
        buffer_format(text, "[]");
}

const char *describe_type(const char *descriptor) {
    Buffer text = {0};
    append_type(&text, descriptor);
    return keep(&text);
}

const char *describe_signature(const Class *holder, const Symbol *name, const Symbol *descriptor) {
    Buffer text = {0};
    append_type(&text, descriptor_result(descriptor->text));
    buffer_format(&text, " ");
    if (holder) buffer_format(&text, "%s.", class_external_name(holder));
    buffer_format(&text, "%s(", name->text);
    const char *first = descriptor->text + 1;
    for (const char *at = first; *at != ')'; at = descriptor_skip(at)) {
        if (at != first) buffer_format(&text, ", ");
        append_type(&text, at);
    }
    buffer_format(&text, ")");
    return keep(&text);
}

const char *describe_method(const Method *method) {
    return describe_signature(method->owner, method->name, method->descriptor);
}

const char *describe_loader(const Loader *loader) {
    Object *object = loader_object(loader);
    return object ? jdk_loader_description(object) : "'bootstrap'";
}

static bool starts_with(const Symbol *text, const char *prefix) {
    return text && strncmp(text->text, prefix, strlen(prefix)) == 0;
}

/* The JDK's own modules all have its version, which would only be noise. */
static bool shows_version(const Module *module) {
    if (!module->version || starts_with(module->location, "jrt:/java.")) return false;
    return module->loader->kind > LOADER_PLATFORM || !starts_with(module->location, "jrt:/jdk.");
}

static void append_home(Buffer *text, const Class *class) {
    const Module *module = class_module(class);
    if (module->name) {
        buffer_format(text, " in module %s", module->name->text);
        if (shows_version(module)) buffer_format(text, "@%s", module->version->text);
    } else {
        buffer_format(text, " in unnamed module");
    }
    buffer_format(text, " of loader %s", describe_loader(class->loader));
}

const char *describe_place(const Class *class) {
    Buffer text = {0};
    buffer_format(&text, "%s is", class_external_name(class));
    append_home(&text, class);
    return keep(&text);
}

const char *describe_place_and_parent(const Class *class) {
    if (loader_is_permanent(class->loader)) return describe_place(class);
    Loader *parent = loader_of(jdk_loader_parent(loader_object(class->loader)));
    Buffer text = {0};
    buffer_format(&text, "%s, parent loader %s", describe_place(class), describe_loader(parent));
    return keep(&text);
}

const char *describe_places(const Class *first, const Class *second) {
    Buffer text = {0};
    if (class_module(first) == class_module(second)) {
        buffer_format(&text, "%s and %s are", class_external_name(first),
                      class_external_name(second));
        append_home(&text, first);
    } else {
        buffer_format(&text, "%s; %s", describe_place(first), describe_place(second));
    }
    return keep(&text);
}

static const char *describe_module(const Module *module) {
    Buffer text = {0};
    if (module->name) {
        buffer_format(&text, "module %s", module->name->text);
    } else {
        buffer_format(&text, "unnamed module @0x%x", object_identity_hash(module_object(module)));
    }
    return keep(&text);
}

const char *describe_module_barrier(const Class *from, const Class *target) {
    const char *user = describe_module(class_module(from));
    const char *provider = describe_module(class_module(target));
    Buffer text = {0};
    buffer_format(&text, "class %s (in %s) cannot access class %s (in %s) because ",
                  class_external_name(from), user, class_external_name(target), provider);
    if (module_reads(class_module(from), class_module(target))) {
        buffer_format(&text, "%s does not export %s to %s", provider,
                      describe_name(target->package->name), user);
    } else {
        buffer_format(&text, "%s does not read %s", user, provider);
    }
    return keep(&text);
}
