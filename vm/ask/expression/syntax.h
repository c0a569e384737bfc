/* The syntax of the Java expressions that questions take. It has no assignments, lambdas or array
 * creation. Parsing needs nothing of the VM. */
#ifndef VITRO_ASK_SYNTAX_H
#define VITRO_ASK_SYNTAX_H

#include "arithmetic.h"
#include "vitro/base/table.h"

typedef enum NodeKind {
    NODE_LITERAL,     /* `type` and `value`; TYPE_OBJECT is null */
    NODE_STRING,      /* `name` is its text */
    NODE_NAME,        /* `name` */
    NODE_FIELD,       /* the first child's `name`, which may also be a class or a package */
    NODE_INDEX,       /* the array and the index */
    NODE_CALL,        /* the receiver or NULL, and then the arguments; `name` */
    NODE_NEW,         /* the class, and then the arguments */
    NODE_UNARY,       /* `sign` */
    NODE_BINARY,      /* `operation` */
    NODE_CONDITIONAL, /* three children */
    NODE_CAST,        /* the operand, and the class unless `type` is primitive */
    NODE_INSTANCE_OF, /* the operand and the class */
    NODE_ARRAY_TYPE,  /* the component, unless `type` is primitive */
} NodeKind;

typedef struct Node {
    NodeKind kind;
    Type type;
    Slot value;
    const Symbol *name;
    char sign;
    Operator operation;
    List children;
    Bytes source; /* its part of the text */
} Node;

typedef struct Expression {
    const char *text; /* the caller's */
    const Node *root; /* NULL if the text is wrong */
    Buffer problem;   /* then, why */
    List nodes;
} Expression;

Expression expression_parse(const char *text);
void expression_free(Expression *expression);

static inline const Node *child_of(const Node *node, uint32_t index) {
    return node->children.items[index];
}

/* ---- For the parser: tokens.c ---- */

typedef enum TokenKind {
    TOKEN_END,
    TOKEN_WORD,
    TOKEN_LITERAL,
    TOKEN_STRING,
    TOKEN_SIGN,
    TOKEN_WRONG
} TokenKind;

typedef struct Token {
    TokenKind kind;
    const char *start;
    const char *end;
    Type type; /* these two are of a literal */
    Slot value;
    const Symbol *text;  /* of a word, a sign or a string */
    const char *problem; /* of a wrong one */
} Token;

/* The token that follows any spaces at `at`. The smallest int and long are only literals after a
 * minus. */
Token token_at(const char *at, bool follows_minus);

#endif
