/* Derives a class from its file (JVMS 5.3.5). */
#include "../loading.h"
#include "../pool.h"
#include "vitro/base/world.h"
#include "vitro/classfile/opcodes.h"
#include "vitro/options/options.h"
#include "vitro/runtime/agents.h"
#include "vitro/runtime/call.h"
#include "vitro/runtime/describe.h"

void field_fill(Field *field, Class *owner, const FieldInfo *info) {
    *field = (Field){
        .owner = owner,
        .info = info,
        .name = info->name,
        .descriptor = info->descriptor,
        .access = info->access,
        .type = type_of_descriptor(info->descriptor->text),
    };
}

static void create_fields(Class *class) {
    class->field_count = class->file->field_count;
    if (class->field_count) class->fields = world_allocate(class->field_count * sizeof(Field));
    for (int i = 0; i < class->field_count; i++)
        field_fill(&class->fields[i], class, &class->file->fields[i]);
}

static bool is_hidden_from_traces(const Class *owner, const MethodInfo *info) {
    if (owner->is_hidden) return true;
    return owner->loader->kind <= LOADER_PLATFORM &&
           attribute_has_annotation(info->file, info->attributes,
                                    "Ljdk/internal/vm/annotation/Hidden;");
}

void method_fill(Method *method, Class *owner, const MethodInfo *info) {
    method->owner = owner;
    method->info = info;
    method->pool = owner->pool;
    method->name = info->name;
    method->descriptor = info->descriptor;
    method->access = info->access;
    method->is_hidden = is_hidden_from_traces(owner, info);
    method_prepare_calls(method);
}

static void create_methods(Class *class) {
    class->method_count = class->file->method_count;
    if (!class->method_count) return;
    class->methods = world_allocate(class->method_count * sizeof(Method *));
    Method *methods = world_allocate(class->method_count * sizeof(Method));
    for (int i = 0; i < class->method_count; i++) {
        class->methods[i] = &methods[i];
        method_fill(&methods[i], class, &class->file->methods[i]);
    }
}

/* An empty finalize method, such as Object's, needs no call. */
static bool needs_finalizer(const Class *class) {
    const Method *method = class_declared_method(class, SYMBOL("finalize"), SYMBOL("()V"));
    if (!method || method_is_static(method)) return class->super && class->super->has_finalizer;
    return method->info->code_length != 1 || method->info->code[0] != OPCODE_RETURN;
}

static void inherit_traits(Class *class) {
    if (class->super) {
        class->strength = class->super->strength;
        class->skips_access_checks = class->super->skips_access_checks;
    }
    if (class->loader == loader_boot()) jdk_recognize_class(class);
}

static Class *allocate_class(const ClassDefinition *definition, const ClassFile *file) {
    Class *class = world_allocate(sizeof(Class));
    class->name = definition->name ? definition->name : file->name;
    class->file = file;
    class->type = TYPE_OBJECT;
    class->access = file->access;
    class->loader = definition->loader;
    class->is_hidden = definition->is_hidden;
    class->is_permanent =
        loader_is_permanent(class->loader) && (!definition->is_hidden || definition->is_strong);
    class->nest_host = definition->nest_host;
    return class;
}

static bool place(Thread *thread, Class *class, bool is_trusted) {
    if (!class_load_supertypes(thread, class)) return false;
    class->package = package_for_class(class->loader, class->name);
    class_place_in_hierarchy(class);
    inherit_traits(class);
    return is_trusted || class_check_supertypes(thread, class);
}

/* Whatever can refuse the class comes before its members are made. */
static bool admit(Thread *thread, Class *class, bool is_trusted) {
    if (!place(thread, class, is_trusted)) return false;
    if (class->is_hidden) return true;
    return loader_check_unique(thread, class->loader, class->name) &&
           constraints_admit(thread, class->loader, class);
}

static bool complete(Thread *thread, Class *class) {
    class->pool = pool_create(class, class->file);
    create_fields(class);
    create_methods(class);
    class->has_finalizer = !options.disable_finalization && needs_finalizer(class);
    class_lay_out_instances(class);
    if (!class_create_mirror(thread, class)) return false;
    class_register(class);
    return true;
}

