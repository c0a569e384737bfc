#include "../../vm/options/parser.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define PROPERTY_ROUNDS 2000

static Parser parser;
static const Options *const parsed = &parser.settings.options;
static char messages[1024];

static Acceptance parse(const char *words) {
    parser_free(&parser);
    messages[0] = '\0';
    FILE *stream = fmemopen(messages, sizeof messages, "w");
    parser_start(&parser, stream, stream);
    parser_add_words(&parser, "TEST", words);
    Acceptance verdict = parser_finish(&parser);
    fclose(stream);
    return verdict;
}

static void accept(const char *words) {
    assert_int_equal(parse(words), OPTION_ACCEPTED);
    assert_string_equal(messages, "");
}

static const char *property(const char *name) {
    const char *value = "(absent)";
    for (uint32_t i = 0; i < parsed->properties.count; i++) {
        const Property *entry = parsed->properties.items[i];
        if (strcmp(entry->name, name) == 0) value = entry->value;
    }
    return value;
}

static uint64_t next_random(uint64_t *state) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return *state >> 33;
}

static void sizes_take_every_unit_and_the_last_one_wins(void **state) {
    (void)state;
    accept("-Xss1g -Xss512K -Xms0x200000 -Xmx1G -Xmn16m -XX:RewindMemory=1t");
    assert_int_equal(parsed->stack_size, 512 << 10);
    assert_int_equal(parsed->initial_heap_size, 2 << 20);
    assert_int_equal(parsed->maximum_heap_size, 1 << 30);
    assert_int_equal(parsed->young_size, 16 << 20);
    assert_int_equal(parsed->rewind_memory, (size_t)1 << 40);
    accept("-Xss2m -XX:ThreadStackSize=256");
    assert_int_equal(parsed->stack_size, 256 << 10);
}

static void defaults_follow_the_machine(void **state) {
    (void)state;
    accept("-Xss0 -XX:MaxRAM=4g");
    assert_int_equal(parsed->stack_size, 1 << 20);
    assert_int_equal(parsed->maximum_heap_size, 1 << 30);
    accept("-XX:MaxRAM=1g -XX:MaxRAMPercentage=50.0");
    assert_int_equal(parsed->maximum_heap_size, 512 << 20);
    accept("-XX:MaxRAM=128m");
    assert_int_equal(parsed->maximum_heap_size, 64 * MEGABYTE);
    accept("-XX:MaxRAM=256m");
    assert_int_equal(parsed->maximum_heap_size, 126 * MEGABYTE);
    accept("-XX:MaxRAM=1g -XX:MaxRAMFraction=1");
    assert_int_equal(parsed->maximum_heap_size, GIGABYTE);
    accept("-XX:MaxRAM=1g -Xms600m");
    assert_int_equal(parsed->maximum_heap_size, 600 << 20);
}

static void module_options_become_numbered_properties(void **state) {
    (void)state;
    accept("--add-opens=a/b=c --add-opens=d/e=f --add-modules=m -javaagent:x.jar=1 "
           "--module-path=/p -Dempty -Da=1 -Da=2=3");
    assert_string_equal(property("jdk.module.addopens.1"), "d/e=f");
    assert_string_equal(property("jdk.module.addmods.1"), "java.instrument");
    assert_string_equal(property("jdk.module.path"), "/p");
    assert_string_equal(property("empty"), "");
    assert_string_equal(property("a"), "2=3");
    assert_string_equal(parsed->java_agents.items[0], "x.jar=1");

    assert_int_equal(parse("-Djdk.module.path=/p"), OPTION_ACCEPTED);
    assert_string_equal(property("jdk.module.path"), "(absent)");
}

static void assertion_rules_keep_their_order(void **state) {
    (void)state;
    accept("-ea -da:com.acme... -enableassertions:com.acme.Main -ea:... -esa");
    assert_true(parsed->user_assertions && parsed->system_assertions);
    assert_int_equal(parsed->assertion_rules.count, 3);
    AssertionRule **rules = (AssertionRule **)parsed->assertion_rules.items;
    assert_string_equal(rules[0]->name, "com.acme");
    assert_true(rules[0]->is_package && !rules[0]->enabled);
    assert_true(!rules[1]->is_package && rules[1]->enabled);
    assert_string_equal(rules[2]->name, "");
}

static void the_debug_agent_has_three_spellings(void **state) {
    (void)state;
    const char *spellings[] = {"-agentlib:jdwp=address=*:5005", "-Xrunjdwp:address=*:5005",
                               "-agentpath:/jdk/lib/libjdwp.so=address=*:5005"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        accept(spellings[i]);
        assert_string_equal(parsed->jdwp, "address=*:5005");
    }
}

static void logs_are_chosen_by_their_tags(void **state) {
    (void)state;
    accept("-Xlog:gc*,class+load=info::uptime");
    assert_true(parsed->log_collections && parsed->verbose_class);
    accept("-verbose:gc -Xlog:disable -Xlog:jit=off");
    assert_false(parsed->log_collections);
    assert_int_equal(parse("-Xlog:gc:file=gc.log"), OPTION_ACCEPTED);
    assert_false(parsed->log_collections);
    assert_int_equal(parsed->log_outputs.count, 1);
}

