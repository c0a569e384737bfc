/* A recursive-descent parser. Its first error sticks: from then on the token is the end, so every
 * loop stops. */
#include "syntax.h"

#include "vitro/base/utf8.h"
#include "vitro/base/world.h"

#include <stdlib.h>
#include <string.h>

/* Evaluation recurses over the nodes on a thread's native stack. */
enum { MOST_NODES = 500, INSTANCE_OF_PRECEDENCE = 7 };

typedef struct Parser {
    Expression *expression;
    Token token;
    const char *taken_end; /* of the token before */
    int depth;
} Parser;

static Node *parse_conditional(Parser *parser);
static Node *parse_unary(Parser *parser);

static void fail(Parser *parser, const char *problem) {
    Expression *expression = parser->expression;
    if (expression->problem.length == 0) {
        const char *rest = parser->token.start;
        buffer_format(&expression->problem, *rest ? "%s, at: %.40s" : "%s, at the end%s", problem,
                      rest);
    }
    parser->token.kind = TOKEN_END;
}

static bool is_at(const Parser *parser, const char *text) {
    bool has_text = parser->token.kind == TOKEN_SIGN || parser->token.kind == TOKEN_WORD;
    return has_text && strcmp(parser->token.text->text, text) == 0;
}

static void advance(Parser *parser) {
    if (parser->expression->problem.length > 0) return;
    parser->taken_end = parser->token.end;
    parser->token = token_at(parser->token.end, is_at(parser, "-"));
    if (parser->token.kind == TOKEN_WRONG) fail(parser, parser->token.problem);
}

static bool take(Parser *parser, const char *text) {
    if (!is_at(parser, text)) return false;
    advance(parser);
    return true;
}

#define EXPECT(parser, text) (take(parser, text) ? (void)0 : fail(parser, "'" text "' is missing"))

/* It starts where its first child does, or else at the current token. */
static Node *new_node(Parser *parser, NodeKind kind, Node *first_child) {
    Node *node = malloc(sizeof *node);
    if (!node) fatal("no memory is left for the expression");
    const uint8_t *start =
        first_child ? first_child->source.data : (const uint8_t *)parser->token.start;
    *node = (Node){kind, TYPE_OBJECT, .children.outside = true, .source.data = start};
    if (first_child) list_add(&node->children, first_child);
    list_add(&parser->expression->nodes, node);
    if (parser->expression->nodes.count > MOST_NODES) fail(parser, "the expression is too long");
    return node;
}

static Node *finish(const Parser *parser, Node *node) {
    const char *start = (const char *)node->source.data;
    node->source.length = parser->taken_end > start ? (size_t)(parser->taken_end - start) : 0;
    return node;
}

static const Symbol *take_word(Parser *parser) {
    const Symbol *word = parser->token.text;
    if (parser->token.kind != TOKEN_WORD) fail(parser, "a name is missing");
    advance(parser);
    return word;
}

/* ---- Types ---- */

static Type primitive_named(Token token) {
    static const char *const names[] = {"boolean", "byte", "char",  "short",
                                        "int",     "long", "float", "double"};
    for (size_t i = 0; i < COUNT_OF(names) && token.kind == TOKEN_WORD; i++) {
        if (strcmp(token.text->text, names[i]) == 0) return (Type) "ZBCSIJFD"[i];
    }
    return TYPE_OBJECT;
}

static bool is_sign(Token token, const char *signs) {
    return token.kind == TOKEN_SIGN && strchr(signs, *token.start);
}

/* Gives the token after a type that starts at this one, or a wrong token. */
static Token skip_type(Token token) {
    if (token.kind != TOKEN_WORD) return (Token){.kind = TOKEN_WRONG};
    token = token_at(token.end, false);
    while (is_sign(token, ".")) {
        token = token_at(token.end, false);
        if (token.kind != TOKEN_WORD) return (Token){.kind = TOKEN_WRONG};
        token = token_at(token.end, false);
    }
    int open = 0;
    while (is_sign(token, open ? "<>?,.[]" : "<[]") || (open && token.kind == TOKEN_WORD)) {
        if (is_sign(token, "<>")) open += (*token.start == '<' ? 1 : -1) * (int)token.text->length;
        token = token_at(token.end, false);
    }
    return open ? (Token){.kind = TOKEN_WRONG} : token;
}

