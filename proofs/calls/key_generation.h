/* The calls that make a key. They align parts of the keys, so the address of those modulo 4, the
 * skew, matters. `more` is the room beyond that of the setting. */

static void call_keygen(dilithium_algorithm algorithm, int setting, size_t more, unsigned skew)
{
    int trial = any_trial(ANY_LENGTHS);
    if (trial != SHORT_WORKSPACE && trial != SHORT_KEY && trial != ANY_LENGTHS)
        return;
    output workspace = NEW_WORKSPACE(DILITHIUM_KEYGEN_WORKSPACE_BYTES, more);
    output pk = new_output(DILITHIUM_PUBLIC_KEY_BYTES(algorithm), skew);
    output sk = new_output(DILITHIUM_SECRET_KEY_BYTES(algorithm) - (trial == SHORT_KEY), skew);
    const uint8_t *seed = ANY_UP_TO(1) ? any_bytes(DILITHIUM_SEED_BYTES) : NULL;
    note_outcome(trial, dilithium_keygen(algorithm, pk.bytes, pk.size, sk.bytes, sk.size, seed,
                                         workspace.bytes, workspace.size));
}

/* The secret key need not be a valid one. */
static void call_derive_public_key(dilithium_algorithm algorithm, int setting, size_t more,
                                   unsigned skew)
{
    int trial = any_trial(ANY_LENGTHS);
    if (trial > LONG_KEY && trial != ANY_LENGTHS)
        return;
    output workspace = NEW_WORKSPACE(DILITHIUM_KEYGEN_WORKSPACE_BYTES, more);
    const dilithium_secret_key *key = any_secret_key(trial, algorithm, 0);
    output pk = new_output(DILITHIUM_PUBLIC_KEY_BYTES(algorithm), skew);
    note_outcome(trial, dilithium_derive_public_key(pk.bytes, pk.size, key, workspace.bytes,
                                                    workspace.size));
}

static void call_seed_public_key(dilithium_algorithm algorithm, int setting, size_t more)
{
    int trial = ANY_UP_TO(1) ? ANY_LENGTHS : SHORT_WORKSPACE;
    output workspace = NEW_WORKSPACE(DILITHIUM_SEED_WORKSPACE_BYTES, more);
    const uint8_t *seed = any_bytes(DILITHIUM_SEED_BYTES);
    uint8_t *key_hash = new_buffer(DILITHIUM_KEY_HASH_BYTES);
    note_outcome(trial, dilithium_seed_public_key(algorithm, any_sink(), key_hash, seed,
                                                  workspace.bytes, workspace.size));
}
