/* Checks text: modified UTF-8, names (JVMS 4.2) and descriptors (JVMS 4.3). */
#include "format.h"

enum { ASCII_LIMIT = 0x80 };

typedef enum NameKind { NAME_OF_CLASS, NAME_OF_FIELD, NAME_OF_METHOD } NameKind;

/* The length of the character of two or three bytes that starts there; 0 if there is none. */
static size_t multibyte_length(const uint8_t *at, const uint8_t *end, bool allows_overlong) {
    enum { TWO_BYTE_LEAD = 0xc0, THREE_BYTE_LEAD = 0xe0, FOUR_BYTE_LEAD = 0xf0, TAIL_BITS = 6 };
    enum { TAIL_MASK = 0x3f, FIRST_OF_THREE_BYTES = 0x800 };
    if (*at < TWO_BYTE_LEAD || *at >= FOUR_BYTE_LEAD) return 0;
    size_t length = *at < THREE_BYTE_LEAD ? 2 : 3;
    if (length > (size_t)(end - at)) return 0;
    unsigned character = *at - (length == 2 ? TWO_BYTE_LEAD : THREE_BYTE_LEAD);
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & ~TAIL_MASK) != ASCII_LIMIT) return 0;
        character = character << TAIL_BITS | (at[i] & TAIL_MASK);
    }
    bool is_shortest = length == 2 ? character == 0 || character >= ASCII_LIMIT
                                   : character >= FIRST_OF_THREE_BYTES;
    return is_shortest || allows_overlong ? length : 0;
}

bool text_is_modified_utf8(Bytes text, int major_version) {
    const uint8_t *end = text.data + text.length;
    for (const uint8_t *at = text.data; at < end;) {
        if (LIKELY(*at > 0 && *at < ASCII_LIMIT)) {
            at++;
            continue;
        }
        size_t length = multibyte_length(at, end, major_version < VERSION_JAVA_4);
        if (length == 0) return false;
        at += length;
    }
    return true;
}

