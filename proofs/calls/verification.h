/* The calls of verification that are proved. Every byte of the key, the signature, the table, the
 * message and the context is unknown, and the workspace is not initialised. */

enum { LONGEST_MESSAGE = 1 << 27, LONGEST_CONTEXT = 255 };

/* The length that the caller gives for a buffer of `size`. A wrong one is tried as well, since it
 * must be refused before anything is read. */
static size_t any_length(size_t size)
{
    return ANY_UP_TO(2 * size);
}

/* A proof counts only if each outcome that it names here is found possible. So it cannot pass
 * because a mistake in a contract has cut off the paths that matter. */
static void note_outcome(dilithium_status status)
{
    if (status == DILITHIUM_OK)
        Frama_C_show_each_success();
    else
        Frama_C_show_each_failure();
}

static void call_verify(dilithium_algorithm algorithm, int setting, bool with_table)
{
    size_t key_bytes = DILITHIUM_PUBLIC_KEY_BYTES(algorithm);
    size_t signature_bytes = DILITHIUM_SIGNATURE_BYTES(algorithm);
    size_t room = DILITHIUM_VERIFY_WORKSPACE_BYTES(algorithm, setting);
    dilithium_public_key key = {algorithm, any_bytes(key_bytes), any_length(key_bytes), NULL, 0};
    if (with_table) {
        key.table_length = DILITHIUM_PUBLIC_TABLE_BYTES(algorithm);
        key.table = any_bytes(key.table_length);
    }
    const uint8_t *signature = any_bytes(signature_bytes);
    const uint8_t *message = any_bytes(LONGEST_MESSAGE), *context = any_bytes(LONGEST_CONTEXT);
    void *memory = new_buffer(room);
    note_outcome(dilithium_verify(signature, any_length(signature_bytes), &key, message,
                                  ANY_UP_TO(LONGEST_MESSAGE), context, any_length(LONGEST_CONTEXT),
                                  memory, room));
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

static void call_verify_stored(dilithium_algorithm algorithm, int setting)
{
    size_t room = DILITHIUM_VERIFY_STORED_WORKSPACE_BYTES(algorithm, setting);
    static size_t signature_bytes, key_bytes;
    signature_bytes = DILITHIUM_SIGNATURE_BYTES(algorithm);
    key_bytes = DILITHIUM_PUBLIC_KEY_BYTES(algorithm);
    dilithium_source signature = {read_anything, &signature_bytes, any_length(signature_bytes)};
    dilithium_source key = {read_anything, &key_bytes, any_length(key_bytes)};
    const uint8_t *key_hash = any_bytes(DILITHIUM_KEY_HASH_BYTES);
    const uint8_t *mu = any_bytes(DILITHIUM_MU_BYTES);
    void *memory = new_buffer(room);
    note_outcome(dilithium_verify_stored(algorithm, &signature, &key, key_hash, mu, memory, room));
}
