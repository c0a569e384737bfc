/* The Java objects that stand for classes and class loaders. A class's java.lang.Class is called
 * its mirror. Nothing here collects or switches threads. */
#ifndef VITRO_CORELIB_MIRROR_H
#define VITRO_CORELIB_MIRROR_H

#include "vitro/class/loader_table.h"

/* Whether instances of that boot class have an OBJECT_VM_WORD. */
bool jdk_has_vm_word(const Symbol *class_name);
/* Gives a new boot class the traits that the VM must know: its strength, and the like. */
void jdk_recognize_class(Class *class);
void jdk_set_class_data(Class *class, Object *data);
/* Makes reflection drop what it has cached of the class. */
void jdk_note_redefinition(Class *class);

/* These take a java.lang.ClassLoader. */
LoaderKind jdk_loader_kind(const Object *loader);
Object *jdk_loader_parent(const Object *loader);
Object *jdk_loader_unnamed_module(const Object *loader);
bool jdk_loader_is_parallel(const Object *loader);
const char *jdk_loader_description(const Object *loader);

#endif
