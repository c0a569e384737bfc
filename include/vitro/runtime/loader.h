/* Loads, links and initialises classes (JVMS chapter 5).
 *
 * A function that takes a Thread may run Java code, collect and switch threads. It fails by
 * returning NULL or false with the thread's exception set. */
#ifndef VITRO_RUNTIME_LOADER_H
#define VITRO_RUNTIME_LOADER_H

#include "vitro/class/class.h"
#include "vitro/heap/handle.h"

/* The Loader of a java.lang.ClassLoader; the boot loader for NULL. Does not collect. */
Loader *loader_of(Object *class_loader);
/* Adds a jar or a folder to those that the boot loader searches last. */
void loader_append_boot_path(const char *path);
/* Tells class_load_in_scratch of a jar that has been added to the class path. */
void loader_note_agent_jar(const char *path);

/* Loads the first classes and gives them their mirrors. It runs no Java code. */
bool classes_start(Thread *thread);
/* Takes an array's name too. Throws NoClassDefFoundError. */
Class *class_load(Thread *thread, Loader *loader, const Symbol *name);
/* Like class_load, but leaves a loader's ClassNotFoundException unwrapped, and returns NULL with
 * nothing thrown if the loader simply has no such class. */
Class *class_try_load(Thread *thread, Loader *loader, const Symbol *name);
#define BOOT_CLASS(thread, name) class_load(thread, loader_boot(), SYMBOL(name))
/* The class that the field descriptor at `descriptor` names; 'V' too. */
Class *class_load_descriptor(Thread *thread, Loader *loader, const char *descriptor);
/* Runs no Java code, so `thread` may be NULL, as for an allocation. */
Class *class_array_of(Thread *thread, Class *component);

typedef struct ClassDefinition {
    Loader *loader;
    const Symbol *name; /* NULL to take the name from the bytes */
    Bytes bytes;        /* copied; must not point into the heap */
    Object *protection_domain;
    const char *source; /* for -verbose:class; may be NULL */
    bool is_hidden;
    bool is_strong;     /* a hidden class that lives as long as its loader */
    Class *nest_host;   /* of a hidden nestmate */
    Object *class_data; /* of a hidden class */
} ClassDefinition;

/* A hidden class without `is_strong` is kept alive only by its mirror, so HOLD that before anything
 * can collect. */
Class *class_define(Thread *thread, const ClassDefinition *definition);
bool class_link(Thread *thread, Class *class);
/* True too when this thread is in the middle of initialising it. */
bool class_initialize(Thread *thread, Class *class);
/* Throws VerifyError. class_link calls it. */
bool class_verify(Thread *thread, Class *class);

/* Loads a class in a scratch copy, which cannot read files: it defines the class that the loader
 * finds later in the real run. Returns NULL, with nothing thrown, if no such class is known. */
Class *class_load_in_scratch(Thread *thread, Loader *loader, const Symbol *name);

/* The method that a virtual or interface call of `resolved` runs on such a receiver (JVMS 5.4.6).
 * There are no method tables: the interpreter caches these answers. Throws AbstractMethodError,
 * IncompatibleClassChangeError and the like; when it succeeds it has not collected. */
Method *method_select(Thread *thread, Class *receiver, Method *resolved);

/* Has the security manager, if there is one, check that `from` may use the package of a class that
 * its loader has found for it. */
bool jdk_check_package_access(Thread *thread, const Class *from, const Class *found);
/* Sets the fields of a mirror that Java code only reads. It may be repeated. */
void jdk_fill_mirror(Class *class);
void jdk_set_protection_domain(Class *class, Object *domain);

#endif