/* Before Java 5 names had to be the language's identifiers. All beyond ASCII counts as a letter. */
static bool is_identifier(Bytes name, NameKind kind) {
    for (size_t i = 0; i < name.length; i++) {
        uint8_t letter = name.data[i];
        bool is_letter = (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
                         letter == '_' || letter == '$' || letter >= ASCII_LIMIT;
        bool is_digit = i > 0 && letter >= '0' && letter <= '9';
        bool is_separator =
            kind == NAME_OF_CLASS && letter == '/' && (i == 0 || name.data[i - 1] != '/');
        if (!is_letter && !is_digit && !is_separator) return false;
    }
    return name.length > 0;
}

static bool is_unqualified(Bytes name, NameKind kind) {
    for (size_t i = 0; i < name.length; i++) {
        switch (name.data[i]) {
        case '.':
        case ';':
        case '[': return false;
        case '/':
            if (kind != NAME_OF_CLASS || i == 0 || i + 1 == name.length) return false;
            if (name.data[i + 1] == '/') return false;
            break;
        case '<':
        case '>':
            if (kind == NAME_OF_METHOD) return false;
            break;
        default: break;
        }
    }
    return name.length > 0;
}

static bool is_name(const FormatCheck *check, Bytes name, NameKind kind) {
    bool is_old = check->file.major_version < VERSION_JAVA_5;
    return is_old ? is_identifier(name, kind) : is_unqualified(name, kind);
}

/* Takes what follows an 'L'. */
static const uint8_t *skip_class_name(FormatCheck *check, const uint8_t *at, const uint8_t *end) {
    const uint8_t *semicolon = memchr(at, ';', end - at);
    if (!semicolon) return NULL;
    if (is_name(check, (Bytes){at, semicolon - at}, NAME_OF_CLASS)) return semicolon + 1;
    REQUIRE(check, check->file.major_version < VERSION_JAVA_5,
            "Class name is empty or contains illegal character in descriptor");
    return NULL;
}

/* Where the field descriptor that starts there ends; NULL if there is none. */
static const uint8_t *skip_type(FormatCheck *check, const uint8_t *start, const uint8_t *end) {
    const uint8_t *at = start;
    while (at < end && *at == '[')
        at++;
    REQUIRE(check, at - start <= ARRAY_DIMENSION_LIMIT,
            "Array type descriptor has more than 255 dimensions");
    if (at == end) return NULL;
    if (*at == TYPE_OBJECT) return skip_class_name(check, at + 1, end);
    return strchr("ZBCSIJFD", *at) ? at + 1 : NULL;
}

static bool is_type(FormatCheck *check, const uint8_t *at, const uint8_t *end) {
    return skip_type(check, at, end) == end;
}

void format_check_class_name(FormatCheck *check, Bytes name) {
    bool is_legal;
    if (text_starts_with(name, '[')) {
        is_legal = is_type(check, name.data, name.data + name.length);
    } else if (check->flags & PARSE_ANY_NAMES) {
        /* Even so, the name must be one that a descriptor can hold. */
        is_legal = name.length > 0 && !memchr(name.data, ';', name.length);
    } else {
        is_legal = is_name(check, name, NAME_OF_CLASS);
    }
    REQUIRE(check, is_legal, "Illegal class name \"%.*s\"", TEXT_OF(name));
}

static void check_member_name(FormatCheck *check, Bytes name, NameKind kind) {
    if ((check->flags & PARSE_ANY_NAMES) || is_name(check, name, kind)) return;
    format_refuse_as(check, FORMAT_ERROR, "Illegal %s name \"%.*s\" in class %.*s",
                     kind == NAME_OF_FIELD ? "field" : "method", TEXT_OF(name),
                     TEXT_OF(check->class_name));
}

void format_check_field_name(FormatCheck *check, Bytes name) {
    check_member_name(check, name, NAME_OF_FIELD);
}

void format_check_method_name(FormatCheck *check, Bytes name) {
    if (bytes_are(name, "<init>") || bytes_are(name, "<clinit>")) return;
    check_member_name(check, name, NAME_OF_METHOD);
}

void format_refuse_descriptor(FormatCheck *check, const char *kind, Bytes name, Bytes descriptor) {
    format_refuse_as(check, FORMAT_ERROR,
                     "%s \"%.*s\" in class %.*s has illegal signature \"%.*s\"", kind,
                     TEXT_OF(name), TEXT_OF(check->class_name), TEXT_OF(descriptor));
}

void format_check_field_descriptor(FormatCheck *check, Bytes name, Bytes descriptor) {
    if (is_type(check, descriptor.data, descriptor.data + descriptor.length)) return;
    format_refuse_descriptor(check, "Field", name, descriptor);
}

/* -1 if it is no descriptor for a method of that name. */
static int count_parameter_slots(FormatCheck *check, Bytes name, Bytes descriptor) {
    if (!text_starts_with(descriptor, '(')) return -1;
    const uint8_t *end = descriptor.data + descriptor.length;
    const uint8_t *at = descriptor.data + 1;
    int slots = 0;
    while (at && at < end && *at != ')') {
        slots += *at == TYPE_LONG || *at == TYPE_DOUBLE ? 2 : 1;
        at = skip_type(check, at, end);
    }
    if (!at || at == end) return -1;
    if (slots > 0 && check->file.major_version >= VERSION_JAVA_7 && bytes_are(name, "<clinit>")) {
        return -1;
    }
    if (end - at == 2 && at[1] == TYPE_VOID) return slots;
    return !text_starts_with(name, '<') && is_type(check, at + 1, end) ? slots : -1;
}

int format_check_method_descriptor(FormatCheck *check, Bytes name, Bytes descriptor) {
    int slots = count_parameter_slots(check, name, descriptor);
    if (slots < 0) format_refuse_descriptor(check, "Method", name, descriptor);
    return slots;
}
