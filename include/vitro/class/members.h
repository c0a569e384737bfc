/* Searches of a class's supertypes, for resolving and selecting methods. Nothing here checks
 * access, collects or switches threads. */
#ifndef VITRO_CLASS_MEMBERS_H
#define VITRO_CLASS_MEMBERS_H

#include "vitro/class/class.h"

/* Whether a method takes part in overriding, on either side. */
static inline bool can_be_overridden(const Symbol *name, int access) {
    return !(access & (ACCESS_STATIC | ACCESS_PRIVATE)) && name->text[0] != '<';
}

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

#endif
