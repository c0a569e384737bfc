/* The calls by which TestNG tells its listeners of tests. Each passes the test's ITestResult. */
#include "watching.h"

#include "../support.h"

/* ITestResult's */
enum { STATUS_FAILURE = 2, STATUS_SKIP = 3, STATUS_STARTED = 16 };

/* In TestNG's memory-friendly mode the method is a LiteWeightTestNGMethod, with other fields. */
static Buffer name_of_result(const Object *result) {
    const Object *method = reference_field(result, "m_method");
    const Object *instance = reference_field(method, "m_instance");
    const Object *mirror = reference_field(method, "m_methodClass");
    if (!mirror) mirror = reference_field(method, "realClass");
    Buffer name = {0};
    if (mirror && mirror->class->is_mirror_class) {
        /* A test that is inherited goes by the class that runs it. */
        const Class *class = mirror_class(mirror);
        if (instance && class_is_subtype(instance->class, class)) class = instance->class;
        buffer_format(&name, "%s.", class_external_name(class));
    }
    if (!append_text_field(&name, method, "m_methodName")) {
        append_text_field(&name, method, "methodName");
    }
    return name;
}

static void report_result(Thread *thread, const Slot *arguments) {
    const Object *result = arguments[0].as_object;
    if (!result) return;
    Buffer name = name_of_result(result);
    uint64_t key = object_number(result);
    int32_t status = int_field(result, "m_status");
    if (status == STATUS_STARTED) {
        report_test_start(thread, key, name.data);
    } else if (status == STATUS_FAILURE) {
        report_test_outcome(thread, key, name.data, MARK_TEST_FAILED,
                            reference_field(result, "m_throwable"));
    } else {
        MarkKind outcome = status == STATUS_SKIP ? MARK_TEST_SKIPPED : MARK_TEST_PASSED;
        report_test_outcome(thread, key, name.data, outcome, NULL);
    }
    buffer_clear(&name);
}

#define RESULT "(Lorg/testng/ITestResult;"

const Hook testng_hooks[] = {
    {"org/testng/internal/TestListenerHelper", "runTestListeners", RESULT, report_result},
    /* Early in version 6, there was no such helper. */
    {"org/testng/internal/Invoker", "runTestListeners", RESULT, report_result},
    {"org/testng/TestRunner$ConfigurationListener", "onConfigurationFailure", RESULT,
     report_result},
    {0},
};
