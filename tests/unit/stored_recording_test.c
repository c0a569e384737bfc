/* Reads the stored recording of each version, which needs no JDK. The entries are decoded here by
 * the tables of docs/recording-format.md, and not by the VM's own reader. */
#include "../../vm/outside/recording/journal_blocks.h"
#include "../../vm/outside/recording/landmarks.h"
#include "../../vm/outside/recording/recording.h"
#include "../../vm/outside/system.h"
#include "vitro/base/area.h"
#include "vitro/base/files.h"
#include "vitro/base/world.h"
#include "vitro/jni/request.h"
#include "vitro/recording/preamble.h"

#include <arpa/inet.h>
#include <glob.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

/* NOLINTBEGIN(readability-magic-numbers): they are the document's. */

typedef struct Findings {
    uint64_t tick;
    int64_t status;
    bool has_input_text;
    bool has_cleared_reference;
    bool has_changed_memory;
    uint64_t first_operation;
    uint64_t crashed_thread;
    Bytes crash_cause;
} Findings;

static uint64_t take_number(Bytes *rest) {
    uint64_t number = 0;
    for (int shift = 0;; shift += 7) {
        assert_true(rest->length-- > 0);
        uint8_t digit = *rest->data++;
        number |= (uint64_t)(digit & 0x7f) << shift;
        if (digit < 0x80) return number;
    }
}

static Bytes take_bytes(Bytes *rest) {
    uint64_t number = take_number(rest);
    Bytes taken = {rest->data, number ? number - 1 : 0};
    assert_true(taken.length <= rest->length);
    *rest = (Bytes){rest->data + taken.length, rest->length - taken.length};
    return taken;
}

static bool contains(Bytes bytes, const char *text) {
    return bytes.data && memmem(bytes.data, bytes.length, text, strlen(text));
}

static void take_request(Bytes *rest, Findings *findings) {
    uint64_t operation = take_number(rest);
    uint64_t mask = take_number(rest);
    if (!findings->first_operation) findings->first_operation = operation;
    for (int bit = 0; bit < 6; bit++) {
        if (!(mask >> bit & 1)) continue;
        if (bit < 4) {
            take_number(rest);
        } else if (contains(take_bytes(rest), "from a file")) {
            assert_int_equal(operation, OPERATION_SET_REGION);
            findings->has_input_text = true;
        }
    }
}

static void take_input(Bytes *rest, Findings *findings) {
    uint64_t tick = take_number(rest);
    assert_true(tick >= findings->tick);
    findings->tick = tick;
    uint64_t input = take_number(rest);
    uint64_t number = take_number(rest);
    findings->status = input == 5 ? (int64_t)number : -1;
}

static void take_crash(Bytes *rest, Findings *findings) {
    findings->tick = take_number(rest);
    findings->crashed_thread = take_number(rest);
    findings->crash_cause = take_bytes(rest);
    assert_int_equal(rest->length, 0);
}

static void take_entry(Bytes *rest, uint32_t version, Findings *findings) {
    uint64_t kind = take_number(rest);
    assert_in_range(kind, 1, version == 1 ? 10 : 12);
    bool is_rare_failure = kind >= 8 && kind <= 10;
    if (kind != 3 && kind != 6 && kind < 8) assert_in_range(take_number(rest), 0, 127);
    if (kind == 1 || is_rare_failure || kind == 12) take_number(rest);
    if (is_rare_failure) take_number(rest);
    if (kind == 11) take_crash(rest, findings);
    if (kind == 12 && contains(take_bytes(rest), "from a f")) findings->has_changed_memory = true;
    if (kind == 2 || kind == 3) take_bytes(rest);
    if (kind == 4) take_request(rest, findings);
    if (kind == 6) take_input(rest, findings);
    if (kind == 7 && take_bytes(rest).length > 0) findings->has_cleared_reference = true;
}

static void check_journal(const RecordingFile *file) {
    Buffer journal = {.outside = true};
    for (size_t i = 0; i < file->journal.length / sizeof(StoredBlock); i++) {
        assert_true(recording_expand((const StoredBlock *)file->journal.data + i, &journal));
    }
    Findings findings = {0};
    for (Bytes rest = buffer_bytes(&journal); rest.length > 0;)
        take_entry(&rest, file->version, &findings);
    assert_int_equal(findings.first_operation, OPERATION_START_VM);
    assert_true(findings.has_input_text);
    assert_true(findings.has_cleared_reference);
    assert_int_equal(findings.has_changed_memory, file->version > 1);
    assert_int_equal(findings.status, 3);
    buffer_clear(&journal);
}

static void check_resources(Bytes rest) {
    bool has_object = false;
    while (rest.length > 0) {
        const char *name = (const char *)rest.data;
        uint32_t size;
        size_t start = strlen(name) + 1 + sizeof size;
        memcpy(&size, rest.data + start - sizeof size, sizeof size);
        size_t length = size ? ntohl(size) - 1 : 0;
        assert_true(start + length <= rest.length);
        if (length > 0) assert_memory_equal(rest.data + start, "\xca\xfe\xba\xbe", 4);
        has_object |= length > 0 && strcmp(name, "java.base/java/lang/Object.class") == 0;
        rest = (Bytes){rest.data + start + length, rest.length - start - length};
    }
    assert_true(has_object);
}

static void check_marks(Bytes marks) {
    static const char last_field[] = "\0status=3\0";
    assert_true(contains(marks, "kind=exit"));
    assert_memory_equal(marks.data + marks.length - sizeof last_field, last_field,
                        sizeof last_field);
}

static void decode_crash(Bytes block) {
    Findings findings = {0};
    take_entry(&block, 2, &findings);
    assert_int_equal(findings.crashed_thread, 300);
    assert_true(contains(findings.crash_cause, "Aborted"));
    function_called();
}

/* No stored run has crashed, so this entry is written here. */
static void a_crash_is_as_documented(void **state) {
    (void)state;
    world_create(MEGABYTE);
    journal_start_recording(decode_crash, false);
    crash_record(300);
    expect_function_call(decode_crash);
    journal_seal();
}

/* NOLINTEND(readability-magic-numbers) */

static void check_recording(const char *path) {
    RecordingFile file;
    assert_true(recording_parse(map_file(path), READ_ALL, &file));
    Preamble preamble;
    assert_true(preamble_parse(&file, &preamble));
    assert_non_null(strstr(preamble.intrinsics, "\njava/lang/String.charAt(I)C"));
    assert_true(options_restore(preamble.options));
    assert_int_equal(options.maximum_heap_size, 16 << 20);
    assert_true(file.landmarks.length > 0 && landmarks_load(buffer_bytes(&file.landmarks)));
    landmarks_unload();
    check_journal(&file);
    if (file.version > 1) {
        check_resources(buffer_bytes(&file.resources));
        check_marks(buffer_bytes(&file.marks));
    }
    preamble_free(&preamble);
    recording_free(&file);
}

static void check_version(int version) {
    Buffer pattern = {.outside = true};
    buffer_format(&pattern, "tests/recordings/stored/version-%d-*.vitro", version);
    glob_t found;
    assert_int_equal(glob(pattern.data, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        check_recording(found.gl_pathv[i]);
    }
    globfree(&found);
    buffer_clear(&pattern);
}

static void every_version_is_as_documented(void **state) {
    (void)state;
    for (int version = 1; version <= RECORDING_VERSION; version++)
        check_version(version);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_version_is_as_documented),
                                       cmocka_unit_test(a_crash_is_as_documented)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
