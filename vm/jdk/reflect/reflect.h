/* What the files about reflection share, and offer to those about method handles. A function that
 * takes a Thread may run Java code, collect and throw. */
#ifndef VITRO_JDK_REFLECT_H
#define VITRO_JDK_REFLECT_H

#include "../support.h"
#include "vitro/jdk/reflection.h"

#define REFLECT_METHOD "java/lang/reflect/Method"
#define REFLECT_CONSTRUCTOR "java/lang/reflect/Constructor"
#define REFLECT_FIELD "java/lang/reflect/Field"

/* The access flags that the class-file format gives a meaning. */
enum { FIELD_MODIFIERS = 0x50df, METHOD_MODIFIERS = 0x1dff };

static inline bool method_is_constructor(const Method *method) {
    return method->name == SYMBOL("<init>");
}

/* Whether not even reflection may write it. */
bool field_is_trusted_final(const Field *field);

/* An attribute of annotations as a byte[], and the text of a Signature. NULL if there is none. */
Array *annotations_as_array(Thread *thread, ConstantPool *pool, Attributes attributes,
                            const char *name);
Object *generic_signature(Thread *thread, const ClassFile *file, Attributes attributes);

/* A widening primitive conversion (JLS 5.1.2), or else IllegalArgumentException. */
bool widen_value(Thread *thread, Slot *value, Type from, Type to);
/* Unboxes, and then does the same. */
bool unbox_and_widen(Thread *thread, const Object *box, Type to, Slot *value);

#endif
