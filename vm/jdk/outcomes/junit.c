/* The calls by which JUnit 4 and the JUnit Platform tell their listeners of tests. */
#include "watching.h"

#include "../support.h"

#include <string.h>

/* ---- JUnit 4 ---- */

/* A Description is shown as "rounds[2](shop.PriceTest)", or as the name of a class. Some runners
 * make a new one for each report, so the test's name is its key. */
static const Symbol *name_of_description(const Object *description) {
    Buffer shown = {0};
    append_text_field(&shown, description, "fDisplayName");
    const char *opening = strrchr(shown.data, '(');
    Buffer name = {0};
    if (opening && shown.data[shown.length - 1] == ')') {
        buffer_format(&name, "%.*s.%.*s", (int)strlen(opening) - 2, opening + 1,
                      (int)(opening - shown.data), shown.data);
    }
    const Symbol *symbol = symbol_of(name.data ? name.data : shown.data);
    buffer_clear(&shown);
    buffer_clear(&name);
    return symbol;
}

static void report_description(Thread *thread, const Object *description, MarkKind outcome,
                               const Object *exception) {
    const Symbol *name = name_of_description(description);
    report_test_outcome(thread, (uintptr_t)name, name->text, outcome, exception);
}

static void fire_started(Thread *thread, const Slot *arguments) {
    const Symbol *name = name_of_description(arguments[0].as_object);
    report_test_start(thread, (uintptr_t)name, name->text);
}

/* This follows a failure too, which then has been the outcome. */
static void fire_finished(Thread *thread, const Slot *arguments) {
    report_description(thread, arguments[0].as_object, MARK_TEST_PASSED, NULL);
}

static void fire_ignored(Thread *thread, const Slot *arguments) {
    report_description(thread, arguments[0].as_object, MARK_TEST_SKIPPED, NULL);
}

static void fire_failure(Thread *thread, const Slot *arguments) {
    const Object *failure = arguments[0].as_object;
    report_description(thread, reference_field(failure, "fDescription"), MARK_TEST_FAILED,
                       reference_field(failure, "fThrownException"));
}

static void fire_assumption_failed(Thread *thread, const Slot *arguments) {
    const Object *description = reference_field(arguments[0].as_object, "fDescription");
    report_description(thread, description, MARK_TEST_SKIPPED, NULL);
}

/* ---- The JUnit Platform ---- */

/* The invocations of one method have reporting names such as "rounds(int)[2]". An engine whose
 * tests are no methods has only their display names. */
static Buffer name_of_identifier(const Object *identifier) {
    const Object *source = reference_field(identifier, "source");
    Buffer name = {0};
    bool has_class = append_text_field(&name, source, "className");
    if (has_class && reference_field(source, "methodName")) {
        Buffer reported = {0};
        append_text_field(&reported, identifier, "legacyReportingName");
        const char *closing = strrchr(reported.data, ')');
        const char *indexes = strchr(closing ? closing : reported.data, '[');
        buffer_format(&name, ".");
        append_text_field(&name, source, "methodName");
        buffer_format(&name, "%s", indexes ? indexes : "");
        buffer_clear(&reported);
    } else if (!has_class || !field_is_constant(identifier, "type", "CONTAINER")) {
        buffer_format(&name, "%s", has_class ? "." : "");
        append_text_field(&name, identifier, "displayName");
    }
    return name;
}

static bool is_test(const Object *identifier) {
    return identifier && !field_is_constant(identifier, "type", "CONTAINER");
}

static void report_identifier(Thread *thread, const Object *identifier, MarkKind outcome,
                              const Object *exception) {
    Buffer name = name_of_identifier(identifier);
    report_test_outcome(thread, object_number(identifier), name.data, outcome, exception);
    buffer_clear(&name);
}

static void execution_started(Thread *thread, const Slot *arguments) {
    const Object *identifier = arguments[0].as_object;
    if (!is_test(identifier)) return;
    Buffer name = name_of_identifier(identifier);
    report_test_start(thread, object_number(identifier), name.data);
    buffer_clear(&name);
}

static void execution_skipped(Thread *thread, const Slot *arguments) {
    const Object *identifier = arguments[0].as_object;
    if (identifier) report_identifier(thread, identifier, MARK_TEST_SKIPPED, NULL);
}

/* A container, such as a class, is of note only if its own set-up or tear-down fails. */
static void execution_finished(Thread *thread, const Slot *arguments) {
    const Object *identifier = arguments[0].as_object;
    const Object *result = arguments[1].as_object;
    if (identifier && field_is_constant(result, "status", "FAILED")) {
        report_identifier(thread, identifier, MARK_TEST_FAILED,
                          reference_field(result, "throwable"));
    } else if (is_test(identifier)) {
        bool is_aborted = field_is_constant(result, "status", "ABORTED");
        report_identifier(thread, identifier, is_aborted ? MARK_TEST_SKIPPED : MARK_TEST_PASSED,
                          NULL);
    }
}

#define NOTIFIER "org/junit/runner/notification/RunNotifier"
#define DESCRIPTION "(Lorg/junit/runner/Description;"
#define FAILURE "(Lorg/junit/runner/notification/Failure;"
#define IDENTIFIER "(Lorg/junit/platform/launcher/TestIdentifier;"
#define RESULT "Lorg/junit/platform/engine/TestExecutionResult;"
#define LAUNCHER_CORE "org/junit/platform/launcher/core/"

#define PLATFORM_HOOKS(class_name)                                                                 \
    {class_name, "executionStarted", IDENTIFIER, execution_started},                               \
        {class_name, "executionSkipped", IDENTIFIER, execution_skipped}, {                         \
        class_name, "executionFinished", IDENTIFIER RESULT, execution_finished                     \
    }

const Hook junit_hooks[] = {
    {NOTIFIER, "fireTestStarted", DESCRIPTION, fire_started},
    {NOTIFIER, "fireTestFinished", DESCRIPTION, fire_finished},
    {NOTIFIER, "fireTestIgnored", DESCRIPTION, fire_ignored},
    {NOTIFIER, "fireTestFailure", FAILURE, fire_failure},
    {NOTIFIER, "fireTestAssumptionFailed", FAILURE, fire_assumption_failed},
    PLATFORM_HOOKS(LAUNCHER_CORE "CompositeTestExecutionListener"),
    /* Before version 1.8 of the Platform, that class was a nested one. */
    PLATFORM_HOOKS(LAUNCHER_CORE "TestExecutionListenerRegistry$CompositeTestExecutionListener"),
    {0},
};
