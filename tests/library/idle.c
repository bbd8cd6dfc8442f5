/* An image whose functions the tests call one by one, with room in flash for their inputs. */
#include <stdint.h>
#include <string.h>

const uint8_t in_flash[80 * 1024] = {1};

/* A source, whose `user` is the address of its bytes. */
int read_memory(void *user, uint8_t *out, size_t offset, size_t length)
{
    memcpy(out, (const uint8_t *)user + offset, length);
    return 0;
}

/* A sink, whose `user` is the address of a pointer to where the next byte goes. */
int write_memory(void *user, const uint8_t *bytes, size_t length)
{
    uint8_t **next = user;
    memcpy(*next, bytes, length);
    *next += length;
    return 0;
}

int main(void)
{
    return in_flash[*(const volatile uint8_t *)in_flash];
}
