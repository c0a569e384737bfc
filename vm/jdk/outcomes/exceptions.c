/* An observer may not call getMessage. So the message is read from the exception's fields, and is
 * put together here for the common exceptions that override that method. */
#include "watching.h"

#include "../stacks/backtrace.h"
#include "../support.h"
#include "vitro/base/utf8.h"
#include "vitro/corelib/mirror.h"
#include "vitro/explain/explain.h"
#include "vitro/jdk/outcomes.h"

#include <string.h>

enum {
    LONGEST_MESSAGE = 8 * 1024,
    MOST_CAUSES = 16, /* they may form a ring */
    MOST_PARTS = 16,
};

static bool is_named(const Class *class, const char *name) {
    for (; class; class = class->super) {
        if (class->name == symbol_of(name)) return true;
    }
    return false;
}

/* InvocationTargetException keeps its cause in a field of its own. */
static const Object *cause_of(const Object *exception) {
    static const char *const fields[] = {"cause", "target"};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        const Object *cause = reference_field(exception, fields[i]);
        if (cause && cause != exception && is_named(cause->class, THROWABLE)) return cause;
    }
    return NULL;
}

static void append_null_pointer_details(Buffer *text, const Object *exception) {
    int bytecode_index;
    const Method *method = throwable_origin(exception, &bytecode_index);
    if (method) explain_null_pointer(text, method->info, bytecode_index);
}

static void append_comparison(Buffer *text, const Object *failure) {
    buffer_format(text, "%sexpected:<", text->length > 0 ? " " : "");
    if (!append_text_field(text, failure, "fExpected")) buffer_format(text, "null");
    buffer_format(text, "> but was:<");
    if (!append_text_field(text, failure, "fActual")) buffer_format(text, "null");
    buffer_format(text, ">");
}

/* assertAll throws this, with its failures in an ArrayList. */
static void append_multiple_failures(Buffer *text, const Object *error) {
    append_text_field(text, error, "heading");
    const Object *failures = reference_field(error, "failures");
    const Object *elements = reference_field(failures, "elementData");
    if (!elements || elements->class->element_type != TYPE_OBJECT) return;
    const Array *array = (const Array *)elements;
    for (int32_t i = 0; i < array->length && i < MOST_PARTS; i++) {
        const Object *failure = array_reference(array, i);
        if (!failure) continue;
        buffer_format(text, "\n%s: ", class_external_name(failure->class));
        append_text_field(text, failure, "detailMessage");
    }
}

void exception_append_message(Buffer *text, const Object *exception) {
    const Class *class = exception->class;
    bool has_own = append_text_field(text, exception, "detailMessage");
    if (is_named(class, "org/junit/ComparisonFailure") ||
        is_named(class, "junit/framework/ComparisonFailure")) {
        append_comparison(text, exception);
    } else if (is_named(class, "org/junit/internal/ArrayComparisonFailure")) {
        append_text_field(text, exception, "fMessage");
        buffer_format(text, "arrays differ; ");
        append_text_field(text, reference_field(exception, "fCause"), "detailMessage");
    } else if (!has_own && is_named(class, "org/opentest4j/MultipleFailuresError")) {
        append_multiple_failures(text, exception);
    } else if (!has_own && is_named(class, "java/lang/NullPointerException")) {
        append_null_pointer_details(text, exception);
    } else if (!has_own) {
        append_text_field(text, exception, "message");
    }
}

/* Cuts between two characters. */
static void shorten(Buffer *text) {
    if (text->length <= LONGEST_MESSAGE) return;
    Bytes rest = buffer_bytes(text);
    while (text->length - rest.length < LONGEST_MESSAGE)
        utf8_take(&rest);
    text->length -= rest.length;
    buffer_format(text, "...");
}

static void append_innermost_cause(Buffer *text, const Object *exception) {
    const Object *cause = exception;
    for (int depth = 0; depth < MOST_CAUSES && cause_of(cause); depth++)
        cause = cause_of(cause);
    if (cause == exception) return;
    Buffer message = {0};
    exception_append_message(&message, cause);
    buffer_format(text, "%s%s%s", class_external_name(cause->class), message.length ? ": " : "",
                  message.data);
    buffer_clear(&message);
}

static bool is_users_own(const Method *method) {
    static const char *const test_libraries[] = {
        "org/junit/",   "junit/",       "org/opentest4j/",          "org/testng/",  "org/hamcrest/",
        "org/assertj/", "org/mockito/", "com/google/common/truth/", "kotlin/test/",
    };
    const Object *loader = loader_object(method->owner->loader);
    if (!loader || jdk_loader_kind(loader) == LOADER_PLATFORM) return false;
    for (size_t i = 0; i < COUNT_OF(test_libraries); i++) {
        const char *prefix = test_libraries[i];
        if (strncmp(method->owner->name->text, prefix, strlen(prefix)) == 0) return false;
    }
    return true;
}

ExceptionTexts exception_describe(const Object *exception, Mark *mark) {
    ExceptionTexts texts = {0};
    if (!exception || !is_named(exception->class, THROWABLE)) return texts;
    exception_append_message(&texts.message, exception);
    append_innermost_cause(&texts.cause, exception);
    throwable_append_first_frame(&texts.place, exception, is_users_own);
    shorten(&texts.message);
    shorten(&texts.cause);
    mark->exception = class_external_name(exception->class);
    mark->exception_number = object_number(exception);
    mark->message = texts.message.length > 0 ? texts.message.data : NULL;
    mark->place = texts.place.data;
    mark->cause = texts.cause.data;
    return texts;
}

void exception_texts_free(ExceptionTexts *texts) {
    buffer_clear(&texts->message);
    buffer_clear(&texts->place);
    buffer_clear(&texts->cause);
}
