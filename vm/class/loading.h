/* What the files that load, define and link classes share. As in class.h, a function that takes a
 * Thread may run Java code, and fails with the thread's exception set. */
#ifndef VITRO_CLASS_LOADING_H
#define VITRO_CLASS_LOADING_H

#include <string.h>

#include "vitro/corelib/mirror.h"
#include "vitro/outside/tuning.h"
#include "vitro/runtime/loader.h"
#include "vitro/runtime/module.h"
#include "vitro/runtime/throw.h"
#include "vitro/thread/thread.h"

#define ABSTRACT_METHOD_ERROR "java/lang/AbstractMethodError"
#define ILLEGAL_ACCESS_ERROR "java/lang/IllegalAccessError"
#define INCOMPATIBLE_CHANGE_ERROR "java/lang/IncompatibleClassChangeError"
#define LINKAGE_ERROR "java/lang/LinkageError"
#define NO_CLASS_ERROR "java/lang/NoClassDefFoundError"

struct Loader {
    LoaderKind kind;
    Handle object;     /* weak unless the loader is permanent; NULL for the boot loader */
    Table classes;     /* by name: those that it defined or initiated, but for arrays */
    Table constraints; /* by class name */
    Table packages;    /* by name */
    Table modules;     /* the named ones */
    Module *unnamed_module;
    struct Derivation *derivations; /* the classes whose supertypes are being loaded */
};

static inline uint64_t key_of(const void *pointer) {
    return (uintptr_t)pointer;
}

static inline bool loader_is_permanent(const Loader *loader) {
    return loader->kind <= LOADER_APPLICATION;
}

/* Whether a method takes part in overriding, on either side. */
static inline bool can_be_overridden(const Symbol *name, int access) {
    return !(access & (ACCESS_STATIC | ACCESS_PRIVATE)) && name->text[0] != '<';
}

/* Guards a recursion over supertypes, whose depth a program chooses. */
static inline bool native_stack_has_room(Thread *thread) {
    bool is_full = (char *)__builtin_frame_address(0) < thread->native_stack_limit;
    if (!tuning_overflows(is_full)) return true;
    throw_stack_overflow(thread);
    return false;
}

/* loader.c: notes that the loader answers to the class's name with this class from now on. */
bool loader_record(Thread *thread, Loader *loader, Class *class);
/* Throws the LinkageError for a second class of that name, if the loader has a first. */
bool loader_check_unique(Thread *thread, Loader *loader, const Symbol *name);

/* boot_path.c */
typedef struct BootFile {
    const ClassFile *file; /* from the JDK's image, if it was there; else see `bytes` */
    Buffer bytes;
    const char *source;
} BootFile;

bool boot_path_find(const Symbol *name, BootFile *found);
/* The same for the platform loader and the application loader: their modules and the class path. */
bool builtin_path_find(const Loader *loader, const Symbol *name, BootFile *found);

/* define.c: `image_file` is the parsed form of the bytes, if they are the JDK's own; else NULL. */
Class *class_define_file(Thread *thread, const ClassDefinition *definition,
                         const ClassFile *image_file);
void method_fill(Method *method, Class *owner, const MethodInfo *info);

/* hierarchy.c: fills `ancestors` and `all_interfaces`, from `super` and `interfaces`. */
void class_place_in_hierarchy(Class *class);

/* supertypes.c */
bool class_load_supertypes(Thread *thread, Class *class);
bool class_check_supertypes(Thread *thread, Class *class);
/* The final method that such a method of the class would override, or NULL. */
const Method *class_overridden_final_method(const Class *class, const MethodInfo *info);

/* layout.c */
void class_lay_out_instances(Class *class);
/* `thread` may be NULL. Until java.lang.Class is loaded, it does nothing. */
bool class_create_mirror(Thread *thread, Class *class);

/* registry.c */
/* Numbers the class and its members, completes a hidden class's name, and lists it. */
void class_register(Class *class);
void class_unregister(Class *class);
void method_register(Method *method);
/* Brings the class's record up to date with its file and methods. */
void class_record_methods(const Class *class);
/* Writes the line of -verbose:class, if that is on. */
void class_log_loading(const Class *class, const char *source);

/* module.c */
/* The module of a package that no named module has declared. */
Module *module_for_new_packages(Loader *loader);
void package_note_boot_class(Package *package, const char *source);

/* constraints.c */
/* Makes both loaders agree on each class that a field or method descriptor names. Gives the name of
 * a class or array class on which they already disagree, or NULL. */
const Symbol *constraints_impose(Loader *first, Loader *second, const Symbol *descriptor);
/* Throws LinkageError if a constraint binds the loader to another class of that name. */
bool constraints_admit(Thread *thread, Loader *loader, const Class *class);
/* Binds the loaders that must agree with this one to the class that it has now loaded. */
void constraints_bind(Loader *loader, Class *class);

/* members.c */
typedef struct InterfaceSearch {
    Method *any;        /* a maximally specific method; NULL if no superinterface has one */
    Method *concrete;   /* the first of them that is not abstract */
    int concrete_count; /* how many of them are not */
} InterfaceSearch;

/* JVMS 5.4.3.3. The methods that are not abstract are added to `concrete`, unless it is NULL. */
InterfaceSearch class_search_interfaces(const Class *class, const Symbol *name,
                                        const Symbol *descriptor, List *concrete);
/* In the class and its superclasses. An interface sees only the public methods of Object. */
Method *class_search_superclasses(const Class *class, const Symbol *name, const Symbol *descriptor);
/* Whether it declares a default or a private instance method. */
bool interface_has_instance_code(const Class *interface);
void class_forget_member_indexes(Class *class);

/* select.c */
/* Whether a subclass's method of the same name and descriptor overrides it directly. */
bool method_is_overridable_in(const Method *method, const Class *subclass);
/* The default method that the class inherits, or NULL; throws if several conflict. */
Method *class_select_default(Thread *thread, const Class *class, const Method *resolved);

/* nest.c: whether an attribute that lists classes, as NestMembers does, has that name. */
bool class_list_contains(const ClassFile *file, Bytes list, const Symbol *name);

#endif
