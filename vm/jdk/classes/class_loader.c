/* java.lang.ClassLoader and jdk.internal.loader.BootLoader. */
#include <string.h>

#include "classes.h"
#include "vitro/corelib/strings.h"
#include "vitro/jdk/builtins.h"
#include "vitro/jdk/reflection.h"
#include "vitro/outside/journal.h"
#include "vitro/outside/outside.h"
#include "vitro/runtime/access.h"
#include "vitro/runtime/loader.h"
#include "vitro/runtime/module.h"

/* The flags of defineClass0. */
enum { DEFINE_NESTMATE = 1, DEFINE_HIDDEN = 2, DEFINE_STRONG = 4 };

/* The parameters that all three of ClassLoader's defineClass methods have in a row. */
enum { NAME, CONTENT, OFFSET, LENGTH, DOMAIN, COMMON_PARAMETERS };

static bool check_range(Thread *thread, const Slot *common) {
    const Array *array = (Array *)common[CONTENT].as_object;
    int32_t offset = common[OFFSET].as_int;
    int32_t length = common[LENGTH].as_int;
    if (length < 0) {
        throw_new(thread, "java/lang/ArrayIndexOutOfBoundsException", NULL);
    } else if (offset < 0 || offset > array->length - length) {
        throw_new(thread, "java/lang/ArrayIndexOutOfBoundsException",
                  "Array region %d..%lld out of bounds for length %d", offset,
                  (long long)offset + length, array->length);
    }
    return !thread->exception;
}

static Class *define(Thread *thread, ClassDefinition *definition, const Slot *common,
                     const uint8_t *bytes) {
    if (common[NAME].as_object) definition->name = internal_name_of(common[NAME].as_object);
    definition->bytes = (Bytes){bytes, (size_t)common[LENGTH].as_int};
    definition->protection_domain = common[DOMAIN].as_object;
    return class_define(thread, definition);
}

static Class *define_from_array(Thread *thread, ClassDefinition *definition, const Slot *common) {
    if (!require_object(thread, common[CONTENT].as_object)) return NULL;
    if (!check_range(thread, common)) return NULL;
    size_t length = (size_t)common[LENGTH].as_int;
    WORLD_SCOPED uint8_t *bytes = world_allocate(length + 1);
    memcpy(bytes, ARRAY_ELEMENTS(uint8_t, common[CONTENT].as_object) + common[OFFSET].as_int,
           length);
    return define(thread, definition, common, bytes);
}

/* For defineClass1 and defineClass2: the loader, the common parameters, and a source. */
static ClassDefinition plain_definition(const Slot *arguments) {
    const Object *source = arguments[1 + COMMON_PARAMETERS].as_object;
    return (ClassDefinition){
        .loader = loader_of(arguments[0].as_object),
        .source = source ? string_to_symbol(source)->text : NULL,
    };
}

BUILTIN(define_class_from_array) {
    ClassDefinition definition = plain_definition(arguments);
    return mirror_value(define_from_array(thread, &definition, arguments + 1));
}

/* The library has made sure that the buffer is a direct one, and that the range lies in it. */
BUILTIN(define_class_from_buffer) {
    ClassDefinition definition = plain_definition(arguments);
    const Slot *common = arguments + 1;
    int64_t address = direct_buffer_address(common[CONTENT].as_object);
    size_t length = (size_t)common[LENGTH].as_int;
    WORLD_SCOPED uint8_t *bytes = world_allocate(length + 1);
    offheap_read(address + common[OFFSET].as_int, bytes, length);
    return mirror_value(define(thread, &definition, common, bytes));
}

BUILTIN(define_class_for_lookup) {
    enum { LOADER, LOOKUP, COMMON, INITIALIZE = COMMON + COMMON_PARAMETERS, FLAGS, DATA };
    Class *lookup = mirror_class(arguments[LOOKUP].as_object);
    int32_t flags = arguments[FLAGS].as_int;
    Class *host = flags & DEFINE_NESTMATE ? class_nest_host(thread, lookup) : NULL;
    if (thread->exception) return NO_VALUE;
    ClassDefinition definition = {
        .loader = lookup->loader,
        .source = host ? class_external_name(host) : "__JVM_LookupDefineClass__",
        .is_hidden = flags & DEFINE_HIDDEN,
        .is_strong = flags & DEFINE_STRONG,
        .nest_host = host,
        .class_data = arguments[DATA].as_object,
    };
    Class *class = define_from_array(thread, &definition, arguments + COMMON);
    if (!class) return NO_VALUE;
    bool is_ready =
        arguments[INITIALIZE].as_int ? class_initialize(thread, class) : class_link(thread, class);
    return mirror_value(is_ready ? class : NULL);
}

