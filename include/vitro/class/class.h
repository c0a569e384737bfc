/* Loaded classes, their fields and methods. They live in the world and never move; what is true of
 * them at every moment is in their ClassRecord, in the store. Nothing here collects or switches
 * threads. */
#ifndef VITRO_CLASS_CLASS_H
#define VITRO_CLASS_CLASS_H

#include <string.h>

#include "vitro/base/table.h"
#include "vitro/class/class_record.h"

typedef struct Module Module;
typedef struct Package Package;

typedef enum ClassState {
    CLASS_LOADED,
    CLASS_LINKED, /* verified and prepared */
    CLASS_INITIALIZING,
    CLASS_INITIALIZED,
    CLASS_ERRONEOUS,
} ClassState;

struct Field {
    Class *owner;
    const FieldInfo *info;
    const Symbol *name;
    const Symbol *descriptor;
    uint32_t number;
    uint32_t offset; /* in the instance; a static field's is in the owner's mirror */
    uint16_t access;
    Type type;
};

/* The interpreter's part of a method, which method_prepare_calls sets up. */
typedef struct Callable {
    const Instruction *entry;
    int32_t locals_size;           /* in bytes */
    int32_t frame_size;            /* what must fit on the stack, from the frame data up */
    struct Executable *executable; /* made at the first call */
    void *code;                    /* what compiled code calls */
    int32_t code_extent;           /* the stack that it needs, in bytes; 0 unless it is compiled */
    bool is_called_by_code;
    uint8_t prepaid_passes; /* calls that its entry point has counted already */
} Callable;

struct Method {
    Callable callable;
    Class *owner;
    const MethodInfo *info;
    ConstantPool *pool; /* the one that info->code refers to */
    const Symbol *name;
    const Symbol *descriptor;
    struct ForeignBinding *foreign; /* the gate's */
    uint32_t number;
    uint16_t access;
    bool is_obsolete; /* an old body, kept for the frames that still run it */
    bool is_hidden;   /* left out of stack traces: @Hidden, or of a hidden class */
    bool is_removed;  /* a redefinition took it out of its class */
};

typedef enum ReferenceStrength {
    REFERENCE_NONE,
    REFERENCE_SOFT,
    REFERENCE_WEAK,
    REFERENCE_FINAL,
    REFERENCE_PHANTOM,
} ReferenceStrength;

/* Where an object's reference fields are, inherited ones too. */
typedef struct ReferenceMap {
    uint32_t count;
    const uint32_t *offsets;
} ReferenceMap;

/* All the interfaces that a class implements or an interface extends, directly or not. */
typedef struct InterfaceSet {
    Class **members; /* those of the superclass first */
    Class **buckets; /* the same, hashed by number */
    uint32_t count;
    uint32_t mask; /* of a bucket's index */
} InterfaceSet;

enum { DISPLAY_DEPTH = 8 };

struct Class {
    Object *mirror;         /* holds the static fields; the collector updates it */
    uint32_t instance_size; /* with the header; a multiple of 8 */
    ClassState state;
    uint32_t depth;    /* how many superclasses it has */
    Class **ancestors; /* from Object, at 0, down to itself, at `depth` */
    /* The low halves of the first ancestors' addresses, so that compiled code finds one at once. */
    uint32_t display[DISPLAY_DEPTH];
    Class *component;  /* of an array class; else NULL */
    Type element_type; /* of an array class */
    Type type;         /* TYPE_OBJECT, but for the classes of primitive types and void */
    uint16_t access;
    uint8_t element_size;
    bool is_hidden;
    bool is_mirror_class; /* java.lang.Class, whose instances differ in size */
    bool has_finalizer;
    bool is_unloaded;
    ReferenceStrength strength; /* of a java.lang.ref.Reference */
    ReferenceMap references;
    ReferenceMap static_references; /* in the mirror */
    uint32_t mirror_size;           /* with the static fields */
    uint32_t number;
    const Symbol *name; /* "java/lang/String", "[I", "int", or "p/A$$Lambda$1+0x0000000000000123" */
    const ClassRecord *record;
    const ClassFile *file;
    ConstantPool *pool;
    Loader *loader; /* the defining one */
    Class *super;
    Class **interfaces; /* the direct ones */
    Field *fields;
    Method **methods; /* in the order of the file's */
    uint16_t interface_count;
    uint16_t field_count;
    uint16_t method_count;
    Class *array_class;       /* once it has been asked for */
    Thread *initializer;      /* while CLASS_INITIALIZING */
    Package *package;         /* the run-time one; an array class has its element's */
    Handle protection_domain; /* NULL if there is none */
    Handle signers;           /* likewise */

