/* What is true of a class at every moment. Records are in the store, so they outlast unloading and
 * moves in time. */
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

/* Answers for a class that was unloaded or, in the past, is not loaded yet. */
const ClassRecord *class_record_by_number(uint32_t number);

#endif
