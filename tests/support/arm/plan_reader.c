/* Says which plan the struct at the start of a workspace holds. shapes.py names the fields. */
#include "dilithium/mldsa/plan.h"

typedef enum {
    KEYGEN,
    SIGN,
    SIGN_CHECKED,
    SEED_PUBLIC_KEY,
    SEED_SIGN,
    VERIFY,
    VERIFY_STORED
} call_kind;

typedef struct {
    uint8_t rows, own_rows, attempts, tabled, kept, vector;
    uint8_t cached, caches_whole_entries, tails_of_y, keeps_c_hat;
} plan;

enum { IN_QUARTERS, A_COLUMN, Y_PACKED, TRANSFORMED };

static plan plan_of_product(const matrix_product *product, const matrix *A)
{
    return (plan){
        .rows = (uint8_t)(product->row_count + product->more_count),
        .own_rows = product->row_count,
        .attempts = product->next != NULL ? 2 : 1,
        .tabled = A->tabled_count,
        .kept = A->kept_count,
        .vector = product->in_quarters          ? IN_QUARTERS
                  : product->transforms != NULL ? TRANSFORMED
                                                : A_COLUMN,
        .cached = A->cached_count,
        .caches_whole_entries = A->cached_count > 0 && A->cached_head == 0,
    };
}

static plan plan_of_signer(const signer *s)
{
    plan made = plan_of_product(&s->w, &s->A);
    if (s->y.head > 0)
        made.tails_of_y = s->y.kept_count;
    else if (s->y.kept_count > 0 && made.vector == A_COLUMN)
        made.vector = Y_PACKED;
    return made;
}

static plan plan_of_verifier(const verifier *v)
{
    plan made = plan_of_product(&v->w, &v->A);
    made.keeps_c_hat = v->c_hat != NULL;
    return made;
}

/* For SIGN_CHECKED, `workspace` is what follows the signature. */
void read_plan(plan *out, unsigned call, const void *workspace)
{
    const generator *g =
        call == KEYGEN ? workspace : &((const seed_generator *)workspace)->generator;
    if (call == KEYGEN || call == SEED_PUBLIC_KEY)
        *out = plan_of_product(&g->t, &g->A);
    else if (call == SIGN || call == SIGN_CHECKED)
        *out = plan_of_signer(workspace);
    else if (call == SEED_SIGN)
        *out = plan_of_signer(&((const seed_signer *)workspace)->signer);
    else if (call == VERIFY)
        *out = plan_of_verifier(workspace);
    else
        *out = plan_of_verifier(&((const stored_verifier *)workspace)->verifier);
}
