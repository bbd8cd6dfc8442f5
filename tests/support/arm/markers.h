/* Makes each declassification a symbol that names the registers with its address and its length. */
#define DECLASSIFY(bytes, length) \
    __asm__ volatile("declassify.%=.%0.%1: nop" : : "l"(bytes), "l"(length) : "memory")
