/* Class files as they were loaded, and their parsed, unchanging metadata. All of it is in the
 * store. Nothing here loads a class, collects or switches threads. */
#ifndef VITRO_CLASSFILE_CLASSFILE_H
#define VITRO_CLASSFILE_CLASSFILE_H

#include "vitro/base/symbol.h"

enum {
    ACCESS_PUBLIC = 0x0001,
    ACCESS_PRIVATE = 0x0002,
    ACCESS_PROTECTED = 0x0004,
    ACCESS_STATIC = 0x0008,
    ACCESS_FINAL = 0x0010,
    ACCESS_SUPER = 0x0020,
    ACCESS_SYNCHRONIZED = 0x0020,
    ACCESS_VOLATILE = 0x0040,
    ACCESS_BRIDGE = 0x0040,
    ACCESS_TRANSIENT = 0x0080,
    ACCESS_VARARGS = 0x0080,
    ACCESS_NATIVE = 0x0100,
    ACCESS_INTERFACE = 0x0200,
    ACCESS_ABSTRACT = 0x0400,
    ACCESS_STRICT = 0x0800,
    ACCESS_SYNTHETIC = 0x1000,
    ACCESS_ANNOTATION = 0x2000,
    ACCESS_ENUM = 0x4000,
    ACCESS_MODULE = 0x8000,
};

/* The major versions at which the format changed. */
enum {
    VERSION_JAVA_1 = 45,
    VERSION_JAVA_4 = 48,
    VERSION_JAVA_5 = 49,
    VERSION_JAVA_6 = 50,
    VERSION_JAVA_7 = 51,
    VERSION_JAVA_8 = 52,
    VERSION_JAVA_9 = 53,
    VERSION_JAVA_11 = 55,
    VERSION_JAVA_12 = 56,
    VERSION_JAVA_16 = 60,
    VERSION_JAVA_17 = 61,
};

typedef enum ConstantTag {
    CONSTANT_NONE = 0,
    CONSTANT_UTF8 = 1,
    CONSTANT_INTEGER = 3,
    CONSTANT_FLOAT = 4,
    CONSTANT_LONG = 5,
    CONSTANT_DOUBLE = 6,
    CONSTANT_CLASS = 7,
    CONSTANT_STRING = 8,
    CONSTANT_FIELD = 9,
    CONSTANT_METHOD = 10,
    CONSTANT_INTERFACE_METHOD = 11,
    CONSTANT_NAME_AND_TYPE = 12,
    CONSTANT_METHOD_HANDLE = 15,
    CONSTANT_METHOD_TYPE = 16,
    CONSTANT_DYNAMIC = 17,
    CONSTANT_INVOKE_DYNAMIC = 18,
    CONSTANT_MODULE = 19,
    CONSTANT_PACKAGE = 20,
} ConstantTag;

/* What a method handle constant does with its member. */
typedef enum HandleKind {
    HANDLE_GET_FIELD = 1,
    HANDLE_GET_STATIC,
    HANDLE_PUT_FIELD,
    HANDLE_PUT_STATIC,
    HANDLE_INVOKE_VIRTUAL,
    HANDLE_INVOKE_STATIC,
    HANDLE_INVOKE_SPECIAL,
    HANDLE_NEW_INVOKE_SPECIAL,
    HANDLE_INVOKE_INTERFACE,
} HandleKind;

enum { ARRAY_DIMENSION_LIMIT = 255, ARGUMENT_SLOT_LIMIT = 255 };

/* An attribute table, unparsed. */
typedef struct Attributes {
    const uint8_t *first;
    uint16_t count;
} Attributes;

typedef struct FieldInfo {
    const Symbol *name;
    const Symbol *descriptor;
    uint16_t access;
    uint16_t constant_value; /* a constant-pool index, or 0 */
    Attributes attributes;
} FieldInfo;

typedef struct ExceptionHandler {
    uint16_t start;
    uint16_t end;
    uint16_t target;
    uint16_t catch_type; /* a constant-pool index, or 0 for any */
} ExceptionHandler;

struct MethodInfo {
    const ClassFile *file;
    const Symbol *name;
    const Symbol *descriptor;
    uint16_t access;
    uint16_t argument_slots; /* with `this` */
    Type result;
    uint16_t max_stack;
    uint16_t max_locals;
    const uint8_t *code; /* NULL if native or abstract */
    uint32_t code_length;
    uint16_t handler_count;
    const ExceptionHandler *handlers;
    Attributes attributes;
    Attributes code_attributes;
    /* `flow` and `debug_tables` are filled on first use. */
    struct TypeFlow *flow;
    struct DebugTables *debug_tables;
};

struct ClassFile {
    Bytes bytes;
    bool is_from_image; /* the JDK's own bytes, as lib/modules has them */
    uint16_t minor_version;
    uint16_t major_version;
    uint16_t access;
    uint16_t this_index;
    const Symbol *name;
    const Symbol *super_name; /* NULL for Object */
    uint16_t constant_count;
    uint16_t interface_count;
    uint16_t field_count;
    uint16_t method_count;
    Bytes constant_pool;              /* the entries, as the file has them */
    const uint32_t *constant_offsets; /* of each entry's tag in `bytes`; 0 for an unusable index */
    const Symbol **symbols;           /* Utf8 entries, interned on first use */
    const Symbol **interface_names;
    FieldInfo *fields;
    MethodInfo *methods;
    Attributes attributes;
};

