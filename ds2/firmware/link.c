#include "link.h"

#include "board.h"
#include "element.h"
#include "frame.h"

enum { VERSION_AT, KIND_AT, COPY_AT, SEQUENCE_AT };

static uint8_t request[HEADER_BYTES + MAX_ARGUMENT_BYTES + FRAME_CRC_BYTES];

static void send_reply(const struct reply *reply, uint8_t copy, uint32_t sequence, uint32_t cycles)
{
    uint8_t head[HEADER_BYTES + 4] = {PROTOCOL_VERSION, REPLY_FLAG | reply->status, copy};

    store_le(head + SEQUENCE_AT, sequence, 4);
    store_le(head + HEADER_BYTES, cycles, 4);
    frame_send(head, sizeof head, reply->results, reply->length);
}

static void refuse(enum status status, uint8_t copy, uint32_t sequence)
{
    send_reply(&(struct reply){.status = status}, copy, sequence, 0);
}

void link_serve(void)
{
    /* Of the last request that was executed, if greeted. */
    struct reply reply = {.status = STATUS_OK};
    uint32_t last = 0, cycles = 0;
    bool greeted = false;

    element_start();
    for (;;) {
        size_t length = frame_receive(request, sizeof request);
        if (length < HEADER_BYTES) {
            refuse(STATUS_BAD_FRAME, 0, 0);
            continue;
        }
        const uint8_t command = request[KIND_AT], copy = request[COPY_AT];
        const uint32_t sequence = load_le(request + SEQUENCE_AT, 4);

        if (command & REPLY_FLAG)
            continue; /* a line that echoes must not start a dialogue with ourselves */

        if (request[VERSION_AT] != PROTOCOL_VERSION) {
            refuse(STATUS_BAD_VERSION, copy, sequence);
        } else if (greeted && sequence == last) {
            send_reply(&reply, copy, sequence, cycles);
        } else if (command == COMMAND_HELLO || (greeted && sequence == last + 1)) {
            const uint32_t start = board_cycles();
            reply = element_execute(command, request + HEADER_BYTES, length - HEADER_BYTES);
            cycles = board_cycles() - start;
            greeted = true;
            last = sequence;
            send_reply(&reply, copy, sequence, cycles);
        } else {
            refuse(greeted ? STATUS_OUT_OF_SEQUENCE : STATUS_WAS_RESET, copy, sequence);
        }
    }
}
