#include "mldsa87.h"

#include <stdbool.h>
#include <string.h>

#include "mldsa87_bus.h"
#include "mldsa87_registers.h"

/* A read takes at least one cycle of the core, whatever the processor's clock, and nothing that the
 * core does between two signs of progress takes this many. */
#define MAX_POLLS 131072u

#if defined(__GNUC__)
#define OWN_FRAME __attribute__((noinline))
#else
#define OWN_FRAME
#endif

const uint8_t MLDSA87_DETERMINISTIC[MLDSA87_RND_BYTES] = {0};

static uint32_t get(const mldsa87_device *device, uint32_t offset)
{
    return mldsa87_bus_read(device->base + offset);
}

static void put(const mldsa87_device *device, uint32_t offset, uint32_t value)
{
    mldsa87_bus_write(device->base + offset, value);
}

static uint32_t word_at(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

/* Reads each byte once, so a bit that flickers cannot pass the core's check and then be used with
 * its other value. */
static void put_buffer(const mldsa87_device *device, uint32_t offset, const uint8_t *bytes,
                       size_t length)
{
    uint32_t tail = 0;

    for (; length >= 4; length -= 4, bytes += 4, offset += 4)
        put(device, offset, word_at(bytes));
    for (size_t i = 0; i < length; i++)
        tail |= (uint32_t)bytes[i] << 8 * i;
    if (length > 0)
        put(device, offset, tail);
}

static void get_buffer(const mldsa87_device *device, uint32_t offset, uint8_t *bytes, size_t length)
{
    for (; length >= 4; length -= 4, bytes += 4, offset += 4) {
        uint32_t word = get(device, offset);
        bytes[0] = (uint8_t)word;
        bytes[1] = (uint8_t)(word >> 8);
        bytes[2] = (uint8_t)(word >> 16);
        bytes[3] = (uint8_t)(word >> 24);
    }
    for (uint32_t tail = length > 0 ? get(device, offset) : 0; length > 0; length--, tail >>= 8)
        *bytes++ = (uint8_t)tail;
}

static void put_stream(const mldsa87_device *device, const uint8_t *bytes, size_t length)
{
    for (; length >= 4; length -= 4, bytes += 4)
        put(device, REG_MSG_WORD, word_at(bytes));
    for (; length > 0; length--)
        put(device, REG_MSG_BYTE, *bytes++);
}

static void clear(uint8_t *output, size_t length)
{
    if (output != NULL)
        memset(output, 0, length);
}

static bool overlap(const uint8_t *a, size_t a_length, const uint8_t *b, size_t b_length)
{
    return a != NULL && b != NULL && a_length > 0 && b_length > 0 &&
           ((uintptr_t)a - (uintptr_t)b < b_length || (uintptr_t)b - (uintptr_t)a < a_length);
}

static bool is_present(const mldsa87_device *device)
{
    if (get(device, REG_ID) != CORE_ID)
        return false;
    uint32_t version = get(device, REG_VERSION);
    return version >= CORE_LEAST_VERSION && version < CORE_NEXT_MAJOR_VERSION;
}

/* Whether STATUS is exactly `expected`, on a bus that still works: no stuck value passes both. */
static bool shows(const mldsa87_device *device, uint32_t expected)
{
    return get(device, REG_STATUS) == expected && get(device, REG_ID) == CORE_ID;
}

/* Waits until the core is idle or wants the message. Each new signing round extends the wait. */
static mldsa87_status wait(const mldsa87_device *device)
{
    for (uint32_t rounds_seen = 0;;) {
        for (uint32_t polls = 0; polls < MAX_POLLS; polls++)
            if ((get(device, REG_STATUS) & (STATUS_BUSY | STATUS_MSG_READY)) != STATUS_BUSY)
                return MLDSA87_OK;
        uint32_t rounds = get(device, REG_ROUNDS);
        if (rounds <= rounds_seen || rounds > CORE_MAX_ROUNDS)
            return MLDSA87_ERROR_TIMEOUT;
        rounds_seen = rounds;
    }
}

/* Waits, and requires STATUS to be `expected` then. */
static mldsa87_status wait_for(const mldsa87_device *device, uint32_t expected)
{
    mldsa87_status status = wait(device);

    if (status != MLDSA87_OK || shows(device, expected))
        return status;
    uint32_t error = shows(device, STATUS_DONE | STATUS_ERROR) ? get(device, REG_ERROR) : 0;
    return error == ERROR_KEY           ? MLDSA87_ERROR_KEY
           : error == ERROR_ROUND_LIMIT ? MLDSA87_ERROR_ROUNDS
                                        : MLDSA87_ERROR_DEVICE;
}

/* Clears DONE in an idle core, so that an old one cannot pass for the end of the next command. It
 * also shows that writes arrive. */
static mldsa87_status acknowledge(const mldsa87_device *device)
{
    put(device, REG_STATUS, STATUS_DONE);
    bool cleared = !(get(device, REG_STATUS) & (STATUS_BUSY | STATUS_DONE | STATUS_ERROR));
    return cleared && get(device, REG_ID) == CORE_ID ? MLDSA87_OK : MLDSA87_ERROR_DEVICE;
}

static mldsa87_status zeroise(const mldsa87_device *device)
{
    put(device, REG_STATUS, STATUS_DONE);
    put(device, REG_COMMAND, COMMAND_ZEROISE);
    mldsa87_status status = wait_for(device, STATUS_DONE);
    return status == MLDSA87_OK ? acknowledge(device) : status;
}

/* Ends an operation. After a failure secrets may lie in the core, and it may still be running. */
static mldsa87_status conclude(mldsa87_device *device, mldsa87_status status)
{
    device->command = 0;
    if (status != MLDSA87_OK && status != MLDSA87_ERROR_SIGNATURE)
        (void)zeroise(device); /* the first error is the one to report */
    return status;
}

/* Writes nothing, least of all a secret, unless the core is there. If it is busy or shows an error,
 * that is left from reset or from a program that ended half-way. */
static mldsa87_status acquire(const mldsa87_device *device)
{
    if (device->command != 0)
        return MLDSA87_ERROR_STATE;
    if (!is_present(device))
        return MLDSA87_ERROR_DEVICE;
    return acknowledge(device) == MLDSA87_OK ? MLDSA87_OK : zeroise(device);
}

static bool is_well_formed(const mldsa87_message *message)
{
    if (message == NULL || (message->data == NULL && message->length > 0))
        return false;
    if (message->form == MLDSA87_PURE)
        return message->context_length <= (message->context ? MLDSA87_MAX_CONTEXT_BYTES : 0u);
    return message->context_length == 0 &&
           (message->form == MLDSA87_RAW ||
            (message->form == MLDSA87_EXTERNAL_MU && message->length == MLDSA87_MU_BYTES));
}

/* Starts a command whose other inputs have been written, and opens its stream. */
static mldsa87_status start(mldsa87_device *device, uint32_t command,
                            const mldsa87_message *message)
{
    device->command = command | (uint32_t)message->form << COMMAND_FORM_SHIFT |
                      (uint32_t)message->context_length << COMMAND_CONTEXT_SHIFT;
    if (message->form == MLDSA87_EXTERNAL_MU)
        put_buffer(device, BUFFER_MU, message->data, MLDSA87_MU_BYTES);
    put(device, REG_COMMAND, device->command);
    if (message->form == MLDSA87_EXTERNAL_MU)
        return MLDSA87_OK;

    mldsa87_status status = wait_for(device, STATUS_BUSY | STATUS_MSG_READY);
    if (status != MLDSA87_OK)
        return conclude(device, status);
    put_stream(device, message->context, message->context_length);
    put_stream(device, message->data, message->length);
    return MLDSA87_OK;
}

static bool takes_pieces(const mldsa87_device *device)
{
    return COMMAND_FORM(device->command) != MLDSA87_EXTERNAL_MU;
}

static mldsa87_status end_stream(const mldsa87_device *device, bool verifying)
{
    if ((COMMAND_OPERATION(device->command) == COMMAND_VERIFY) != verifying)
        return MLDSA87_ERROR_STATE;
    if (takes_pieces(device)) {
        if (!shows(device, STATUS_BUSY | STATUS_MSG_READY))
            return MLDSA87_ERROR_DEVICE;
        put(device, REG_MSG_END, 0);
    }
    return MLDSA87_OK;
}

static mldsa87_status generate(const mldsa87_device *device, uint8_t *public_key,
                               uint8_t *secret_key, const uint8_t *seed)
{
    const uint32_t done = STATUS_DONE | (secret_key ? STATUS_SK_READABLE : 0);

    put_buffer(device, BUFFER_SEED, seed, MLDSA87_SEED_BYTES);
    put(device, REG_COMMAND, COMMAND_KEYGEN | (secret_key ? COMMAND_EXPORT_SK : 0));
    mldsa87_status status = wait_for(device, done);
    if (status != MLDSA87_OK)
        return status;
    if (secret_key != NULL)
        get_buffer(device, BUFFER_SK, secret_key, MLDSA87_SECRET_KEY_BYTES);
    get_buffer(device, BUFFER_PK, public_key, MLDSA87_PUBLIC_KEY_BYTES);
    if (!shows(device, done))
        return MLDSA87_ERROR_DEVICE;
    return secret_key ? zeroise(device) : MLDSA87_OK;
}

mldsa87_status mldsa87_keygen(mldsa87_device *device, uint8_t *public_key, uint8_t *secret_key,
                              const uint8_t *seed)
{
    /* A seed inside an output is put back after an error: a retry would take zeros for a seed. */
    const bool in_place = overlap(seed, MLDSA87_SEED_BYTES, public_key, MLDSA87_PUBLIC_KEY_BYTES) ||
                          overlap(seed, MLDSA87_SEED_BYTES, secret_key, MLDSA87_SECRET_KEY_BYTES);
    volatile uint8_t kept[MLDSA87_SEED_BYTES];
    mldsa87_status status = device && public_key && seed ? acquire(device) : MLDSA87_ERROR_ARGUMENT;

    for (size_t i = 0; in_place && i < MLDSA87_SEED_BYTES; i++)
        kept[i] = seed[i];
    if (status == MLDSA87_OK)
        status = conclude(device, generate(device, public_key, secret_key, seed));
    if (status != MLDSA87_OK) {
        clear(public_key, MLDSA87_PUBLIC_KEY_BYTES);
        clear(secret_key, MLDSA87_SECRET_KEY_BYTES);
    }
    for (size_t i = 0; in_place && i < MLDSA87_SEED_BYTES; i++) {
        if (status != MLDSA87_OK)
            ((uint8_t *)seed)[i] = kept[i];
        kept[i] = 0;
    }
    return status;
}

mldsa87_status mldsa87_sign_begin(mldsa87_device *device, const uint8_t *key, size_t key_length,
                                  const mldsa87_message *message, const uint8_t *rnd)
{
    const bool from_seed = key_length == MLDSA87_SEED_BYTES;
    uint32_t command = from_seed ? COMMAND_SIGN_SEED : COMMAND_SIGN;

    if (device == NULL || key == NULL || rnd == NULL || !is_well_formed(message) ||
        (!from_seed && key_length != MLDSA87_SECRET_KEY_BYTES))
        return MLDSA87_ERROR_ARGUMENT;
    mldsa87_status status = acquire(device);
    if (status != MLDSA87_OK)
        return status;
    put_buffer(device, from_seed ? BUFFER_SEED : BUFFER_SK, key, key_length);
    if (rnd != MLDSA87_DETERMINISTIC) {
        put_buffer(device, BUFFER_RND, rnd, MLDSA87_RND_BYTES);
        command |= COMMAND_HEDGED;
    }
    return start(device, command, message);
}

mldsa87_status mldsa87_verify_begin(mldsa87_device *device, const uint8_t *signature,
                                    size_t signature_length, const uint8_t *public_key,
                                    const mldsa87_message *message)
{
    if (device == NULL || public_key == NULL || !is_well_formed(message) ||
        (signature == NULL && signature_length > 0))
        return MLDSA87_ERROR_ARGUMENT;
    if (signature_length != MLDSA87_SIGNATURE_BYTES)
        return MLDSA87_ERROR_SIGNATURE;
    mldsa87_status status = acquire(device);
    if (status != MLDSA87_OK)
        return status;
    memcpy(device->ctilde, signature, MLDSA87_CTILDE_BYTES);
    /* The key goes second. Anyone can sign for a key of zeros, and in this order a reset of the
     * core that wipes the key also wipes the signature. */
    put_buffer(device, BUFFER_SIG, signature, MLDSA87_SIGNATURE_BYTES);
    put_buffer(device, BUFFER_PK, public_key, MLDSA87_PUBLIC_KEY_BYTES);
    return start(device, COMMAND_VERIFY, message);
}

/* Whether update or finish has a stream to work on. */
static mldsa87_status resume(const mldsa87_device *device)
{
    if (device == NULL)
        return MLDSA87_ERROR_ARGUMENT;
    return device->command != 0 ? MLDSA87_OK : MLDSA87_ERROR_STATE;
}

mldsa87_status mldsa87_update(mldsa87_device *device, const uint8_t *piece, size_t length)
{
    mldsa87_status status = resume(device);

    if (status != MLDSA87_OK)
        return status;
    if (piece == NULL && length > 0)
        return conclude(device, MLDSA87_ERROR_ARGUMENT);
    if (!takes_pieces(device))
        return conclude(device, MLDSA87_ERROR_STATE);
    if (!shows(device, STATUS_BUSY | STATUS_MSG_READY))
        return conclude(device, MLDSA87_ERROR_DEVICE);
    put_stream(device, piece, length);
    return MLDSA87_OK;
}

static mldsa87_status collect_signature(const mldsa87_device *device, uint8_t *signature)
{
    mldsa87_status status = signature ? end_stream(device, false) : MLDSA87_ERROR_ARGUMENT;

    if (status == MLDSA87_OK)
        status = wait_for(device, STATUS_DONE);
    if (status != MLDSA87_OK)
        return status;
    get_buffer(device, BUFFER_SIG, signature, MLDSA87_SIGNATURE_BYTES);
    /* A zeroisation ends in DONE too, but has run no round. */
    bool has_signed = get(device, REG_ROUNDS) != 0;
    return has_signed && shows(device, STATUS_DONE) ? MLDSA87_OK : MLDSA87_ERROR_DEVICE;
}

mldsa87_status mldsa87_sign_finish(mldsa87_device *device, uint8_t *signature)
{
    mldsa87_status status = resume(device);

    if (status == MLDSA87_OK)
        status = conclude(device, collect_signature(device, signature));
    if (status != MLDSA87_OK)
        clear(signature, MLDSA87_SIGNATURE_BYTES);
    return status;
}

/* Accepts only if the core's verdict and the c~ that it recomputed both say so. */
static mldsa87_status collect_verdict(const mldsa87_device *device)
{
    mldsa87_status status = end_stream(device, true);
    uint32_t difference = 0;

    if (status == MLDSA87_OK)
        status = wait(device);
    if (status != MLDSA87_OK)
        return status;
    if (shows(device, STATUS_DONE) || shows(device, STATUS_DONE | STATUS_MALFORMED))
        return MLDSA87_ERROR_SIGNATURE;
    if (!shows(device, STATUS_DONE | STATUS_VALID))
        return MLDSA87_ERROR_DEVICE;
    for (uint32_t at = 0; at < MLDSA87_CTILDE_BYTES; at += 4)
        difference |= get(device, BUFFER_CTILDE + at) ^ word_at(device->ctilde + at);
    return difference == 0 ? MLDSA87_OK : MLDSA87_ERROR_DEVICE;
}

mldsa87_status mldsa87_verify_finish(mldsa87_device *device)
{
    mldsa87_status status = resume(device);

    return status == MLDSA87_OK ? conclude(device, collect_verdict(device)) : status;
}

/* The bus can fail half-way through the signature, so it replaces an input only once it is whole.
 */
OWN_FRAME static mldsa87_status finish_in_place(mldsa87_device *device, uint8_t *signature)
{
    uint8_t whole[MLDSA87_SIGNATURE_BYTES];
    mldsa87_status status = mldsa87_sign_finish(device, whole);

    if (status == MLDSA87_OK)
        memcpy(signature, whole, sizeof whole);
    return status;
}

mldsa87_status mldsa87_sign(mldsa87_device *device, uint8_t *signature, const uint8_t *key,
                            size_t key_length, const mldsa87_message *message, const uint8_t *rnd)
{
    const size_t size = MLDSA87_SIGNATURE_BYTES;
    const bool in_place =
        overlap(signature, size, key, key_length) ||
        overlap(signature, size, rnd, MLDSA87_RND_BYTES) ||
        (message != NULL && (overlap(signature, size, message->data, message->length) ||
                             overlap(signature, size, message->context, message->context_length)));
    mldsa87_status status = mldsa87_sign_begin(device, key, key_length, message, rnd);

    if (status == MLDSA87_OK && in_place)
        return finish_in_place(device, signature);
    if (status == MLDSA87_OK)
        return mldsa87_sign_finish(device, signature);
    if (!in_place)
        clear(signature, size);
    return status;
}

mldsa87_status mldsa87_verify(mldsa87_device *device, const uint8_t *signature,
                              size_t signature_length, const uint8_t *public_key,
                              const mldsa87_message *message)
{
    mldsa87_status status =
        mldsa87_verify_begin(device, signature, signature_length, public_key, message);

    return status == MLDSA87_OK ? mldsa87_verify_finish(device) : status;
}

mldsa87_status mldsa87_zeroise(mldsa87_device *device)
{
    if (device == NULL)
        return MLDSA87_ERROR_ARGUMENT;
    device->command = 0;
    return is_present(device) ? zeroise(device) : MLDSA87_ERROR_DEVICE;
}
