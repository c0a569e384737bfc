/* The facts about a class that a debugger may ask for at any moment. Records are in the store, so
 * they survive unloading, and going back to before the class was loaded. */
#ifndef VITRO_CLASS_CLASS_RECORD_H
#define VITRO_CLASS_CLASS_RECORD_H

#include "vitro/classfile/classfile.h"

/* Classes, methods and fields each count from 1, in the order in which they were defined. */
typedef struct ClassRecord {
    uint32_t number;
    const Symbol *name;     /* as Class.name */
    const ClassFile *file;  /* the latest version; NULL for arrays and primitive types */
    uint64_t loader_object; /* its allocation number; 0 for the boot loader */
    const struct ClassRecord *super;
    const struct ClassRecord *component;
    const struct ClassRecord **interfaces;
    uint16_t interface_count;
    bool is_hidden;
    const uint32_t *method_numbers; /* in the order of the file's */
    const uint32_t *field_numbers;
} ClassRecord;

/* Also finds a class that was unloaded, or that is not loaded yet because time has gone back. */
const ClassRecord *class_record_by_number(uint32_t number);

#endif
