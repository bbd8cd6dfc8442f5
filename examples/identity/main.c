/* Answers one command from the host, on a part with 6 KiB of RAM:
 *
 *   r         sends a certificate request
 *   t NONCE   sends a token
 *   c         checks that the chain in the external flash certifies this device */
#include <string.h>

#include "device_seed.h" /* from key_to_c.py --seed */
#include "external_boot/flash.h"
#include "hal.h"
#include "identity.h"
#include "root_hash.h" /* from key_to_c.py --hash */
#include "send_hex.h"

#define CHAIN_LENGTH 3 /* the root, the factory and the device */
#define CHAIN_AREA_BYTES 32768

/* This example draws no randomness. If your part can, pass 32 fresh bytes for each signature: that
 * makes fault and side-channel attacks harder. */
#define RND DILITHIUM_DETERMINISTIC

static identity_workspace workspace;
static identity device;

static int write_to_uart(void *user, const uint8_t *bytes, size_t length)
{
    (void)user;
    send_hex(bytes, length);
    return 0;
}

static int read_flash(void *user, uint8_t *out, size_t offset, size_t length)
{
    (void)user;
    return external_flash_read(out, offset, length);
}

static const dilithium_sink uart = {write_to_uart, NULL};
static const dilithium_source flash = {read_flash, NULL, CHAIN_AREA_BYTES};

static dilithium_status answer(char command)
{
    uint8_t nonce[NONCE_BYTES], certified[DILITHIUM_KEY_HASH_BYTES];

    if (command == 'r')
        return write_request(&uart, &device, RND, &workspace);
    if (command == 't') {
        hal_receive(nonce, sizeof nonce);
        return write_token(&uart, &device, nonce, RND, &workspace);
    }
    if (command != 'c')
        return DILITHIUM_ERROR_ARGUMENT;
    dilithium_status status = check_chain(certified, &flash, CHAIN_LENGTH, root_hash, &workspace);
    if (status == DILITHIUM_OK && memcmp(certified, device.key_hash, sizeof certified) != 0)
        status = DILITHIUM_ERROR_KEY;
    if (status == DILITHIUM_OK)
        hal_send_str("the chain certifies this device");
    return status;
}

int main(void)
{
    char command;

    hal_setup(CLOCK_FAST);
    hal_receive(&command, 1);
    device.name = "sensor 0001";
    device.seed = device_seed;
    dilithium_status status = dilithium_seed_public_key(ALGORITHM, NULL, device.key_hash,
                                                        device.seed, &workspace, sizeof workspace);
    if (status == DILITHIUM_OK)
        status = answer(command);
    if (status != DILITHIUM_OK)
        hal_send_str("refused");
    return status != DILITHIUM_OK;
}
