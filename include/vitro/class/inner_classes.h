/* Reads a class's InnerClasses attribute. */
#ifndef VITRO_CLASS_INNER_CLASSES_H
#define VITRO_CLASS_INNER_CLASSES_H

#include "vitro/class/class.h"

/* A row of InnerClasses: three constant-pool indexes, each maybe 0, and the source's modifiers. */
typedef struct InnerClass {
    uint16_t inner;
    uint16_t outer;
    uint16_t name;
    uint16_t access;
} InnerClass;

InnerClass inner_class_at(Bytes table, int position);
/* Whether the constant of `holder` at that index, which may be 0, names the class. */
bool constant_names_class(const Class *holder, int index, const Class *class);
/* What `holder` says about `inner`; all zeros if nothing. */
InnerClass inner_class_row(const Class *holder, const Class *inner);
/* As Class.getModifiers gives them: an inner class has those of its source. */
int class_modifiers(const Class *class);

#endif
