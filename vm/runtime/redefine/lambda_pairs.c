#include "lambda_pairs.h"

#include "bodies.h"
#include "profile.h"
#include "vitro/base/world.h"
#include "vitro/class/loader_table.h"
#include "vitro/classfile/opcodes.h"

enum { DEEPEST_NESTING = 64 };

typedef struct Lambda Lambda;

/* A run of unpaired peers. */
typedef struct Gap {
    const Lambda *before; /* the paired peers at its ends, or NULL */
    const Lambda *after;
    int position; /* of one lambda in it */
    int length;
} Gap;

struct Lambda {
    const MethodInfo *body;
    const Symbol *root; /* the name of the method in whose source it stands */
    const Symbol *interface;
    int depth;
    Lambda *partner;
    Gap gap;
    Profile *profile; /* with the lambdas inside it; made on first use */
};

/* ---- Listing a file's lambdas ---- */

typedef struct Listing {
    Table unlisted; /* the bodies, by name */
    List *lambdas;
} Listing;

/* The body that a call site makes a lambda of; NULL if there is none, or it is listed already. */
static const MethodInfo *take_body(Listing *listing, const ClassFile *file, MemberReference site) {
    enum { IMPLEMENTATION = 1 }; /* among LambdaMetafactory's arguments */
    BootstrapMethod bootstrap = classfile_bootstrap_method(file, site.bootstrap_index);
    if (bootstrap.argument_count <= IMPLEMENTATION) return NULL;
    int index = read_u16_at(bootstrap.arguments + IMPLEMENTATION * sizeof(uint16_t));
    if (constant_tag(file, index) != CONSTANT_METHOD_HANDLE) return NULL;
    MemberReference target = constant_member(file, constant_handle(file, index).member_index);
    if (constant_symbol(file, target.class_index) != file->name) return NULL;
    return table_remove(&listing->unlisted, key_of(target.name));
}

static void list_made_by(Listing *listing, const MethodInfo *method, const Symbol *root,
                         int depth) {
    Bytecode bytecode;
    for (int at = 0; at < (int)method->code_length; at += bytecode.length) {
        bytecode = bytecode_decode(method, at);
        if (bytecode.opcode != OPCODE_INVOKEDYNAMIC) continue;
        MemberReference site = constant_member(method->file, bytecode.operand);
        const MethodInfo *body = take_body(listing, method->file, site);
        if (!body) continue;
        Lambda *lambda = world_allocate(sizeof *lambda);
        const Symbol *interface = symbol_of(descriptor_result(site.descriptor->text));
        *lambda = (Lambda){.body = body, .root = root, .interface = interface, .depth = depth};
        list_add(listing->lambdas, lambda);
        if (depth < DEEPEST_NESTING) list_made_by(listing, body, root, depth + 1);
    }
}

/* Each lambda is followed by those inside it. */
static void list_lambdas(const ClassFile *file, List *lambdas) {
    Listing listing = {.lambdas = lambdas};
    for (MethodInfo *method = file->methods; method < file->methods + file->method_count;
         method++) {
        if (method_is_lambda_body(method))
            table_put(&listing.unlisted, key_of(method->name), method);
    }
    for (int i = 0; i < file->method_count && listing.unlisted.count > 0; i++) {
        const MethodInfo *method = &file->methods[i];
        if (method_is_lambda_body(method) || method->name == SYMBOL("$deserializeLambda$"))
            continue;
        list_made_by(&listing, method, method->name, 0);
    }
    table_clear(&listing.unlisted);
}

static Lambda *lambda_at(const List *lambdas, uint32_t position) {
    return position < lambdas->count ? lambdas->items[position] : NULL;
}

static void clear_lambdas(List *lambdas) {
    for (uint32_t i = 0; i < lambdas->count; i++) {
        world_free(lambda_at(lambdas, i)->profile);
        world_free(lambda_at(lambdas, i));
    }
    list_clear(lambdas);
}

/* ---- Comparing ---- */

static bool are_peers(const Lambda *first, const Lambda *second) {
    return first->root == second->root && first->interface == second->interface &&
           first->depth == second->depth;
}

/* Whether an object made for the one can call the other. */
static bool are_compatible(const Lambda *first, const Lambda *second) {
    return are_peers(first, second) && first->body->descriptor == second->body->descriptor &&
           first->body->access == second->body->access;
}

static bool are_twins(const Lambda *first, const Lambda *second) {
    return are_compatible(first, second) && lambdas_are_equivalent(first->body, second->body);
}