    /* The rest is for vm/class and vm/runtime alone. */
    InterfaceSet all_interfaces;
    uint16_t *field_index; /* hash tables of a large class's members, made on first use */
    uint16_t *method_index;
    uint32_t fields_end; /* instance_size before it is rounded up */
    bool is_permanent;
    bool has_polymorphic_methods;
    bool skips_access_checks; /* an accessor that reflection generated */
    Class *nest_host;         /* once it has been asked for */
    const char *nest_problem; /* why the host that it names was refused */
    Handle initializer_error;
    List waiting_threads;           /* for its initialisation */
    List removed_methods;           /* by redefinitions */
    struct ClassVersions *versions; /* NULL until it is redefined */
    Buffer retransformable;         /* see Transformation */
    Class *next;
    Class *previous;
};

static inline bool class_is_interface(const Class *class) {
    return class->access & ACCESS_INTERFACE;
}

static inline bool method_is_static(const Method *method) {
    return method->access & ACCESS_STATIC;
}

/* As attribute_find. The classes of arrays and primitive types have no attributes. */
static inline Bytes class_attribute(const Class *class, const char *name) {
    return class->file ? attribute_find(class->file, class->file->attributes, name) : (Bytes){0};
}

static inline Object *class_protection_domain(const Class *class) {
    return class->protection_domain ? *class->protection_domain : NULL;
}

/* Loaders. */
Loader *loader_boot(void);
Object *loader_object(const Loader *loader);
/* Whether each class that is loaded prints a line. At first it is as the options say. */
bool classes_are_logged(void);
void classes_set_logging(bool is_logging);
/* NULL unless the loader has already loaded it. */
Class *class_find_loaded(const Loader *loader, const Symbol *name);
/* Takes one of PRIMITIVE_LETTERS. */
#define PRIMITIVE_LETTERS "ZBCSIJFDV"
Class *class_of_primitive(Type type);
/* These exist from the start. TYPE_OBJECT gives Object[]. */
Class *class_of_primitive_array(Type element_type);

/* The loaded classes, oldest first. NULL gives the first, and follows the last. `previous` may have
 * just been unloaded. */
Class *class_next(const Class *previous);
/* Every class number is below this, but for those of a scratch copy. */
uint32_t class_number_limit(void);
/* Says that the world is now a scratch copy of the past. Until another world is restored, new
 * classes, methods and fields get numbers that nothing else ever has. */
void classes_enter_scratch(void);
/* These give NULL for a number that names nothing now. */
Class *class_by_number(uint32_t number);
Method *method_by_number(uint32_t number);
Field *field_by_number(uint32_t number);

/* Whether a value of `class` may be assigned to `target`. */
bool class_is_subtype(const Class *class, const Class *target);

/* The same for superclasses only. */
static inline bool class_extends(const Class *class, const Class *super) {
    return class->depth >= super->depth && class->ancestors[super->depth] == super;
}

/* Only the boot and platform loaders may define a class of such a name, so it means the same class
 * in every loader. */
static inline bool is_reserved_name(const char *name) {
    return strncmp(name, "java/", strlen("java/")) == 0;
}

/* What is left of an array class without all its dimensions; any other class itself. */
Class *class_element(const Class *class);
/* The name as Class.getName gives it, in the store. */
const char *class_external_name(const Class *class);

Field *class_declared_field(const Class *class, const Symbol *name, const Symbol *descriptor);
Method *class_declared_method(const Class *class, const Symbol *name, const Symbol *descriptor);
/* These search the supertypes as resolution does, and check no access. A field's descriptor may be
 * NULL, here and above, for any. */
Field *class_find_field(const Class *class, const Symbol *name, const Symbol *descriptor);
Method *class_find_method(const Class *class, const Symbol *name, const Symbol *descriptor);
/* The field that the byte at that offset belongs to, or NULL. A mirror has its class's statics. */
const Field *object_field_at(const Object *object, size_t offset);

/* MethodHandle.invokeExact and its kin (JVMS 2.9.3). */
bool method_is_polymorphic(const Method *method);

/* A class that is not permanent lives while its mirror does. */
bool class_is_permanent(const Class *class);
/* For a full collection: shows the mirrors that a live class keeps alive. */
void class_visit_dependencies(Class *class, ReferenceVisitor visit, void *context);

#endif
