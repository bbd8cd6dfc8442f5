/* The calls of signing. The secret key need not be a valid one. Signing aligns parts of the
 * signature buffer, so its address modulo 4, the skew, matters. `more` is the room beyond that of
 * the setting. */

static const uint8_t *any_rnd(void)
{
    give_an_address(DILITHIUM_DETERMINISTIC, 0);
    const uint8_t *either[] = {DILITHIUM_DETERMINISTIC, any_bytes(DILITHIUM_RND_BYTES)};
    return either[ANY_UP_TO(1)];
}

/* There is no such thing as too long a buffer, so that trial has one of a single byte. */
static output new_signature(int trial, dilithium_algorithm algorithm, unsigned skew)
{
    size_t size = DILITHIUM_SIGNATURE_BYTES(algorithm);
    return new_output(trial == SHORT_SIGNATURE  ? size - 1
                      : trial == LONG_SIGNATURE ? 1
                                                : size,
                      skew);
}

static void call_sign(dilithium_algorithm algorithm, int setting, size_t more, unsigned skew,
                      size_t table_bytes, int last_trial)
{
    int trial = any_trial(last_trial);
    output workspace = NEW_WORKSPACE(DILITHIUM_SIGN_WORKSPACE_BYTES, more);
    const dilithium_secret_key *key = any_secret_key(trial, algorithm, table_bytes);
    output signature = new_signature(trial, algorithm, skew);
    span message = any_message(trial), context = any_context(trial, algorithm);
    const uint8_t *rnd = any_rnd();
    key_job job = {signature, NULL, 0};
    if (trial > ANY_LENGTHS)
        prepare_to_sign(&job, PURE, key, message.bytes, message.length, context.bytes,
                        context.length, rnd, (signer *)workspace.bytes, workspace.size);
    else
        note_outcome(trial, dilithium_sign(signature.bytes, signature.size, key, message.bytes,
                                           message.length, context.bytes, context.length, rnd,
                                           workspace.bytes, workspace.size));
}

static void call_sign_checked(dilithium_algorithm algorithm, int setting, size_t more)
{
    int trial = any_trial(ANY_LENGTHS);
    if (trial == LONG_CONTEXT)
        return;
    output workspace = NEW_WORKSPACE(DILITHIUM_SIGN_CHECKED_WORKSPACE_BYTES, more);
    const dilithium_secret_key *secret_key = any_secret_key(trial, algorithm, 0);
    const dilithium_public_key *public_key = any_public_key(trial, algorithm, 0);
    output signature = new_signature(trial, algorithm, 0);
    /* A word is copied here only if two reads of it agree, which intervals cannot tell. */
    Frama_C_make_unknown((char *)signature.bytes, signature.size);
    const uint8_t *mu = any_bytes(DILITHIUM_MU_BYTES), *rnd = any_rnd();
    note_outcome(trial,
                 dilithium_sign_checked(signature.bytes, signature.size, secret_key, public_key, mu,
                                        rnd, workspace.bytes, workspace.size));
}

static void call_seed_sign(dilithium_algorithm algorithm, int setting, size_t more)
{
    int trial = ANY_UP_TO(1) ? ANY_LENGTHS : SHORT_WORKSPACE;
    output workspace = NEW_WORKSPACE(DILITHIUM_SEED_WORKSPACE_BYTES, more);
    const uint8_t *seed = any_bytes(DILITHIUM_SEED_BYTES), *mu = any_bytes(DILITHIUM_MU_BYTES);
    const dilithium_sink *sink = any_sink();
    note_outcome(trial, dilithium_seed_sign(algorithm, sink, seed, mu, any_rnd(), workspace.bytes,
                                            workspace.size));
}

/* ---- The room beyond a setting that gives ML-DSA-44 each kind of plan. ---- */

enum { SOME_ROWS = POLY24_BYTES, TWO_ATTEMPTS = 6 * POLY24_BYTES, PART_OF_A = 8 * ENTRY_BYTES };

static const signer *plan_of_44(int setting, size_t more)
{
    signer *s = memset(new_object(sizeof(signer)), 0, sizeof(signer));
    size_t left = DILITHIUM_SIGN_WORKSPACE_BYTES(44, setting) + more - sizeof(signer);
    room r = {new_object(left), left};
    s->op.p = parameters_of(44);
    plan_signing(s, &r);
    return s;
}

/* It fails if a change to the planner has made those sizes miss their kinds. */
static void check_the_kinds_of_plan(void)
{
    const signer *rows = plan_of_44(DILITHIUM_TINY, SOME_ROWS);
    const signer *two = plan_of_44(DILITHIUM_LOWMEM, TWO_ATTEMPTS);
    const signer *part = plan_of_44(DILITHIUM_LOWMEM, PART_OF_A);
    /*@ assert rows->w.row_count > 1 && rows->early_rows > 0; */
    /*@ assert two->w.next != \null; */
    /*@ assert part->w.next == \null && 0 < part->A.kept_count < 16; */
}
