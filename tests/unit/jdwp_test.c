#include "../../jdwp/packet.h"
#include "../../jdwp/settings.h"

#include <arpa/inet.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define LISTEN "transport=dt_socket,server=y,"

static AgentSettings settings;

static bool parses(const char *options) {
    SCOPED_BUFFER(problem);
    free(settings.text);
    bool is_accepted = settings_parse(&settings, options, &problem);
    assert_int_equal(is_accepted, problem.length == 0);
    return is_accepted;
}

static bool allows(const char *peer) {
    struct sockaddr_in ipv4 = {.sin_family = AF_INET};
    struct sockaddr_in6 ipv6 = {.sin6_family = AF_INET6};
    if (inet_pton(AF_INET, peer, &ipv4.sin_addr) == 1) {
        return settings_allow(&settings, (struct sockaddr *)&ipv4);
    }
    assert_int_equal(inet_pton(AF_INET6, peer, &ipv6.sin6_addr), 1);
    return settings_allow(&settings, (struct sockaddr *)&ipv6);
}

static void only_a_named_host_leaves_loopback(void **state) {
    (void)state;
    const char *const on_loopback[] = {LISTEN, LISTEN "address=5005", LISTEN "address=:5005",
                                       LISTEN "address=*:1,address=5005"};
    for (size_t i = 0; i < COUNT_OF(on_loopback); i++) {
        assert_true(parses(on_loopback[i]));
        assert_null(settings.host);
    }
    assert_true(parses(LISTEN "address=*:5005"));
    assert_string_equal(settings.host, "*");
    assert_true(parses(LISTEN "address=[::1]:65535"));
    assert_string_equal(settings.host, "::1");
    assert_int_equal(settings.port, 65535);
}

static void networks_end_at_their_prefix(void **state) {
    (void)state;
    assert_true(parses(LISTEN "allow=127.0.2.0/23+fd00::/9"));
    assert_true(allows("127.0.3.255"));
    assert_true(allows("::ffff:127.0.2.1"));
    assert_true(allows("fd7f::1"));
    assert_false(allows("127.0.4.0"));
    assert_false(allows("fd80::1"));
    assert_false(allows("::1"));
}

static void malformed_values_are_refused(void **state) {
    (void)state;
    const char *const malformed[] = {
        LISTEN "allow=127.0.0.1/33",
        LISTEN "allow=127.0.0.1/0",
        LISTEN "allow=127.0.0.1+",
        LISTEN "allow=*+127.0.0.1",
        LISTEN "address=65536",
        LISTEN "address=localhost",
        LISTEN "timeout=-1",
        LISTEN "onuncaught=y",
        LISTEN "timeout=99999999999999999999",
    };
    for (size_t i = 0; i < COUNT_OF(malformed); i++) {
        assert_false(parses(malformed[i]));
    }
}

static void a_readers_first_error_sticks(void **state) {
    (void)state;
    const uint8_t bytes[] = {0xff, 0xff, 0xff, 0xff, 7};
    Reader in = reader_of((Bytes){bytes, sizeof bytes});
    assert_int_equal(read_bytes(&in).length, 0);
    assert_int_equal(in.error, ERROR_ILLEGAL_ARGUMENT);
    assert_int_equal(read_u8(&in), 0);
    assert_int_equal(read_u64(&in), 0);
    assert_int_equal(in.error, ERROR_ILLEGAL_ARGUMENT);
}

static void a_count_must_fit_its_packet(void **state) {
    (void)state;
    const uint8_t bytes[] = {0, 0, 0, 2, 1, 2, 3, 4, 5};
    Reader in = reader_of((Bytes){bytes, sizeof bytes});
    Reader copy = in;
    assert_int_equal(read_count(&in, 2), 2);
    assert_int_equal(read_count(&copy, 3), 0);
    assert_int_equal(copy.error, ERROR_INTERNAL);
}

static void names_go_out_as_standard_utf8(void **state) {
    (void)state;
    const char modified[] = "a\xc0\x80\xed\xa0\xbd\xed\xb8\x80\xed\xa0\xbd";
    const char standard[] = "a\0\xf0\x9f\x98\x80\xed\xa0\xbd";
    SCOPED_BUFFER(out);
    write_string(&out, modified);
    Reader in = reader_of(buffer_bytes(&out));
    Bytes text = read_bytes(&in);
    assert_int_equal(text.length, sizeof standard - 1);
    assert_memory_equal(text.data, standard, text.length);
    assert_true(text_equals(text, modified, strlen(modified)));
    assert_false(text_equals(text, modified, strlen(modified) - 3));
}

static void patterns_come_in_as_modified_utf8(void **state) {
    (void)state;
    const char packet[] = "\0\0\0\5\xf0\x9f\x98\x80*";
    Reader in = reader_of(bytes_of_text(packet, sizeof packet - 1));
    char *pattern = read_name_pattern(&in);
    assert_string_equal(pattern, "\xed\xa0\xbd\xed\xb8\x80*");
    free(pattern);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_named_host_leaves_loopback),
        cmocka_unit_test(networks_end_at_their_prefix),
        cmocka_unit_test(malformed_values_are_refused),
        cmocka_unit_test(a_readers_first_error_sticks),
        cmocka_unit_test(a_count_must_fit_its_packet),
        cmocka_unit_test(names_go_out_as_standard_utf8),
        cmocka_unit_test(patterns_come_in_as_modified_utf8),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
