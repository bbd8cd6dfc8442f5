/* A counter in flash that never gives a value twice, wherever the power fails.
 *
 * Two sectors hold a log of records, | value 8 | its complement 8 |. An unfinished write or erase
 * leaves too many ones and never too many zeros, so it cannot turn one record into another. The
 * next value is the highest on record plus one. A sector is erased only when the other, which
 * holds that record, is full. Each value is written twice, so that one decayed record is harmless.
 * With 128 KiB sectors the rated erases last for 81,920,000 values, and there the counter stops. */
#ifndef COUNTER_H
#define COUNTER_H

#include <stdbool.h>
#include <stdint.h>

/* Reserves a value above 0, or returns 0 if the flash fails or is worn out. A log with no record
 * is an error unless may_start, since earlier values would then come again. */
uint64_t counter_reserve(bool may_start);

#endif
