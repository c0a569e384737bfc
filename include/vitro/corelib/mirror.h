/* What loading and linking ask of the class library: the Java side of classes, loaders and their
 * errors. Only a function that takes a Thread may collect, switch threads and throw. */
#ifndef VITRO_CORELIB_MIRROR_H
#define VITRO_CORELIB_MIRROR_H

#include "vitro/class/class.h"

/* Whether instances of that boot class have an OBJECT_VM_WORD. */
bool jdk_has_vm_word(const Symbol *class_name);
/* Gives a new boot class the traits that the VM must know: its strength, and the like. */
void jdk_recognize_class(Class *class);
/* Sets the fields of a mirror that Java code only reads. It may be repeated. */
void jdk_fill_mirror(Class *class);
void jdk_set_class_data(Class *class, Object *data);
/* As Class.getModifiers gives them: an inner class has those of its source. */
int class_modifiers(const Class *class);
/* Makes reflection drop what it has cached of the class. */
void jdk_note_redefinition(Class *class);

typedef enum LoaderKind {
    LOADER_BOOT,
    LOADER_PLATFORM,
    LOADER_APPLICATION,
    LOADER_REFLECTION, /* defines one accessor, and leaves all else to its parent */
    LOADER_USER,
} LoaderKind;

/* These take a java.lang.ClassLoader. */
LoaderKind jdk_loader_kind(const Object *loader);
Object *jdk_loader_parent(const Object *loader);
Object *jdk_loader_unnamed_module(const Object *loader);
bool jdk_loader_is_parallel(const Object *loader);
const char *jdk_loader_description(const Object *loader);
/* Calls loadClass. NULL with nothing thrown if that returns null. */
Class *jdk_load_class(Thread *thread, Object *loader, const Symbol *name);
/* Has the security manager, if there is one, check that `from` may use the package of a class that
 * its loader has found for it. */
bool jdk_check_package_access(Thread *thread, const Class *from, const Class *found);
/* Keeps the class loaded for as long as the loader lives. */
void jdk_keep_class(Thread *thread, Object *loader, Class *class);

/* The Module behind a java.lang.Module. */
Module *jdk_module_of(Object *module);

/* Throws a new error with the class, message and cause of an earlier one. */
void jdk_throw_again(Thread *thread, Object *error);
void jdk_forget_cause(Object *error);
/* What later uses of a class are told of the exception that ended its initialisation. It refers to
 * none of the program's classes. NULL, with nothing thrown, if it cannot be made. */
Object *jdk_summarize_initializer_error(Thread *thread, Object *exception);
/* "java.lang.Error: message", in the store. */
const char *jdk_describe_exception(const Object *exception);

#endif
