#include "element.h"

#include <string.h>

#include "../../common/dilithium/base/wipe.h"
#include "board.h"
#include "counter.h"
#include "frame.h"
#include "vault.h"

#ifndef DS2_LARGEST_SET
#error "Define DS2_LARGEST_SET as 44, 65 or 87: it sizes the workspace."
#endif

#define ATTEMPT_BYTES 8
#define HELLO_BYTES (6 + DS2_HASH_BYTES + 8)

static uint64_t memory[DS2_WORKSPACE_BYTES(DS2_LARGEST_SET) / 8];
static ds2_workspace *ws;
static struct vault vault;

/* A new share waits here until the central element has saved the public key. It outlasts HELLO, so
 * that a key generation that was interrupted while storing can be finished. */
static uint32_t unsaved[SHARE_WORDS];
static bool has_unsaved;

/* The counter's value for the latest commitment, or 0. The library has its own guard against a
 * second answer; this one says what was wrong with a challenge. */
static uint64_t attempt;
static bool answered;

static uint8_t results[HELLO_BYTES];
static struct reply reply;

static enum status from_library(ds2_status status)
{
    if (status == DS2_OK)
        return STATUS_OK;
    return status == DS2_RESTART ? STATUS_RESTART : (enum status)(STATUS_LIBRARY - status);
}

static void forget_unsaved(void)
{
    wipe(unsaved, sizeof unsaved);
    has_unsaved = false;
}

static enum status hello(void)
{
    vault_load(&vault, ws);

    ds2_share_info info = vault.info;
    enum share_state state = vault.state;
    if (has_unsaved && ds2_share_inspect(ws, &info, (const uint8_t *)unsaved) == DS2_OK)
        state = SHARE_UNSAVED;

    const uint8_t copies = (vault.good_copies & 1) + (vault.good_copies >> 1);
    const uint8_t head[] = {DS2_LARGEST_SET, state, copies, info.set, info.parties, info.party};
    memcpy(results, head, sizeof head);
    memcpy(results + sizeof head, info.tr, DS2_HASH_BYTES);
    uint8_t *ram = results + sizeof head + DS2_HASH_BYTES;
    store_le(ram, board_static_bytes(), 4);
    store_le(ram + 4, board_stack_bytes(), 4);
    reply.length = HELLO_BYTES;
    return STATUS_OK;
}

static enum status read_output(size_t offset, size_t length)
{
    size_t available;
    const uint8_t *output = ds2_output(ws, &available);

    if (!output || length > MAX_READ_BYTES || offset + length > available)
        return STATUS_BAD_REQUEST;
    reply.results = output + offset;
    reply.length = length;
    return STATUS_OK;
}

/* Fresh bytes and a fresh value of the counter. The generator comes first, so that its failure
 * does not wear the flash. */
static enum status draw(uint8_t random[DS2_RANDOM_BYTES], uint64_t *counter)
{
    if (!board_random(random, DS2_RANDOM_BYTES))
        return STATUS_GENERATOR_FAILED;
    *counter = counter_reserve(vault.state == SHARE_NONE);
    return *counter ? STATUS_OK : STATUS_STORAGE_FAILED;
}

static enum status begin_keygen(unsigned set, unsigned parties, unsigned party)
{
    uint8_t random[DS2_RANDOM_BYTES];
    uint64_t counter = 0;

    if (vault.state != SHARE_NONE || has_unsaved)
        return STATUS_HAS_SHARE;

    enum status status = draw(random, &counter);
    if (status == STATUS_OK) {
        /* Were a generator to repeat itself after a reset, a central element could learn this
         * party's t in one run and choose the joint key in the next. */
        for (unsigned i = 0; i < 8; i++, counter >>= 8) {
            random[i] ^= (uint8_t)counter;
            random[DS2_SEED_BYTES + i] ^= (uint8_t)counter;
        }
        status = from_library(ds2_keygen_begin(ws, set, parties, party, random));
    }
    wipe(random, sizeof random);
    return status;
}

