/* Checks a class file from its first byte to its last. */
#include "format.h"
#include "vitro/base/release.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#define MAGIC 0xcafebabeU
#define VERSION_ERROR "java/lang/UnsupportedClassVersionError"

enum { PREVIEW_MINOR_VERSION = 65535 };

/* The message has `before` and `between` around the class's name, then its version and the rest. */
PRINTF_LIKE(4)
static void refuse_version(FormatCheck *check, const char *before, const char *between,
                           const char *format, ...) {
    char rest[sizeof check->problem->message];
    va_list values;
    va_start(values, format);
    vsnprintf(rest, sizeof rest, format, values);
    va_end(values);
    format_refuse_as(check, VERSION_ERROR, "%s%.*s%s (class file version %u.%u)%s", before,
                     TEXT_OF(check->class_name), between, check->file.major_version,
                     check->file.minor_version, rest);
}

static void check_version(FormatCheck *check) {
    int minor = check->file.minor_version = bytes_take_u16(&check->in);
    int major = check->file.major_version = bytes_take_u16(&check->in);
    int newest = jdk_release() + CLASS_FILE_VERSION_OFFSET;
    if (major < VERSION_JAVA_1) {
        refuse_version(check, "", "", " was compiled with an invalid major version");
    } else if (major > newest) {
        refuse_version(check, "", " has been compiled by a more recent version of the Java Runtime",
                       ", this version of the Java Runtime only recognizes class file versions up "
                       "to %d.0",
                       newest);
    } else if (major < VERSION_JAVA_12 || minor == 0) {
        return;
    } else if (minor != PREVIEW_MINOR_VERSION) {
        refuse_version(check, "", "", " was compiled with an invalid non-zero minor version");
    } else if (major != newest) {
        refuse_version(check, "", "",
                       " was compiled with preview features that are unsupported. This version of "
                       "the Java Runtime only recognizes preview features for class file version "
                       "%d.65535",
                       newest);
    } else if (!(check->flags & PARSE_PREVIEW)) {
        refuse_version(check, "Preview features are not enabled for ", "",
                       ". Try running with '--enable-preview'");
    }
}

static void check_header(FormatCheck *check) {
    bytes_expect(&check->in, 2 * sizeof(uint32_t));
    uint32_t magic = bytes_take_u32(&check->in);
    REQUIRE(check, magic == MAGIC, "Incompatible magic value %u", magic);
    check_version(check);
}

static void check_this_class(FormatCheck *check) {
    bytes_expect(&check->in, 4 * sizeof(uint16_t));
    check->file.access = class_access_of(bytes_take_u16(&check->in), check->file.major_version);
    format_check_class_access(check, check->file.access);
    REQUIRE(check, !check->module_tag, "Unknown constant tag %u", check->module_tag);
    int index = bytes_take_u16(&check->in);
    REQUIRE(check, format_has(check, index, CONSTANT_CLASS),
            "Invalid this class index %u in constant pool", index);
    Bytes name = format_text(check, index);
    REQUIRE(check, !text_starts_with(name, '['), "Bad class name");
    check->class_name = name;
}

/* Gives its name. */
static Bytes check_superclass(FormatCheck *check) {
    int index = bytes_take_u16(&check->in);
    bool is_root = index == 0 && bytes_are(check->class_name, "java/lang/Object");
    REQUIRE(check, is_root || format_has(check, index, CONSTANT_CLASS),
            "Invalid superclass index %u", index);
    Bytes name = format_text(check, index);
    REQUIRE(check, !text_starts_with(name, '['), "Bad superclass name");
    return name;
}

static void check_class(FormatCheck *check) {
    check_this_class(check);
    Bytes super_name = check_superclass(check);
    format_check_interfaces(check);
    format_check_fields(check);
    format_check_methods(check);
    format_check_class_attributes(check);
    if (check->in.at != check->in.end) {
        format_refuse_as(check, FORMAT_ERROR, "Extra bytes at the end of class file %.*s",
                         TEXT_OF(check->class_name));
    }
    bool is_interface = check->file.access & ACCESS_INTERFACE;
    REQUIRE(check, !is_interface || bytes_are(super_name, "java/lang/Object"),
            "Interfaces must have java.lang.Object as superclass");
}

bool format_check(Bytes bytes, const char *expected_name, int flags, ClassProblem *problem) {
    const char *name = expected_name ? expected_name : "<Unknown>";
    FormatCheck check = {
        .in = bytes_reader(bytes),
        .file.bytes = bytes,
        .flags = flags,
        .class_name = {(const uint8_t *)name, strlen(name)},
        .problem = problem,
        .member = {.variables.outside = true, .generic_variables.outside = true},
    };
    problem->error_class = NULL;
    check_header(&check);
    if (!format_failed(&check)) format_check_constants(&check);
    if (!format_failed(&check)) check_class(&check);
    if (check.in.is_truncated && !problem->error_class) {
        *problem = (ClassProblem){FORMAT_ERROR, "Truncated class file"};
    }
    free((void *)check.file.constant_offsets);
    list_clear(&check.member.variables);
    list_clear(&check.member.generic_variables);
    return !problem->error_class;
}
