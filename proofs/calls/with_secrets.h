/* The calls of key generation and signing that are proved. Every byte of the seed, the secret key,
 * the message and rnd is unknown, so the key need not be a valid one. */

static void call_keygen(dilithium_algorithm algorithm, int setting)
{
    size_t pk_size = DILITHIUM_PUBLIC_KEY_BYTES(algorithm);
    size_t sk_size = DILITHIUM_SECRET_KEY_BYTES(algorithm);
    size_t room = DILITHIUM_KEYGEN_WORKSPACE_BYTES(algorithm, setting);
    uint8_t *pk = new_buffer(pk_size), *sk = new_buffer(sk_size);
    const uint8_t *seed = any_bytes(DILITHIUM_SEED_BYTES);
    void *memory = new_buffer(room);
    note_outcome(dilithium_keygen(algorithm, pk, pk_size, sk, sk_size, NULL, memory, room));
    note_outcome(
        dilithium_keygen(algorithm, pk, pk_size, sk, sk_size, seed, new_buffer(room), room));
}

static dilithium_secret_key any_secret_key(dilithium_algorithm algorithm)
{
    size_t size = DILITHIUM_SECRET_KEY_BYTES(algorithm);
    const dilithium_secret_key key = {algorithm, any_bytes(size), size, NULL, 0};
    return key;
}

static void call_derive_public_key(dilithium_algorithm algorithm, int setting)
{
    size_t size = DILITHIUM_PUBLIC_KEY_BYTES(algorithm);
    size_t room = DILITHIUM_KEYGEN_WORKSPACE_BYTES(algorithm, setting);
    const dilithium_secret_key key = any_secret_key(algorithm);
    uint8_t *pk = new_buffer(size);
    note_outcome(dilithium_derive_public_key(pk, size, &key, new_buffer(room), room));
}

static const uint8_t *any_rnd(void)
{
    const uint8_t *either[] = {any_bytes(DILITHIUM_RND_BYTES), DILITHIUM_DETERMINISTIC};
    return either[ANY_UP_TO(1)];
}

/* Signing aligns parts of the signature buffer, so its address modulo 4, the skew, matters. */
static void call_sign(dilithium_algorithm algorithm, int setting, unsigned skew)
{
    size_t size = DILITHIUM_SIGNATURE_BYTES(algorithm);
    size_t room = DILITHIUM_SIGN_WORKSPACE_BYTES(algorithm, setting);
    const dilithium_secret_key key = any_secret_key(algorithm);
    const uint8_t *message = any_bytes(LONGEST_MESSAGE), *context = any_bytes(LONGEST_CONTEXT);
    const uint8_t *rnd = any_rnd();
    uint8_t *signature = skewed_buffer(size, skew);
    void *memory = new_buffer(room);
    note_outcome(dilithium_sign(signature, size, &key, message, ANY_UP_TO(LONGEST_MESSAGE), context,
                                any_length(LONGEST_CONTEXT), rnd, memory, room));
}

/* A sink may fail at any call. What it is given must be initialised. */
static int write_or_fail(void *user, const uint8_t *bytes, size_t length)
{
    /*@ assert READABLE(bytes, length); */
    return (int)ANY_UP_TO(1);
}

static const dilithium_sink any_sink = {write_or_fail, NULL};

static void call_seed_public_key(dilithium_algorithm algorithm, int setting)
{
    size_t room = DILITHIUM_SEED_WORKSPACE_BYTES(algorithm, setting);
    const uint8_t *seed = any_bytes(DILITHIUM_SEED_BYTES);
    uint8_t *key_hash = new_buffer(DILITHIUM_KEY_HASH_BYTES);
    void *memory = new_buffer(room);
    note_outcome(dilithium_seed_public_key(algorithm, &any_sink, key_hash, seed, memory, room));
}

static void call_seed_sign(dilithium_algorithm algorithm, int setting)
{
    size_t room = DILITHIUM_SEED_WORKSPACE_BYTES(algorithm, setting);
    const uint8_t *seed = any_bytes(DILITHIUM_SEED_BYTES), *mu = any_bytes(DILITHIUM_MU_BYTES);
    const uint8_t *rnd = any_rnd();
    void *memory = new_buffer(room);
    note_outcome(dilithium_seed_sign(algorithm, &any_sink, seed, mu, rnd, memory, room));
}
