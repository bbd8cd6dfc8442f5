/* The calls of verification. `more` is the room beyond that of the setting. */

static void call_verify(dilithium_algorithm algorithm, int setting, size_t more, bool with_table,
                        int last_trial)
{
    int trial = any_trial(last_trial);
    output workspace = NEW_WORKSPACE(DILITHIUM_VERIFY_WORKSPACE_BYTES, more);
    const dilithium_public_key *key =
        any_public_key(trial, algorithm, with_table ? DILITHIUM_PUBLIC_TABLE_BYTES(algorithm) : 0);
    span signature =
        any_input(trial, DILITHIUM_SIGNATURE_BYTES(algorithm), SHORT_SIGNATURE, LONG_SIGNATURE);
    span message = any_message(trial), context = any_context(trial, algorithm);
    if (trial > ANY_LENGTHS)
        prepare_to_verify(PURE, signature.bytes, signature.length, key, message.bytes,
                          message.length, context.bytes, context.length,
                          (verifier *)workspace.bytes, workspace.size);
    else
        note_outcome(trial, dilithium_verify(signature.bytes, signature.length, key, message.bytes,
                                             message.length, context.bytes, context.length,
                                             workspace.bytes, workspace.size));
}

/* Each read gives any bytes, whatever it gave before, or fails after writing some or none. The
 * library must keep to what dilithium.h promises a source. */
static int read_anything(void *user, uint8_t *out, size_t offset, size_t length)
{
    const size_t *stored = user;
    /*@ assert offset + length <= *stored && length <= 640 && WRITABLE(out, length); */
    if (ANY_UP_TO(1)) {
        may_write(out, length);
        return 1;
    }
    Frama_C_make_unknown((char *)out, length);
    return 0;
}

static const dilithium_source *any_source(size_t *stored, int trial, size_t size, int if_short,
                                          int if_long)
{
    const dilithium_source source = {read_anything, stored,
                                     length_in(trial, size, if_short, if_long)};
    *stored = trial == if_short || trial == if_long ? 0 : size;
    return IN_A_BUFFER(source);
}

static void call_verify_stored(dilithium_algorithm algorithm, int setting, size_t more)
{
    static size_t of_signature, of_key;
    int trial = any_trial(ANY_LENGTHS);
    if (trial == SHORT_TABLE || trial == LONG_TABLE || trial == LONG_CONTEXT)
        return;
    output workspace = NEW_WORKSPACE(DILITHIUM_VERIFY_STORED_WORKSPACE_BYTES, more);
    const dilithium_source *signature =
        any_source(&of_signature, trial, DILITHIUM_SIGNATURE_BYTES(algorithm), SHORT_SIGNATURE,
                   LONG_SIGNATURE);
    const dilithium_source *key =
        any_source(&of_key, trial, DILITHIUM_PUBLIC_KEY_BYTES(algorithm), SHORT_KEY, LONG_KEY);
    const uint8_t *key_hash = any_bytes(DILITHIUM_KEY_HASH_BYTES);
    const uint8_t *mu = any_bytes(DILITHIUM_MU_BYTES);
    note_outcome(trial, dilithium_verify_stored(algorithm, signature, key, key_hash, mu,
                                                workspace.bytes, workspace.size));
}