static void find_gaps(const List *lambdas) {
    Lambda *lambda;
    for (uint32_t i = 0; (lambda = lambda_at(lambdas, i)); i++) {
        Gap gap = {0};
        const Lambda *peer;
        for (uint32_t j = 0; !gap.after && (peer = lambda_at(lambdas, j)); j++) {
            if (!are_peers(peer, lambda)) continue;
            if (peer == lambda) gap.position = gap.length;
            if (!peer->partner) gap.length++;
            if (peer->partner && j < i) gap = (Gap){.before = peer};
            if (peer->partner && j > i) gap.after = peer;
        }
        lambda->gap = gap;
    }
}

static bool are_ends_paired(const Lambda *old, const Lambda *new) {
    return old ? old->partner == new : !new;
}

static bool are_at_same_place(const Lambda *old, const Lambda *new) {
    return are_compatible(old, new) && old->gap.position == new->gap.position &&
           old->gap.length == new->gap.length &&are_ends_paired(old->gap.before, new->gap.before) &&
           are_ends_paired(old->gap.after, new->gap.after);
}

static void profile_unpaired(const List *lambdas) {
    Lambda *lambda;
    for (uint32_t i = 0; (lambda = lambda_at(lambdas, i)); i++) {
        if (lambda->partner) continue;
        lambda->profile = world_allocate(sizeof(Profile));
        profile_add_code(lambda->profile, lambda->body);
        const Lambda *inner;
        for (uint32_t j = i + 1; (inner = lambda_at(lambdas, j)) && inner->depth > lambda->depth;
             j++)
            profile_add_code(lambda->profile, inner->body);
    }
}

/* Whether another of `others` than `chosen` may as well be the same as `lambda`. Only the lambdas
 * that have changed have profiles. One that is no peer counts if it is the same code, moved. */
static bool has_rival(const Lambda *lambda, const Lambda *chosen, const List *others) {
    int distance = profile_distance(lambda->profile, chosen->profile);
    const Lambda *other;
    for (uint32_t i = 0; (other = lambda_at(others, i)); i++) {
        if (other == chosen || !other->profile) continue;
        int limit = are_peers(other, lambda) ? distance : 0;
        if (profile_distance(lambda->profile, other->profile) <= limit) return true;
    }
    return false;
}

/* ---- Pairing ---- */

typedef struct Versions {
    List old;
    List new;
} Versions;

static bool is_unchanged_in_place(const Versions *lambdas, const Lambda *old, const Lambda *new) {
    (void)lambdas;
    return are_at_same_place(old, new) && are_twins(old, new);
}

static int count_unpaired_twins(const List *lambdas, const Lambda *model) {
    int count = 0;
    for (uint32_t i = 0; i < lambdas->count; i++)
        count += !lambda_at(lambdas, i)->partner && are_twins(lambda_at(lambdas, i), model);
    return count;
}

/* If one of several equal lambdas came or went, nothing tells which. */
static bool is_unchanged(const Versions *lambdas, const Lambda *old, const Lambda *new) {
    return are_twins(old, new) &&
           count_unpaired_twins(&lambdas->old, new) == count_unpaired_twins(&lambdas->new, new);
}

static bool is_edited(const Versions *lambdas, const Lambda *old, const Lambda *new) {
    return are_at_same_place(old, new) && !has_rival(old, new, &lambdas->new) &&
           !has_rival(new, old, &lambdas->old);
}

static void pair_up(const Versions *lambdas,
                    bool (*are_same)(const Versions *, const Lambda *old, const Lambda *new)) {
    find_gaps(&lambdas->old);
    find_gaps(&lambdas->new);
    Lambda *old;
    Lambda *new;
    for (uint32_t i = 0; (new = lambda_at(&lambdas->new, i)); i++) {
        for (uint32_t j = 0; !new->partner && (old = lambda_at(&lambdas->old, j)); j++) {
            if (old->partner || !are_same(lambdas, old, new)) continue;
            old->partner = new;
            new->partner = old;
        }
    }
}

void lambdas_pair(const ClassFile *old_file, const ClassFile *new_file,
                  void (*report)(const MethodInfo *old, const MethodInfo *new, void *context),
                  void *context) {
    Versions lambdas = {0};
    list_lambdas(old_file, &lambdas.old);
    list_lambdas(new_file, &lambdas.new);
    pair_up(&lambdas, is_unchanged_in_place);
    pair_up(&lambdas, is_unchanged);
    profile_unpaired(&lambdas.old);
    profile_unpaired(&lambdas.new);
    pair_up(&lambdas, is_edited);
    const Lambda *new;
    for (uint32_t i = 0; (new = lambda_at(&lambdas.new, i)); i++)
        report(new->partner ? new->partner->body : NULL, new->body, context);
    clear_lambdas(&lambdas.old);
    clear_lambdas(&lambdas.new);
}
