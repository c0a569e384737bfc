#include "syntax.h"

#include "vitro/base/utf8.h"

#include <ctype.h>
#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

enum { LAST_ASCII = 0x7f, HEXADECIMAL = 16, OCTAL = 8 };

static bool is_word_character(char character) {
    return isalnum((uint8_t)character) || character == '_' || character == '$' ||
           (uint8_t)character > LAST_ASCII;
}

static Token wrong(Token token, const char *problem) {
    token.kind = TOKEN_WRONG;
    token.problem = problem;
    return token;
}

/* Symbols are in modified UTF-8. */
static const Symbol *symbol_of_token(Token token) {
    Buffer text = {.outside = true};
    utf8_convert(&text, bytes_of_text(token.start, token.end - token.start), UTF8_MODIFIED);
    const Symbol *symbol = symbol_intern(text.data, text.length);
    buffer_clear(&text);
    return symbol;
}

/* ---- Numbers ---- */

static Token scan_integer(Token token, const char *digits, bool follows_minus) {
    bool is_binary = strncasecmp(digits, "0b", 2) == 0;
    char *end;
    errno = 0;
    uint64_t value = is_binary ? strtoull(digits + 2, &end, 2) : strtoull(digits, &end, 0);
    bool is_long = tolower((uint8_t)*end) == 'l';
    if (end[is_long] || (is_binary && end == digits + 2)) return wrong(token, "this is no number");
    uint64_t largest = is_long ? UINT64_MAX : UINT32_MAX;
    if (*digits != '0') largest = largest / 2 + follows_minus;
    if (errno || value > largest) return wrong(token, "the number is too large");
    token.type = is_long ? TYPE_LONG : TYPE_INT;
    token.value = convert(long_value((int64_t)value), TYPE_LONG, token.type);
    return token;
}

/* The class library's start-up may set the process's locale, whose point may be a comma. */
static Token scan_real(Token token, const char *digits) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    char *end;
    token.value = double_value(strtod_l(digits, &end, plain));
    char suffix = (char)tolower((uint8_t)*end);
    token.type = suffix == 'f' ? TYPE_FLOAT : TYPE_DOUBLE;
    if (suffix == 'f') token.value = float_value(strtof_l(digits, NULL, plain));
    freelocale(plain);
    return end[suffix == 'f' || suffix == 'd'] ? wrong(token, "this is no number") : token;
}

static Token scan_number(Token token, bool follows_minus) {
    bool is_hexadecimal = strncasecmp(token.start, "0x", 2) == 0;
    const char *exponent = is_hexadecimal ? "pP" : "eE";
    Buffer digits = {.outside = true};
    buffer_append(&digits, token.start, 1);
    const char *at = token.start + 1;
    for (; is_word_character(*at) || *at == '.' ||
           ((*at == '+' || *at == '-') && strchr(exponent, at[-1]));
         at++) {
        if (*at != '_') buffer_append(&digits, at, 1);
    }
    token.kind = TOKEN_LITERAL;
    token.end = at;
    token = strpbrk(digits.data, is_hexadecimal ? ".pP" : ".eEfFdD")
                ? scan_real(token, digits.data)
                : scan_integer(token, digits.data, follows_minus);
    buffer_clear(&digits);
    return token;
}

/* ---- Characters and strings ---- */

static uint32_t take_digits(Bytes *rest, int base, size_t count) {
    char digits[sizeof "ffff"] = {0};
    memcpy(digits, rest->data, count);
    *rest = (Bytes){rest->data + count, rest->length - count};
    return (uint32_t)strtoul(digits, NULL, base);
}

/* The text after the backslash. False if Java has no such escape. */
static bool take_escape(Bytes *rest, uint32_t *character) {
    static const char letters[] = "btnfrs\"'\\";
    static const char meanings[] = "\b\t\n\f\r \"'\\";
    const char *text = (const char *)rest->data;
    size_t octal_digits = strspn(text, "01234567");
    if (octal_digits > 0) {
        size_t most = *text <= '3' ? 3 : 2;
        *character = take_digits(rest, OCTAL, octal_digits < most ? octal_digits : most);
        return true;
    }
    if (!*text) return false;
    *rest = (Bytes){rest->data + 1, rest->length - 1};
    if (*text == 'u' && strspn(text + 1, "0123456789abcdefABCDEF") >= 4) {
        *character = take_digits(rest, HEXADECIMAL, 4);
        return true;
    }
    const char *letter = strchr(letters, *text);
    if (letter) *character = (uint8_t)meanings[letter - letters];
    return letter != NULL;
}

static Token scan_quoted(Token token) {
    char quote = *token.start;
    Bytes rest = bytes_of_text(token.start + 1, strlen(token.start + 1));
    Buffer text = {.outside = true};
    buffer_append(&text, "", 0);
    uint32_t character = 0;
    size_t count = 0;
    bool is_valid = true;
    for (; is_valid && rest.length > 0 && *rest.data != (uint8_t)quote; count++) {
        character = utf8_take(&rest);
        if (character == '\\') is_valid = take_escape(&rest, &character);
        utf8_append(&text, character, UTF8_MODIFIED);
    }
    token.text = symbol_intern(text.data, text.length);
    buffer_clear(&text);
    if (!is_valid) return wrong(token, "the literal has an escape that Java does not know");
    if (rest.length == 0) return wrong(token, "the closing quote is missing");
    token.end = (const char *)rest.data + 1;
    token.kind = quote == '"' ? TOKEN_STRING : TOKEN_LITERAL;
    token.type = TYPE_CHAR;
    token.value = int_value((int32_t)character);
    bool is_one_char = count == 1 && character < FIRST_SUPPLEMENTARY;
    return quote == '"' || is_one_char ? token : wrong(token, "a string needs double quotes");
}

/* ---- Words and signs ---- */

static Token scan_sign(Token token) {
    static const char *const long_signs[] = {
        ">>>", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++", "--", "->", "::"};
    token.kind = TOKEN_SIGN;
    token.end = token.start + 1;
    for (size_t i = 0; i < COUNT_OF(long_signs) && token.end == token.start + 1; i++) {
        size_t length = strlen(long_signs[i]);
        if (strncmp(token.start, long_signs[i], length) == 0) token.end = token.start + length;
    }
    token.text = symbol_of_token(token);
    if (token.text == SYMBOL("=") || token.text == SYMBOL("++") || token.text == SYMBOL("--")) {
        return wrong(token, "a question cannot change a variable");
    }
    if (token.text == SYMBOL("->") || token.text == SYMBOL("::")) {
        return wrong(token, "lambdas and method references are not supported");
    }
    return token;
}

Token token_at(const char *at, bool follows_minus) {
    while (isspace((uint8_t)*at))
        at++;
    Token token = {TOKEN_END, at, .end = at};
    if (!*at) return token;
    if (isdigit((uint8_t)at[*at == '.'])) return scan_number(token, follows_minus);
    if (*at == '"' || *at == '\'') return scan_quoted(token);
    if (!is_word_character(*at)) return scan_sign(token);
    while (is_word_character(*token.end))
        token.end++;
    token.kind = TOKEN_WORD;
    token.text = symbol_of_token(token);
    return token;
}
