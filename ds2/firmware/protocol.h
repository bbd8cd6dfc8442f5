/* The protocol between the central element and a secure element, version 1.
 *
 * Frames are delimited as in SLIP (RFC 1055), with an END before and after each, so a receiver is
 * in step again at the next frame whatever was lost. Integers are little-endian, and the CRC-32 is
 * zlib's, of all that precedes it. Later versions keep the first seven bytes and the CRC.
 *
 *   request  | version | command      | copy | sequence 4 | arguments, up to 514 | CRC 4 |
 *   reply    | version | 128 + status | copy | sequence 4 | cycles 4 | results   | CRC 4 |
 *
 * The central element sends one request and waits; the secure element only ever replies. HELLO may
 * have any sequence number, and each other request must have the next. A request with the last
 * number is NOT EXECUTED, whatever it holds: the last reply is sent again. So sending again is
 * always safe, and cannot produce a second answer. `copy` counts how often the request was sent
 * before, and is echoed, which tells a lost frame from a slow board. `cycles` are those of
 * executing the request, without its framing.
 *
 * A request that is executed and fails wipes the operation, and its result is two bytes with a bit
 * for each party at fault. The checksum is against noise: nothing here is authenticated, and the
 * central element is not trusted. */
#ifndef PROTOCOL_H
#define PROTOCOL_H

#define PROTOCOL_VERSION 1
#define REPLY_FLAG 0x80
#define HEADER_BYTES 7
#define MAX_PIECE_BYTES 512
#define MAX_ARGUMENT_BYTES (2 + MAX_PIECE_BYTES)
#define MAX_READ_BYTES 1024

/* Each comment gives arguments -> results. "Output" is what READ then returns. */
enum command {
    /* -> largest set, share state, good copies, set, parties, party, tr 64, statics 4, stack 4.
     * Ends any operation. */
    COMMAND_HELLO = 0,
    COMMAND_READ = 1, /* offset 2, length 2 -> that part of the output */

    COMMAND_KEYGEN_BEGIN = 2,   /* set, parties, party. Output: round 1 */
    COMMAND_KEYGEN_RECEIVE = 3, /* round, sender, piece */
    COMMAND_KEYGEN_NEXT = 4,    /* Output: round 2, 3 or 4 */
    COMMAND_KEYGEN_FINISH = 5,  /* Output: the public key. The share waits in RAM */
    COMMAND_STORE = 6,          /* tr 64. Moves that share to flash */
    COMMAND_CONFIRM = 7,        /* tr 64. Needs the button */
    COMMAND_DISCARD = 8,        /* Erases a share that was never confirmed. Needs the button */

    COMMAND_SIGN_BEGIN = 9,    /* context */
    COMMAND_SIGN_MESSAGE = 10, /* piece */
    COMMAND_COMMIT = 11,       /* -> attempt 8. Output: the commitment */
    COMMAND_CHALLENGE = 12,    /* attempt 8, h 64. Output: the response, unless STATUS_RESTART */

    COMMAND_VERIFY_BEGIN = 13,     /* set */
    COMMAND_VERIFY_KEY = 14,       /* piece */
    COMMAND_VERIFY_CONTEXT = 15,   /* context */
    COMMAND_VERIFY_MESSAGE = 16,   /* piece */
    COMMAND_VERIFY_SIGNATURE = 17, /* piece */
    COMMAND_VERIFY_FINISH = 18,    /* only its STATUS_OK means valid */
    COMMANDS
};

enum status {
    STATUS_OK = 0,
    STATUS_RESTART = 1,

    /* The request was not executed, and nothing has changed. */
    STATUS_BAD_FRAME = 2, /* its copy and sequence are unknown, and given as 0 */
    STATUS_BAD_VERSION = 3,
    STATUS_WAS_RESET = 4, /* no HELLO has come since */
    STATUS_OUT_OF_SEQUENCE = 5,

    STATUS_BAD_REQUEST = 6,
    STATUS_GENERATOR_FAILED = 7,
    STATUS_STORAGE_FAILED = 8,
    STATUS_HAS_SHARE = 9,
    STATUS_NO_SHARE = 10,
    STATUS_NEEDS_BUTTON = 11,
    STATUS_STALE_CHALLENGE = 12,
    STATUS_SECOND_CHALLENGE = 13,

    STATUS_LIBRARY = 32 /* minus an error of ds2_status */
};

#endif