/* Type arguments mean nothing at run time. */
static void skip_type_arguments(Parser *parser) {
    for (int open = 0; parser->token.kind != TOKEN_END && (open > 0 || is_at(parser, "<"));) {
        Token token = parser->token;
        if (is_sign(token, "<>")) open += (*token.start == '<' ? 1 : -1) * (int)token.text->length;
        advance(parser);
    }
}

/* A primitive type gives NULL, unless brackets follow it. */
static Node *parse_type(Parser *parser, bool may_be_array) {
    Type primitive = primitive_named(parser->token);
    Node *type = NULL;
    do {
        type = new_node(parser, type ? NODE_FIELD : NODE_NAME, type);
        type->name = take_word(parser);
        finish(parser, type);
    } while (take(parser, "."));
    skip_type_arguments(parser);
    for (; may_be_array && take(parser, "["); primitive = TYPE_OBJECT) {
        EXPECT(parser, "]");
        type = finish(parser, new_node(parser, NODE_ARRAY_TYPE, type));
        type->type = primitive;
    }
    return primitive == TYPE_OBJECT ? type : NULL;
}

/* ---- Expressions ---- */

static Node *parse_arguments(Parser *parser, Node *call) {
    EXPECT(parser, "(");
    if (take(parser, ")")) return finish(parser, call);
    do {
        list_add(&call->children, parse_conditional(parser));
    } while (take(parser, ","));
    EXPECT(parser, ")");
    return finish(parser, call);
}

static Node *parse_member(Parser *parser, Node *owner) {
    Node *node = new_node(parser, owner ? NODE_FIELD : NODE_NAME, owner);
    node->name = take_word(parser);
    if (!is_at(parser, "(")) return finish(parser, node);
    node->kind = NODE_CALL;
    if (!owner) list_add(&node->children, NULL);
    return parse_arguments(parser, node);
}

static Node *parse_new(Parser *parser) {
    Node *node = new_node(parser, NODE_NEW, NULL);
    advance(parser);
    Node *type = parse_type(parser, false);
    if (!type || is_at(parser, "[")) fail(parser, "making an array is not supported");
    list_add(&node->children, type);
    return parse_arguments(parser, node);
}

static Node *parse_primary(Parser *parser) {
    Token token = parser->token;
    if (take(parser, "(")) {
        Node *inner = parse_conditional(parser);
        EXPECT(parser, ")");
        inner->source.data = (const uint8_t *)token.start;
        return finish(parser, inner);
    }
    if (is_at(parser, "new")) return parse_new(parser);
    bool is_boolean = is_at(parser, "true") || is_at(parser, "false");
    if (token.kind == TOKEN_WORD && !is_boolean && !is_at(parser, "null")) {
        return parse_member(parser, NULL);
    }
    Node *node = new_node(parser, token.kind == TOKEN_STRING ? NODE_STRING : NODE_LITERAL, NULL);
    node->name = token.text;
    node->value = is_boolean ? int_value(*token.start == 't') : token.value;
    if (is_boolean) node->type = TYPE_BOOLEAN;
    if (token.kind == TOKEN_LITERAL) node->type = token.type;
    if (token.kind == TOKEN_END || token.kind == TOKEN_SIGN) fail(parser, "an operand is missing");
    advance(parser);
    return finish(parser, node);
}

static Node *parse_postfix(Parser *parser) {
    Node *node = parse_primary(parser);
    for (;;) {
        if (take(parser, ".")) {
            node = parse_member(parser, node);
        } else if (take(parser, "[")) {
            node = new_node(parser, NODE_INDEX, node);
            list_add(&node->children, parse_conditional(parser));
            EXPECT(parser, "]");
            finish(parser, node);
        } else {
            return node;
        }
    }
}

