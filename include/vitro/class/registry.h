/* What defining, redefining and unloading a class do to the list of classes, and to the numbers by
 * which debuggers and recordings know classes and members. Nothing here collects or switches
 * threads. */
#ifndef VITRO_CLASS_REGISTRY_H
#define VITRO_CLASS_REGISTRY_H

#include "vitro/class/class.h"

/* Fills `ancestors` and `all_interfaces`, from `super` and `interfaces`. */
void class_place_in_hierarchy(Class *class);
/* Fills `all_interfaces` anew. */
void class_gather_interfaces(Class *class);
/* Numbers the class and its members, completes a hidden class's name, and lists it. */
void class_register(Class *class);
void class_unregister(Class *class);
void method_register(Method *method);
/* Numbers a new field. A new version of a field comes with its number, and takes the old one's
 * place. */
void field_register(Field *field);
/* Brings the class's record up to date with its file, its interfaces and its members. */
void class_record_version(const Class *class);
/* Gives the class another name in debuggers, and only there. */
void class_rename_record(const Class *class, const Symbol *name);
/* Writes the line of -verbose:class, if that is on. */
void class_log_loading(const Class *class, const char *source);
/* Makes it the class that class_of_primitive gives. TYPE_OBJECT takes java.lang.Object. */
void class_register_primitive(Type type, Class *class);

#endif
