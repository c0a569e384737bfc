/* Strings. Foreign code always gets a copy. */
#include "services.h"

#include "vitro/base/utf8.h"
#include "vitro/corelib/strings.h"
#include "vitro/runtime/loader.h"

#include <stdlib.h>

SERVICE(new_string) {
    const uint16_t *units = (const uint16_t *)request->texts[0].data;
    int32_t length = (int32_t)(request->texts[0].length / sizeof *units);
    return local_reference(thread, string_from_utf16(thread, units, length));
}

SERVICE(new_string_utf) {
    return local_reference(thread, string_new(thread, REQUIRED_TEXT_AT(0)));
}

static Object *string_of(Thread *thread, const Request *request) {
    return required_instance(thread, request->numbers[0], BOOT_CLASS(thread, "java/lang/String"));
}

SERVICE(string_length) {
    return (uint64_t)string_length(string_of(thread, request));
}

SERVICE(string_region) {
    const Object *string = OBJECT_AT(0);
    jchar *units = request->output;
    for (uint64_t i = 0; i < request->numbers[2]; i++) {
        units[i] = string_char_at(string, (int32_t)(request->numbers[1] + i));
    }
    return 0;
}

SERVICE(string_utf) {
    string_append_modified_utf8(request->output, string_of(thread, request));
    return 0;
}

static jstring new_string(JNIEnv *environment, const jchar *units, jsize length) {
    Bytes bytes = {(const uint8_t *)units, length > 0 ? (size_t)length * sizeof *units : 0};
    return id_of(REQUEST(environment, NEW_STRING, .texts = {bytes}));
}

static jstring new_string_utf(JNIEnv *environment, const char *text) {
    return text ? id_of(REQUEST(environment, NEW_STRING_UTF, .texts = {text_of(text)})) : NULL;
}

static jsize get_length(JNIEnv *environment, jstring string) {
    return (jsize)ASK(environment, STRING_LENGTH, number_of(string));
}

static bool check_region(JNIEnv *environment, jstring string, jsize start, jsize length) {
    if (start >= 0 && length >= 0 && start <= get_length(environment, string) - length) return true;
    foreign_throw(environment, "java/lang/StringIndexOutOfBoundsException", NULL);
    return false;
}

static void copy_units(JNIEnv *environment, jstring string, jsize start, jsize length, void *into) {
    REQUEST(environment, STRING_REGION, .numbers = {number_of(string), start, length},
            .output = into);
}

static void get_region(JNIEnv *environment, jstring string, jsize start, jsize length,
                       jchar *into) {
    if (check_region(environment, string, start, length)) {
        copy_units(environment, string, start, length, into);
    }
}

static const jchar *get_chars(JNIEnv *environment, jstring string, jboolean *is_copy) {
    jsize length = get_length(environment, string);
    jchar *units = calloc((size_t)length + 1, sizeof *units);
    if (units) copy_units(environment, string, 0, length, units);
    if (is_copy) *is_copy = JNI_TRUE;
    return units;
}

static void release_chars(JNIEnv *environment, jstring string, const jchar *units) {
    (void)environment, (void)string;
    free((void *)units);
}

static const char *get_utf_chars(JNIEnv *environment, jstring string, jboolean *is_copy) {
    Buffer text = {.outside = true};
    REQUEST(environment, STRING_UTF, .numbers = {number_of(string)}, .output = &text);
    if (is_copy) *is_copy = JNI_TRUE;
    return text.data ? text.data : strdup("");
}

static void release_utf_chars(JNIEnv *environment, jstring string, const char *text) {
    (void)environment, (void)string;
    free((void *)text);
}

static jsize get_utf_length(JNIEnv *environment, jstring string) {
    const char *text = get_utf_chars(environment, string, NULL);
    size_t length = strlen(text);
    release_utf_chars(environment, string, text);
    return (jsize)length;
}

static void get_utf_region(JNIEnv *environment, jstring string, jsize start, jsize length,
                           char *into) {
    if (!check_region(environment, string, start, length) || !into) return;
    Buffer text = {.outside = true};
    jchar piece[BUFSIZ];
    for (jsize left = length; left > 0; left -= BUFSIZ) {
        jsize count = left < BUFSIZ ? left : BUFSIZ;
        copy_units(environment, string, start + (length - left), count, piece);
        for (jsize i = 0; i < count; i++) {
            utf8_append(&text, piece[i], UTF8_MODIFIED);
        }
    }
    memcpy(into, text.data ? text.data : "", text.length + 1);
    buffer_clear(&text);
}

void install_string_functions(Functions *functions) {
    functions->NewString = new_string;
    functions->NewStringUTF = new_string_utf;
    functions->GetStringLength = get_length;
    functions->GetStringUTFLength = get_utf_length;
    functions->GetStringRegion = get_region;
    functions->GetStringUTFRegion = get_utf_region;
    functions->GetStringChars = functions->GetStringCritical = get_chars;
    functions->ReleaseStringChars = functions->ReleaseStringCritical = release_chars;
    functions->GetStringUTFChars = get_utf_chars;
    functions->ReleaseStringUTFChars = release_utf_chars;
}