static void refusals_name_the_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"-XX:+Rewnid", "Unrecognized VM option 'Rewnid'\nDid you mean '(+/-)Rewind'?\n"},
        {"-XX:trace=A", "Did you mean 'Trace=<value>'?"},
        {"-XX:+UseG1Gc", "Did you mean '(+/-)UseG1GC'?"},
        {"-XX:MaxRam=1g", "Did you mean 'MaxRAM=<value>'?"},
        {"-XX:ActiveProcessorCount=2g", "Improperly specified"},
        {"-XX:Rewind", "Missing +/- setting for VM option 'Rewind'"},
        {"-XX:+Record", "Unexpected +/- setting in VM option 'Record'"},
        {"-XX:Record=", "Improperly specified VM option 'Record='"},
        {"-XX:TraceLimit=many", "Improperly specified VM option 'TraceLimit=many'"},
        {"-XX:TraceFile=a.html", "needs -XX:Trace=PATTERN"},
        {"-XX:Record=a -XX:Replay=b", "cannot be used together"},
        {"-Xmx16777216t", "Invalid maximum heap size: -Xmx16777216t"},
        {"-agentlib:asyncProfiler=start", "native agent asyncProfiler: Vitro has no JVMTI"},
        {"-agentlib:jdwp=a -Xrunjdwp:b", "JDWP agent twice"},
        {"-Da='b", "Unmatched quote in TEST"},
        {"-XX:+IgnoreUnrecognizedVMOptions -foo", "Unrecognized option: -foo"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_not_equal(parse(cases[i][0]), OPTION_ACCEPTED);
        if (!strstr(messages, cases[i][1])) fail_msg("%s gave: %s", cases[i][0], messages);
    }
}

static void unknown_options_can_be_ignored_wherever_they_stand(void **state) {
    (void)state;
    accept("-XX:+Foo -Xfoo -XX:+IgnoreUnrecognizedVMOptions -XX:Bar=1 -XX:+UseG1GC");
    assert_int_equal(parsed->arguments.count, 5);
}

static void a_restored_run_keeps_todays_debugger(void **state) {
    (void)state;
    const char *recording[] = {"-XX:Record=file", "-XX:MaxRAM=1g", "-Xss2m", "-Da=b c"};
    const char *replaying[] = {"-XX:Replay=file", "-agentlib:jdwp=x", "-Xss8m"};
    Buffer saved = {.outside = true};
    assert_true(options_parse(recording, COUNT_OF(recording), false));
    options_save(&saved);
    assert_true(options_parse(replaying, COUNT_OF(replaying), false));
    assert_false(options_restore((Bytes){(uint8_t *)saved.data, saved.length - 1}));
    assert_true(options_restore((Bytes){(uint8_t *)saved.data, saved.length}));
    buffer_clear(&saved);

    assert_int_equal(options.stack_size, 2 << 20);
    assert_int_equal(options.maximum_heap_size, 256 << 20);
    assert_string_equal(options.arguments.items[3], "-Da=b c");
    assert_string_equal(options.jdwp, "x");
    assert_null(options.record_file);
}

static void any_size_reads_back_unless_it_overflows(void **state) {
    (void)state;
    static const char units[] = "kKmMgGtT";
    uint64_t seed = 1;
    for (int round = 0; round < PROPERTY_ROUNDS; round++) {
        size_t number = next_random(&seed) << (next_random(&seed) % 33);
        size_t unit = next_random(&seed) % strlen(units);
        unsigned __int128 expected = (unsigned __int128)number << (10 * (unit / 2 + 1));
        char text[32];
        snprintf(text, sizeof text, round % 2 ? "%zu%c" : "0x%zx%c", number, units[unit]);
        size_t size = 0;
        assert_int_equal(parse_size(text, &size), expected <= SIZE_MAX);
        if (expected <= SIZE_MAX) assert_int_equal(size, expected);
    }
}

static void any_quoted_value_reads_back(void **state) {
    (void)state;
    static const char alphabet[] = "a =\t\r\n'\"\\\xc3\xa9";
    uint64_t seed = 2;
    for (int round = 0; round < PROPERTY_ROUNDS; round++) {
        char value[16] = "";
        Buffer words = {.outside = true};
        buffer_format(&words, " \t-Dkey=");
        for (size_t i = 0; i < round % sizeof value; i++) {
            value[i] = alphabet[next_random(&seed) % strlen(alphabet)];
            buffer_format(&words, value[i] == '"' ? "'%c'" : "\"%c\"", value[i]);
        }
        buffer_format(&words, "\r\n-Xmx8m");
        accept(words.data);
        assert_string_equal(property("key"), value);
        assert_int_equal(parsed->arguments.count, 2);
        buffer_clear(&words);
    }
}

int main(void) {
    unsetenv("JAVA_TOOL_OPTIONS");
    unsetenv("_JAVA_OPTIONS");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_take_every_unit_and_the_last_one_wins),
        cmocka_unit_test(defaults_follow_the_machine),
        cmocka_unit_test(module_options_become_numbered_properties),
        cmocka_unit_test(assertion_rules_keep_their_order),
        cmocka_unit_test(the_debug_agent_has_three_spellings),
        cmocka_unit_test(logs_are_chosen_by_their_tags),
        cmocka_unit_test(refusals_name_the_cause),
        cmocka_unit_test(unknown_options_can_be_ignored_wherever_they_stand),
        cmocka_unit_test(a_restored_run_keeps_todays_debugger),
        cmocka_unit_test(any_size_reads_back_unless_it_overflows),
        cmocka_unit_test(any_quoted_value_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