/* As in Java, "(name) - 1" is a subtraction, and "(int) - 1" a cast. */
static bool is_at_cast(const Parser *parser) {
    if (!is_at(parser, "(")) return false;
    Token first = token_at(parser->token.end, false);
    Token closing = skip_type(first);
    if (!is_sign(closing, ")")) return false;
    Token next = token_at(closing.end, false);
    if (primitive_named(first) != TYPE_OBJECT) return true;
    if (next.kind == TOKEN_SIGN) return next.text->length == 1 && is_sign(next, "(!~");
    return next.kind != TOKEN_END && next.text != SYMBOL("instanceof");
}

static Node *parse_cast(Parser *parser) {
    Node *node = new_node(parser, NODE_CAST, NULL);
    advance(parser);
    Type primitive = primitive_named(parser->token);
    Node *type = parse_type(parser, true);
    EXPECT(parser, ")");
    list_add(&node->children, parse_unary(parser));
    if (type) list_add(&node->children, type);
    if (!type) node->type = primitive;
    return finish(parser, node);
}

static Node *parse_unary(Parser *parser) {
    if (++parser->depth > MOST_NODES / 2) fail(parser, "the expression is nested too deeply");
    Node *node;
    if (is_sign(parser->token, "+-!~") && parser->token.text->length == 1) {
        node = new_node(parser, NODE_UNARY, NULL);
        node->sign = *parser->token.start;
        advance(parser);
        list_add(&node->children, parse_unary(parser));
        finish(parser, node);
    } else {
        node = is_at_cast(parser) ? parse_cast(parser) : parse_postfix(parser);
    }
    parser->depth--;
    return node;
}

#define OPERATOR_PRECEDENCE(name, spelling, precedence) precedence,

static Node *parse_binary(Parser *parser, int lowest_precedence) {
    static const int precedences[] = {BINARY_OPERATORS(OPERATOR_PRECEDENCE)};
    Node *node = parse_unary(parser);
    for (;;) {
        Operator operation = 0;
        while (operation < OPERATOR_COUNT && !is_at(parser, operator_spelling(operation)))
            operation++;
        if (lowest_precedence <= INSTANCE_OF_PRECEDENCE && take(parser, "instanceof")) {
            node = new_node(parser, NODE_INSTANCE_OF, node);
            Node *type = parse_type(parser, true);
            if (!type) fail(parser, "instanceof needs a class");
            list_add(&node->children, type);
        } else if (operation < OPERATOR_COUNT && precedences[operation] >= lowest_precedence) {
            advance(parser);
            node = new_node(parser, NODE_BINARY, node);
            node->operation = operation;
            list_add(&node->children, parse_binary(parser, precedences[operation] + 1));
        } else {
            return node;
        }
        finish(parser, node);
    }
}

static Node *parse_conditional(Parser *parser) {
    Node *node = parse_binary(parser, 1);
    if (!take(parser, "?")) return node;
    node = new_node(parser, NODE_CONDITIONAL, node);
    list_add(&node->children, parse_conditional(parser));
    EXPECT(parser, ":");
    list_add(&node->children, parse_conditional(parser));
    return finish(parser, node);
}

Expression expression_parse(const char *text) {
    Expression expression = {text, .problem.outside = true, .nodes.outside = true};
    Parser parser = {&expression, .token.end = text};
    advance(&parser);
    const Node *root = parse_conditional(&parser);
    if (parser.token.kind != TOKEN_END) fail(&parser, "an operator is missing");
    if (expression.problem.length == 0) expression.root = root;
    return expression;
}

void expression_free(Expression *expression) {
    for (uint32_t i = 0; i < expression->nodes.count; i++) {
        Node *node = expression->nodes.items[i];
        list_clear(&node->children);
        free(node);
    }
    list_clear(&expression->nodes);
    buffer_clear(&expression->problem);
}
