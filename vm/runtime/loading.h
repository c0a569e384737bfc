/* What the files that load, define and link classes share. As in loader.h, a function that takes a
 * Thread may run Java code, and fails with the thread's exception set. */
#ifndef VITRO_RUNTIME_LOADING_H
#define VITRO_RUNTIME_LOADING_H

#include <string.h>

#include "vitro/class/loader_table.h"
#include "vitro/class/members.h"
#include "vitro/class/registry.h"
#include "vitro/corelib/mirror.h"
#include "vitro/outside/tuning.h"
#include "vitro/runtime/library.h"
#include "vitro/runtime/loader.h"
#include "vitro/runtime/module.h"
#include "vitro/runtime/throw.h"
#include "vitro/thread/thread.h"

#define ABSTRACT_METHOD_ERROR "java/lang/AbstractMethodError"
#define ILLEGAL_ACCESS_ERROR "java/lang/IllegalAccessError"
#define INCOMPATIBLE_CHANGE_ERROR "java/lang/IncompatibleClassChangeError"
#define LINKAGE_ERROR "java/lang/LinkageError"
#define NO_CLASS_ERROR "java/lang/NoClassDefFoundError"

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
/* Derives the class that is to take over the name of `old`, and tells no loader of it. */
Class *class_derive_successor(Thread *thread, const Class *old, const ClassFile *file);
void field_fill(Field *field, Class *owner, const FieldInfo *info);
void method_fill(Method *method, Class *owner, const MethodInfo *info);

/* supertypes.c */
bool class_load_supertypes(Thread *thread, Class *class);
bool class_check_supertypes(Thread *thread, Class *class);
bool class_check_interface(Thread *thread, const Class *class, const Class *interface);
/* The final method that such a method of the class would override, or NULL. */
const Method *class_overridden_final_method(const Class *class, const MethodInfo *info);

/* link.c: gives a static field the value of its ConstantValue attribute, if it has one. */
bool field_assign_constant(Thread *thread, const Field *field);

/* layout.c */
void class_lay_out_instances(Class *class);
/* `thread` may be NULL. Until java.lang.Class is loaded, it does nothing. */
bool class_create_mirror(Thread *thread, Class *class);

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

/* select.c */
/* Whether a subclass's method of the same name and descriptor overrides it directly. */
bool method_is_overridable_in(const Method *method, const Class *subclass);
/* The default method that the class inherits, or NULL; throws if several conflict. */
Method *class_select_default(Thread *thread, const Class *class, const Method *resolved);

/* library/class_loader.c */
/* Calls the loadClass of a java.lang.ClassLoader. NULL with nothing thrown if that returns null. */
Class *jdk_load_class(Thread *thread, Object *loader, const Symbol *name);
/* Keeps the class loaded for as long as the loader lives. */
void jdk_keep_class(Thread *thread, Object *loader, Class *class);

/* Appends the class's file as the loader now has it. False, with nothing thrown, if it has none. */
bool jdk_read_class_file(Thread *thread, const Loader *loader, const Symbol *name, Buffer *bytes);
/* Brings the mirror up to date after a redefinition that may have changed modifiers or supertypes.
 */
void jdk_note_new_shape(Class *class);

/* library/linkage_errors.c */
/* Throws a new error with the class, message and cause of an earlier one. */
void jdk_throw_again(Thread *thread, Object *error);
void jdk_forget_cause(Object *error);
/* What later uses of a class are told of the exception that ended its initialisation. It refers to
 * none of the program's classes. NULL, with nothing thrown, if it cannot be made. */
Object *jdk_summarize_initializer_error(Thread *thread, Object *exception);

/* nest.c: whether an attribute that lists classes, as NestMembers does, has that name. */
bool class_list_contains(const ClassFile *file, Bytes list, const Symbol *name);

#endif
