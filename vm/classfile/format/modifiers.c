/* Which access flags may go together (JVMS 4.1, 4.5 and 4.6). Older versions were laxer. */
#include "format.h"

enum { VISIBILITY = ACCESS_PUBLIC | ACCESS_PRIVATE | ACCESS_PROTECTED };

static bool has_all(uint16_t access, int flags) {
    return (access & flags) == flags;
}

static bool has_one_visibility_at_most(uint16_t access) {
    return __builtin_popcount(access & VISIBILITY) <= 1;
}

/* Those flags in a file of Java 5 or later, and none before. */
static int since_java_5(const FormatCheck *check, int flags) {
    return check->file.major_version >= VERSION_JAVA_5 ? flags : 0;
}

void format_check_class_access(FormatCheck *check, uint16_t access) {
    if (access & ACCESS_MODULE) {
        format_refuse_as(check, "java/lang/NoClassDefFoundError",
                         "%.*s is not a class because access_flag ACC_MODULE is set",
                         TEXT_OF(check->class_name));
    }
    bool is_legal = !has_all(access, ACCESS_ABSTRACT | ACCESS_FINAL);
    if (access & ACCESS_INTERFACE) {
        is_legal &= has_all(access, ACCESS_ABSTRACT);
        is_legal &= !(access & since_java_5(check, ACCESS_SUPER | ACCESS_ENUM));
    } else {
        is_legal &= !(access & since_java_5(check, ACCESS_ANNOTATION));
    }
    if (is_legal) return;
    format_refuse_as(check, FORMAT_ERROR, "Illegal class modifiers in class %.*s: 0x%X",
                     TEXT_OF(check->class_name), access);
}

void format_check_field_access(FormatCheck *check, uint16_t access) {
    bool is_legal =
        has_one_visibility_at_most(access) && !has_all(access, ACCESS_FINAL | ACCESS_VOLATILE);
    if (check->file.access & ACCESS_INTERFACE) {
        is_legal &= has_all(access, ACCESS_PUBLIC | ACCESS_STATIC | ACCESS_FINAL);
        is_legal &= !(access & (ACCESS_TRANSIENT | since_java_5(check, ACCESS_ENUM)));
    }
    if (is_legal) return;
    format_refuse_as(check, FORMAT_ERROR, "Illegal field modifiers in class %.*s: 0x%X",
                     TEXT_OF(check->class_name), access);
}

static bool fits_abstract_method(const FormatCheck *check, uint16_t access) {
    int strict = check->file.major_version < VERSION_JAVA_17 ? ACCESS_STRICT : 0;
    return !(access & (ACCESS_FINAL | ACCESS_NATIVE | ACCESS_PRIVATE | ACCESS_STATIC |
                       since_java_5(check, ACCESS_SYNCHRONIZED | strict)));
}

static bool fits_interface_method(const FormatCheck *check, uint16_t access) {
    if (access & (ACCESS_FINAL | ACCESS_NATIVE)) return false;
    if (access & since_java_5(check, ACCESS_PROTECTED | ACCESS_SYNCHRONIZED)) return false;
    if (check->file.major_version < VERSION_JAVA_8) {
        int refused = ACCESS_STATIC | since_java_5(check, ACCESS_PRIVATE | ACCESS_STRICT);
        return has_all(access, ACCESS_PUBLIC | ACCESS_ABSTRACT) && !(access & refused);
    }
    if (__builtin_popcount(access & VISIBILITY) != 1) return false;
    return !(access & ACCESS_ABSTRACT) || fits_abstract_method(check, access);
}

static bool fits_class_method(const FormatCheck *check, uint16_t access, Bytes name) {
    if (!has_one_visibility_at_most(access)) return false;
    if (bytes_are(name, "<init>")) {
        return !(access & (ACCESS_STATIC | ACCESS_FINAL | ACCESS_SYNCHRONIZED | ACCESS_NATIVE |
                           ACCESS_ABSTRACT | since_java_5(check, ACCESS_BRIDGE)));
    }
    return !(access & ACCESS_ABSTRACT) || fits_abstract_method(check, access);
}

void format_check_method_access(FormatCheck *check, uint16_t access, Bytes name) {
    if (bytes_are(name, "<clinit>")) {
        REQUIRE(check, access & ACCESS_STATIC, "Method <clinit> is not static");
        return;
    }
    bool is_interface = check->file.access & ACCESS_INTERFACE;
    if (is_interface ? !fits_interface_method(check, access)
                     : !fits_class_method(check, access, name)) {
        format_refuse_as(check, FORMAT_ERROR,
                         "Method %.*s in class %.*s has illegal modifiers: 0x%X", TEXT_OF(name),
                         TEXT_OF(check->class_name), access);
    }
    if (is_interface && bytes_are(name, "<init>")) {
        format_refuse_as(check, FORMAT_ERROR,
                         "Interface cannot have a method named <init>, class file %.*s",
                         TEXT_OF(check->class_name));
    }
}
