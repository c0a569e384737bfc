/* The container of a recording, and the journal in memory. */
#include "../../vm/outside/recording/journal_blocks.h"
#include "../../vm/outside/system.h"
#include "vitro/base/area.h"
#include "vitro/base/world.h"
#include "vitro/outside/journal.h"
#include "vitro/outside/outside.h"

#include <limits.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

enum { JOURNAL_BLOCKS = 3, NUMBERS = 64 };

static Bytes text(const char *text) {
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

/* `ends` gets the offset after each journal block. */
static Buffer small_file(size_t *ends) {
    Buffer file = {.outside = true};
    uint32_t index = 0;
    recording_append_signature(&file, RECORDING_VERSION);
    recording_append_block(&file, index++, BLOCK_PREAMBLE, text("preamble"));
    for (int i = 0; i < JOURNAL_BLOCKS; i++) {
        recording_append_block(&file, index++, BLOCK_LANDMARKS, text("marks"));
        recording_append_block(&file, index++, BLOCK_JOURNAL, text("journal"));
        ends[i] = file.length;
    }
    return file;
}

static void a_file_cut_anywhere_keeps_its_whole_blocks(void **state) {
    (void)state;
    size_t ends[JOURNAL_BLOCKS];
    Buffer bytes = small_file(ends);
    size_t whole = 0;
    for (size_t length = 0; length <= bytes.length; length++) {
        if (length == ends[whole]) whole++;
        RecordingFile file;
        assert_int_equal(recording_parse((Bytes){(uint8_t *)bytes.data, length}, READ_ALL, &file),
                         whole > 0);
        assert_int_equal(file.journal.length / sizeof(StoredBlock), whole);
        recording_free(&file);
    }
    buffer_clear(&bytes);
}

static void any_changed_bit_is_refused(void **state) {
    (void)state;
    size_t ends[JOURNAL_BLOCKS];
    Buffer bytes = small_file(ends);
    uint8_t *data = (uint8_t *)bytes.data;
    for (size_t bit = 0; bit < bytes.length * CHAR_BIT; bit++) {
        data[bit / CHAR_BIT] ^= 1 << bit % CHAR_BIT;
        RecordingFile file;
        assert_false(recording_parse(buffer_bytes(&bytes), READ_ALL, &file));
        data[bit / CHAR_BIT] ^= 1 << bit % CHAR_BIT;
    }
    buffer_clear(&bytes);
}

static void a_missing_block_is_refused(void **state) {
    (void)state;
    size_t ends[JOURNAL_BLOCKS];
    Buffer bytes = small_file(ends);
    memmove(bytes.data + ends[0], bytes.data + ends[1], ends[2] - ends[1]);
    bytes.length -= ends[1] - ends[0];
    RecordingFile file;
    assert_false(recording_parse(buffer_bytes(&bytes), READ_ALL, &file));
    assert_non_null(strstr(file.problem, "damaged"));
    buffer_clear(&bytes);
}

static int64_t number_with_bit(int bit) {
    return (int64_t)(UINT64_C(1) << bit);
}

static void the_journal_replays_from_any_entry_that_it_keeps(void **state) {
    (void)state;
    uint64_t positions[NUMBERS];
    journal_start_recording(NULL, true);
    for (int i = 0; i < NUMBERS; i++) {
        positions[i] = journal_position();
        outside_known_number(number_with_bit(i));
        if (i % 5 == 0) journal_seal();
    }
    size_t memory = journal_memory();
    for (int start = 0; start < NUMBERS; start++) {
        journal_forget_before(positions[start]);
        journal_replay_from(positions[start]);
        for (int i = start; i < NUMBERS; i++) {
            assert_true(outside_known_number(0) == number_with_bit(i));
        }
        assert_int_equal(journal_peek(), ENTRY_NONE);
        journal_resume_live();
    }
    assert_true(journal_memory() < memory / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_cut_anywhere_keeps_its_whole_blocks),
        cmocka_unit_test(any_changed_bit_is_refused),
        cmocka_unit_test(a_missing_block_is_refused),
        cmocka_unit_test(the_journal_replays_from_any_entry_that_it_keeps),
    };
    world_create(MEGABYTE);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
