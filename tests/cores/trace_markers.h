/* Hands each declassification of the library to trace.c. */
#ifndef __ASSEMBLER__
void record_or_replay(const volatile void *bytes, __SIZE_TYPE__ length);
#define DECLASSIFY(bytes, length) record_or_replay(bytes, length)
#endif