static enum status finish_keygen(void)
{
    if (has_unsaved)
        return from_library(DS2_ERROR_ORDER);

    ds2_status status = ds2_keygen_finish(ws, (uint8_t *)unsaved);
    has_unsaved = status == DS2_OK;
    return from_library(status);
}

static enum status store(const uint8_t tr[DS2_HASH_BYTES])
{
    ds2_share_info info = {0};

    if (vault.state != SHARE_NONE)
        return STATUS_HAS_SHARE;
    if (!has_unsaved || ds2_share_inspect(ws, &info, (const uint8_t *)unsaved) != DS2_OK)
        return STATUS_NO_SHARE;
    if (memcmp(tr, info.tr, DS2_HASH_BYTES) != 0)
        return from_library(DS2_ERROR_WRONG_KEY);

    bool stored = vault_store(&vault, ws, unsaved);
    if (vault.state != SHARE_NONE)
        forget_unsaved();
    return stored ? STATUS_OK : STATUS_STORAGE_FAILED;
}

static enum status missing_share(void)
{
    if (vault.state == SHARE_NONE || vault.state == SHARE_FOREIGN)
        return STATUS_NO_SHARE;
    return from_library(vault.state == SHARE_NEWER ? DS2_ERROR_VERSION : DS2_ERROR_SHARE);
}

/* Without the button, a central element that had played all the other parties could confirm. */
static enum status confirm(const uint8_t tr[DS2_HASH_BYTES])
{
    if (!vault.share)
        return missing_share();
    if (memcmp(tr, vault.info.tr, DS2_HASH_BYTES) != 0)
        return from_library(DS2_ERROR_WRONG_KEY);
    if (!board_button())
        return STATUS_NEEDS_BUTTON;
    return vault_confirm(&vault, ws, tr) ? STATUS_OK : STATUS_STORAGE_FAILED;
}

static enum status discard(void)
{
    if (vault.state == SHARE_NONE && !has_unsaved)
        return STATUS_NO_SHARE;
    if (!has_unsaved && !vault_may_discard(&vault))
        return STATUS_HAS_SHARE;
    if (!board_button())
        return STATUS_NEEDS_BUTTON;
    if (has_unsaved) {
        forget_unsaved();
        return STATUS_OK;
    }
    return vault_discard(&vault, ws) ? STATUS_OK : STATUS_STORAGE_FAILED;
}

/* This firmware's policy is to sign anything under a confirmed key. A stricter one belongs here. */
static enum status begin_signing(const uint8_t *context, size_t length)
{
    if (!vault.share)
        return missing_share();
    return from_library(ds2_sign_begin(ws, vault.share, context, length));
}

static enum status commit(void)
{
    uint8_t random[DS2_RANDOM_BYTES];

    if (!vault.share)
        return missing_share();
    attempt = 0;
    answered = false;

    enum status status = draw(random, &attempt);
    if (status == STATUS_OK)
        status = from_library(ds2_sign_commit(ws, vault.share, random, attempt));
    wipe(random, sizeof random);
    store_le(results, (uint32_t)attempt, 4);
    store_le(results + 4, (uint32_t)(attempt >> 32), ATTEMPT_BYTES - 4);
    reply.length = ATTEMPT_BYTES;
    return status;
}

static enum status respond(uint64_t challenged, const uint8_t h[DS2_HASH_BYTES])
{
    if (!vault.share)
        return missing_share();
    if (challenged != attempt || attempt == 0)
        return STATUS_STALE_CHALLENGE;
    if (answered)
        return STATUS_SECOND_CHALLENGE;
    answered = true;
    return from_library(ds2_sign_respond(ws, vault.share, h));
}

