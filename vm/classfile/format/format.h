/* The format check (JVMS 4.8), in HotSpot's order and words. It reads the file once, interns
 * nothing and keeps nothing. The first problem sticks, and every reader here is safe to go on with
 * after one, so the checks need not stop for each other. */
#ifndef VITRO_CLASSFILE_FORMAT_FORMAT_H
#define VITRO_CLASSFILE_FORMAT_FORMAT_H

#include "../file/layout.h"
#include "../file/reader.h"
#include "vitro/base/table.h"

typedef struct FormatCheck {
    ByteReader in;
    ClassFile file; /* only its bytes, version, access flags and constant offsets */
    int flags;      /* as for classfile_parse */
    Bytes class_name;
    ClassProblem *problem;
    ConstantTag module_tag; /* of a constant that only a module descriptor may have */
    int bootstrap_count;    /* that the constant pool needs */

    bool has_nest;

    /* Of the field or method that is being read. */
    struct {
        uint16_t access;
        Bytes descriptor;
        int argument_slots;
        uint16_t max_locals;
        uint32_t code_length;
        List variables; /* of the places of rows */
        List generic_variables;
    } member;
} FormatCheck;

/* The arguments for a "%.*s". */
#define TEXT_OF(bytes) (int)(bytes).length, (const char *)(bytes).data

/* problems.c */

static inline bool format_failed(const FormatCheck *check) {
    return check->problem->error_class || check->in.is_truncated;
}

void format_refuse_as(FormatCheck *check, const char *error_class, const char *format, ...)
    PRINTF_LIKE(3);
#define FORMAT_ERROR "java/lang/ClassFormatError"
/* Unless the condition holds: a ClassFormatError that ends with "in class file NAME". */
#define REQUIRE(check, condition, ...)                                                             \
    do {                                                                                           \
        if (UNLIKELY(!(condition))) format_refuse(check, __VA_ARGS__);                             \
    } while (0)
void format_refuse(FormatCheck *check, const char *format, ...) PRINTF_LIKE(2);

/* constants.c */

static inline bool format_has(const FormatCheck *check, int index, ConstantTag tag) {
    return constant_tag(&check->file, index) == tag;
}

/* Of a Utf8 or a Class; empty for anything else. */
Bytes format_text(const FormatCheck *check, int index);
void format_check_constants(FormatCheck *check);

/* names.c */

static inline bool text_starts_with(Bytes text, char letter) {
    return text.length > 0 && text.data[0] == (uint8_t)letter;
}

bool text_is_modified_utf8(Bytes text, int major_version);
void format_check_class_name(FormatCheck *check, Bytes name);
void format_check_field_name(FormatCheck *check, Bytes name);
void format_check_method_name(FormatCheck *check, Bytes name);
void format_check_field_descriptor(FormatCheck *check, Bytes name, Bytes descriptor);
/* Gives the slots of the parameters. */
int format_check_method_descriptor(FormatCheck *check, Bytes name, Bytes descriptor);
/* `kind` is as "Field". */
void format_refuse_descriptor(FormatCheck *check, const char *kind, Bytes name, Bytes descriptor);

/* modifiers.c */

void format_check_class_access(FormatCheck *check, uint16_t access);
void format_check_field_access(FormatCheck *check, uint16_t access);
void format_check_method_access(FormatCheck *check, uint16_t access, Bytes name);

/* attributes.c */

/* What one kind of attribute must be like. */
typedef struct AttributeRule {
    const char *name;
    const char *if_repeated; /* the message; NULL if it may be */
    const char *if_missized; /* the message, with a %u for the length; NULL if the size varies */
    uint32_t size;
    /* Starts with the reader at the body, and may leave it anywhere. */
    void (*check_body)(FormatCheck *check, uint32_t length);
} AttributeRule;

/* `rules` ends with one that has no name. `if_unnamed` has a %u for the bad index. Gives a bit for
 * each rule whose attribute was there. */
uint32_t format_check_attributes(FormatCheck *check, const AttributeRule *rules,
                                 const char *if_unnamed);
void format_check_signature(FormatCheck *check, uint32_t length);
/* A count and that many Class constants. `if_no_class` has a %u for the bad index. Gives the size.
 */
uint32_t format_check_class_list(FormatCheck *check, const char *if_no_class);

/* The rules for annotations, whose contents only reflection reads. */
#define ANNOTATION_RULE(name, where)                                                               \
    { name, "Multiple " name " attributes" where, NULL, 0, NULL }
#define ANNOTATION_RULES(where)                                                                    \
    ANNOTATION_RULE("RuntimeVisibleAnnotations", where),                                           \
        ANNOTATION_RULE("RuntimeInvisibleAnnotations", where),                                     \
        ANNOTATION_RULE("RuntimeVisibleTypeAnnotations", where),                                   \
        ANNOTATION_RULE("RuntimeInvisibleTypeAnnotations", where)

/* members.c, code.c and class_attributes.c */

void format_check_interfaces(FormatCheck *check);
void format_check_fields(FormatCheck *check);
void format_check_methods(FormatCheck *check);
void format_check_code(FormatCheck *check, uint32_t length);
void format_check_class_attributes(FormatCheck *check);

#endif
