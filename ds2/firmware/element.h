/* What the commands of protocol.h do. */
#ifndef ELEMENT_H
#define ELEMENT_H

#include <stddef.h>
#include <stdint.h>

#include "protocol.h"

/* The results stay as they are until the next request is executed. */
struct reply {
    enum status status;
    const uint8_t *results;
    size_t length;
};

/* Call it after every reset. Nothing in RAM outlives it, so neither does a session. */
void element_start(void);

struct reply element_execute(unsigned command, const uint8_t *arguments, size_t length);

#endif