static bool publish(Thread *thread, Class *class, const ClassDefinition *definition) {
    Object *mirror = class->mirror;
    HOLD(mirror);
    class_log_loading(class, definition->source);
    if (class->loader == loader_boot() && !class->is_hidden) {
        package_note_boot_class(class->package, definition->source);
    }
    if (!class->is_hidden) return loader_record(thread, class->loader, class);
    if (definition->is_strong && !class->is_permanent) {
        jdk_keep_class(thread, loader_object(class->loader), class);
    }
    return !thread->exception;
}

static Class *derive(Thread *thread, const ClassDefinition *definition, const ClassFile *file,
                     bool is_trusted) {
    Object *loader = loader_object(definition->loader);
    Object *domain = definition->protection_domain;
    Object *data = definition->class_data;
    HOLD(loader);
    HOLD(domain);
    HOLD(data);
    Class *class = allocate_class(definition, file);
    if (!admit(thread, class, is_trusted) || !complete(thread, class)) return NULL;
    if (domain) jdk_set_protection_domain(class, domain);
    if (data) jdk_set_class_data(class, data);
    return publish(thread, class, definition) ? class : NULL;
}

Class *class_derive_successor(Thread *thread, const Class *old, const ClassFile *file) {
    Class *class = allocate_class(&(ClassDefinition){.loader = old->loader}, file);
    if (!place(thread, class, false) || !complete(thread, class)) return NULL;
    if (old->protection_domain) jdk_set_protection_domain(class, *old->protection_domain);
    Object *mirror = class->mirror;
    HOLD(mirror);
    if (!class->is_permanent) jdk_keep_class(thread, loader_object(class->loader), class);
    return thread->exception ? NULL : class;
}

static bool check_name(Thread *thread, const ClassDefinition *definition, const ClassFile *file) {
    const Symbol *name = definition->name ? definition->name : file->name;
    if (name != file->name && !definition->is_hidden) {
        throw_new(thread, NO_CLASS_ERROR, "%s (wrong name: %s)", name->text, file->name->text);
        return false;
    }
    if (definition->loader->kind > LOADER_PLATFORM && is_reserved_name(name->text)) {
        throw_new(thread, "java/lang/SecurityException",
                  "Class loader (instance of): %s tried to load prohibited package name: %s",
                  describe_loader(definition->loader), describe_name(package_name_of(name)));
        return false;
    }
    return true;
}

static Class *parse_and_derive(Thread *thread, const ClassDefinition *definition) {
    /* The library spins these for method handles and lambdas, many of them at start-up. */
    bool is_trusted = definition->is_hidden && definition->loader == loader_boot();
    int flags = (is_trusted ? PARSE_TRUSTED : 0) | (options.enable_preview ? PARSE_PREVIEW : 0);
    if (loader_is_permanent(definition->loader)) flags |= PARSE_ANY_NAMES;
    const char *name = definition->name ? definition->name->text : NULL;
    ClassProblem problem;
    const ClassFile *file = classfile_parse(definition->bytes, name, flags, &problem);
    if (!file) {
        throw_new(thread, problem.error_class, "%s", problem.message);
        return NULL;
    }
    if (!check_name(thread, definition, file)) return NULL;
    return derive(thread, definition, file, is_trusted);
}

static Class *transform_and_derive(Thread *thread, ClassDefinition definition,
                                   const ClassFile *image_file) {
    Object *loader = loader_object(definition.loader);
    HOLD(loader);
    HOLD_AS(held_domain, &definition.protection_domain, 1);
    Transformation transformation = {
        .loader = definition.loader,
        .name = definition.name,
        .protection_domain = &definition.protection_domain,
        .bytes = definition.bytes,
    };
    jdk_transform(thread, &transformation);
    bool is_intact = image_file && transformation.bytes.data == definition.bytes.data;
    definition.bytes = transformation.bytes;
    Class *class = is_intact ? derive(thread, &definition, image_file, true)
                             : parse_and_derive(thread, &definition);
    buffer_clear(&transformation.output);
    if (class) {
        class->retransformable = transformation.retransformable;
    } else {
        buffer_clear(&transformation.retransformable);
    }
    return class;
}

Class *class_define_file(Thread *thread, const ClassDefinition *definition,
                         const ClassFile *image_file) {
    if (!definition->is_hidden && jdk_has_transformers()) {
        return transform_and_derive(thread, *definition, image_file);
    }
    return image_file ? derive(thread, definition, image_file, true)
                      : parse_and_derive(thread, definition);
}

Class *class_define(Thread *thread, const ClassDefinition *definition) {
    return class_define_file(thread, definition, NULL);
}