BUILTIN(find_bootstrap_class) {
    if (!arguments[0].as_object) return NO_VALUE;
    const Symbol *name = internal_name_of(arguments[0].as_object);
    return mirror_value(class_try_load(thread, loader_boot(), name));
}

BUILTIN(find_loaded_class) {
    if (!arguments[1].as_object) return NO_VALUE;
    const Symbol *name = internal_name_of(arguments[1].as_object);
    Loader *loader = loader_of(arguments[0].as_object);
    Class *class = class_find_loaded(loader, name);
    /* Every loader asks this before it reads a file. */
    if (!class && journal_is_scratch()) class = class_load_in_scratch(thread, loader, name);
    return mirror_value(class);
}

static const BuiltinRow loader_builtins[] = {
    {"registerNatives", "()V", builtin_do_nothing, ALL_JDKS},
    {"defineClass0",
     "(Ljava/lang/ClassLoader;Ljava/lang/Class;Ljava/lang/String;[BIILjava/security/"
     "ProtectionDomain;ZILjava/lang/Object;)Ljava/lang/Class;",
     define_class_for_lookup, ALL_JDKS},
    {"defineClass1",
     "(Ljava/lang/ClassLoader;Ljava/lang/String;[BIILjava/security/ProtectionDomain;Ljava/lang/"
     "String;)Ljava/lang/Class;",
     define_class_from_array, ALL_JDKS},
    {"defineClass2",
     "(Ljava/lang/ClassLoader;Ljava/lang/String;Ljava/nio/ByteBuffer;IILjava/security/"
     "ProtectionDomain;Ljava/lang/String;)Ljava/lang/Class;",
     define_class_from_buffer, ALL_JDKS},
    {"findBootstrapClass", "(Ljava/lang/String;)Ljava/lang/Class;", find_bootstrap_class, ALL_JDKS},
    {"findLoadedClass0", "(Ljava/lang/String;)Ljava/lang/Class;", find_loaded_class, ALL_JDKS},
};

REGISTER_BUILTINS("java/lang/ClassLoader", loader_builtins)

/* this, name, bytes, offset, length, loader, protection domain */
BUILTIN(define_class_unsafely) {
    ClassDefinition definition = {.loader = loader_of(arguments[5].as_object)};
    const Slot common[] = {arguments[1], arguments[2], arguments[3], arguments[4], arguments[6]};
    return mirror_value(define_from_array(thread, &definition, common));
}

static const BuiltinRow unsafe_builtins[] = {
    {"defineClass0",
     "(Ljava/lang/String;[BIILjava/lang/ClassLoader;Ljava/security/ProtectionDomain;)Ljava/lang/"
     "Class;",
     define_class_unsafely, ALL_JDKS},
};
REGISTER_BUILTINS("jdk/internal/misc/Unsafe", unsafe_builtins)

BUILTIN(get_system_package_names) {
    const List *packages = packages_of_boot_classes();
    Array *names = NEW_ARRAY(thread, "java/lang/String", (int32_t)packages->count);
    HOLD(names);
    for (int32_t i = 0; !thread->exception && i < names->length; i++) {
        Object *name = string_new(thread, ((const Package *)packages->items[i])->name->text);
        array_set_reference(names, i, name);
    }
    return object_value(names);
}

BUILTIN(get_system_package_location) {
    const Package *package = package_find(loader_boot(), string_to_symbol(arguments[0].as_object));
    if (!package || !package->boot_source) return NO_VALUE;
    const Symbol *location = package->module->location;
    return object_value(string_new(thread, location ? location->text : package->boot_source));
}

BUILTIN(set_unnamed_module) {
    module_attach(module_unnamed(loader_boot()), arguments[0].as_object);
    return NO_VALUE;
}

static const BuiltinRow boot_loader_builtins[] = {
    {"getSystemPackageNames", "()[Ljava/lang/String;", get_system_package_names, ALL_JDKS},
    {"getSystemPackageLocation", "(Ljava/lang/String;)Ljava/lang/String;",
     get_system_package_location, ALL_JDKS},
    {"setBootLoaderUnnamedModule0", "(Ljava/lang/Module;)V", set_unnamed_module, ALL_JDKS},
};

REGISTER_BUILTINS("jdk/internal/loader/BootLoader", boot_loader_builtins)