/* Why a class was refused: the LinkageError to throw, and its message. */
typedef struct ClassProblem {
    const char *error_class; /* as "java/lang/ClassFormatError" */
    char message[1024];
} ClassProblem;

enum {
    PARSE_TRUSTED = 1,   /* from lib/modules, or made by the library: nothing is checked */
    PARSE_IN_PLACE = 2,  /* the bytes last as long as the process, so they are not copied */
    PARSE_PREVIEW = 4,   /* --enable-preview */
    PARSE_ANY_NAMES = 8, /* for the boot, platform and system loaders, as on HotSpot */
};

/* Parses a class file. Returns NULL, and fills `problem`, if it is malformed or too new.
 * `expected_name` is only for messages, and may be NULL. A refused file uses no memory in the
 * store. Unless they are parsed in place, equal bytes give the same ClassFile. */
const ClassFile *classfile_parse(Bytes bytes, const char *expected_name, int flags,
                                 ClassProblem *problem);

/* A field, method, dynamic constant or call site. The last two have no class, but a bootstrap. */
typedef struct MemberReference {
    uint16_t class_index;
    uint16_t bootstrap_index;
    const Symbol *name;
    const Symbol *descriptor;
} MemberReference;

typedef struct HandleReference {
    uint8_t kind;
    uint16_t member_index;
} HandleReference;

typedef struct BootstrapMethod {
    uint16_t handle_index;
    uint16_t argument_count;
    const uint8_t *arguments; /* big-endian constant-pool indexes */
} BootstrapMethod;

/* Returns CONSTANT_NONE for an index that is out of range. The other constant_ functions assume
 * that the entry has the right tag. */
ConstantTag constant_tag(const ClassFile *file, int index);
/* The text of a Utf8, where the file has it. */
Bytes constant_bytes(const ClassFile *file, int index);
/* The text of a Utf8, or the one that a Class, String or MethodType names. */
const Symbol *constant_symbol(const ClassFile *file, int index);
/* An Integer, Float, Long or Double. */
Slot constant_number(const ClassFile *file, int index);
/* Reads a field, method, dynamic constant or call site, or a bare NameAndType. */
MemberReference constant_member(const ClassFile *file, int index);
HandleReference constant_handle(const ClassFile *file, int index);
BootstrapMethod classfile_bootstrap_method(const ClassFile *file, int bootstrap_index);

/* Returns the body of the first attribute of that name. An attribute that is newer than the file's
 * version counts as absent. Its lengths and constant-pool indexes have been checked, except within
 * annotations, the names in MethodParameters, and attributes that a VM ignores. */
Bytes attribute_find(const ClassFile *file, Attributes attributes, const char *name);
/* Whether RuntimeVisibleAnnotations has one of that type, as "Ljdk/internal/vm/annotation/Hidden;".
 */
bool attribute_has_annotation(const ClassFile *file, Attributes attributes, const char *descriptor);

typedef struct RecordComponent {
    uint16_t name_index;
    uint16_t descriptor_index;
    Attributes attributes;
} RecordComponent;

/* Reads the component at `*at` in a Record attribute, and advances `*at` past it. */
RecordComponent record_component_next(const uint8_t **at);

/* NULL if the file does not say. */
const Symbol *classfile_source_file(const ClassFile *file);

typedef struct LineNumber {
    uint16_t start;
    uint16_t line;
} LineNumber;

typedef struct LocalVariable {
    uint16_t start;
    uint16_t length;
    uint16_t slot;
    const Symbol *name;
    const Symbol *descriptor;
    const Symbol *signature; /* the generic one, or NULL */
} LocalVariable;

static inline bool variable_is_in_scope(const LocalVariable *variable, int bytecode_index) {
    return bytecode_index >= variable->start && bytecode_index < variable->start + variable->length;
}

/* Both return the number of rows, which are in the file's order, or -1 if the method has no such
 * table. */
int method_line_numbers(const MethodInfo *method, const LineNumber **rows);
int method_local_variables(const MethodInfo *method, const LocalVariable **rows);
/* The variable that the method's table puts in that slot at that bytecode, or NULL. */
const LocalVariable *method_variable_at(const MethodInfo *method, int slot, int bytecode_index);
/* -1 if unknown. */
int method_line_at(const MethodInfo *method, int bytecode_index);

/* Returns the end of the field descriptor that starts at `descriptor`. To walk a method's
 * parameters, start after its "(" and skip until ")". */
const char *descriptor_skip(const char *descriptor);
/* The slots of a method descriptor's parameters, without `this`. */
int descriptor_argument_slots(const char *descriptor);
/* What follows a method descriptor's parameters. */
const char *descriptor_result(const char *descriptor);

static inline uint16_t read_u16_at(const uint8_t *at) {
    return (uint16_t)(at[0] << 8 | at[1]);
}

static inline uint32_t read_u32_at(const uint8_t *at) {
    return (uint32_t)read_u16_at(at) << 16 | read_u16_at(at + 2);
}

#endif