/* The least and the most bytes of arguments. Commands that are not listed take none. */
static const uint16_t argument_bytes[COMMANDS][2] = {
    [COMMAND_READ] = {4, 4},
    [COMMAND_KEYGEN_BEGIN] = {3, 3},
    [COMMAND_KEYGEN_RECEIVE] = {2, 2 + MAX_PIECE_BYTES},
    [COMMAND_STORE] = {DS2_HASH_BYTES, DS2_HASH_BYTES},
    [COMMAND_CONFIRM] = {DS2_HASH_BYTES, DS2_HASH_BYTES},
    [COMMAND_SIGN_BEGIN] = {0, DS2_MAX_CONTEXT_BYTES},
    [COMMAND_SIGN_MESSAGE] = {0, MAX_PIECE_BYTES},
    [COMMAND_CHALLENGE] = {ATTEMPT_BYTES + DS2_HASH_BYTES, ATTEMPT_BYTES + DS2_HASH_BYTES},
    [COMMAND_VERIFY_BEGIN] = {1, 1},
    [COMMAND_VERIFY_KEY] = {0, MAX_PIECE_BYTES},
    [COMMAND_VERIFY_CONTEXT] = {0, DS2_MAX_CONTEXT_BYTES},
    [COMMAND_VERIFY_MESSAGE] = {0, MAX_PIECE_BYTES},
    [COMMAND_VERIFY_SIGNATURE] = {0, MAX_PIECE_BYTES},
};

static enum status dispatch(unsigned command, const uint8_t *in, size_t length)
{
    if (command >= COMMANDS || length < argument_bytes[command][0] ||
        length > argument_bytes[command][1])
        return STATUS_BAD_REQUEST;

    switch (command) {
    case COMMAND_HELLO:
        return hello();
    case COMMAND_READ:
        return read_output(load_le(in, 2), load_le(in + 2, 2));
    case COMMAND_KEYGEN_BEGIN:
        return begin_keygen(in[0], in[1], in[2]);
    case COMMAND_KEYGEN_RECEIVE:
        return from_library(ds2_keygen_receive(ws, in[0], in[1], in + 2, length - 2));
    case COMMAND_KEYGEN_NEXT:
        return from_library(ds2_keygen_next(ws));
    case COMMAND_KEYGEN_FINISH:
        return finish_keygen();
    case COMMAND_STORE:
        return store(in);
    case COMMAND_CONFIRM:
        return confirm(in);
    case COMMAND_DISCARD:
        return discard();
    case COMMAND_SIGN_BEGIN:
        return begin_signing(in, length);
    case COMMAND_SIGN_MESSAGE:
        return from_library(ds2_sign_update(ws, in, length));
    case COMMAND_COMMIT:
        return commit();
    case COMMAND_CHALLENGE:
        return respond(load_le(in, 4) | (uint64_t)load_le(in + 4, ATTEMPT_BYTES - 4) << 32,
                       in + ATTEMPT_BYTES);
    case COMMAND_VERIFY_BEGIN:
        return from_library(ds2_verify_begin(ws, in[0]));
    case COMMAND_VERIFY_KEY:
        return from_library(ds2_verify_key(ws, in, length));
    case COMMAND_VERIFY_CONTEXT:
        return from_library(ds2_verify_context(ws, in, length));
    case COMMAND_VERIFY_MESSAGE:
        return from_library(ds2_verify_message(ws, in, length));
    case COMMAND_VERIFY_SIGNATURE:
        return from_library(ds2_verify_signature(ws, in, length));
    case COMMAND_VERIFY_FINISH:
        return from_library(ds2_verify_finish(ws));
    default:
        return STATUS_BAD_REQUEST;
    }
}

void element_start(void)
{
    ws = ds2_init(memory, sizeof memory);
    vault_load(&vault, ws);
}

struct reply element_execute(unsigned command, const uint8_t *arguments, size_t length)
{
    reply = (struct reply){.results = results};
    reply.status = dispatch(command, arguments, length);
    if (reply.status > STATUS_RESTART) {
        store_le(results, reply.status > STATUS_LIBRARY ? ds2_culprits(ws) : 0, 2);
        reply.length = 2;
        ds2_abort(ws);
    }
    return reply;
}
