/* Written by ds2/tools/gauss_tables.py: change that, and run `python -m ds2.tools.gauss_tables`. */
#ifndef DS2_TABLES_H
#define DS2_TABLES_H

#include <stdint.h>

enum { THRESHOLDS = 19, EXP_TERMS = 17 };

/* clang-format off */

/* floor(2^72 P(x <= j)) for the weights exp(-x^2 / 8) on 0..19, in limbs of 24 bits, low first. */
static const int32_t gauss_thresholds[THRESHOLDS][3] = {
    {0x9BBBEF, 0x92C630, 0x55252C},
    {0xD8A44F, 0xDD90D2, 0xA0491C},
    {0x70D2CB, 0x64091B, 0xD3EDC4},
    {0xA75C7A, 0x04B256, 0xEF9246},
    {0x94BD5F, 0x430A9D, 0xFB1833},
    {0xD0768A, 0xB74505, 0xFED5E6},
    {0x67D7DC, 0xC46966, 0xFFC80B},
    {0xD3487A, 0x229AE8, 0xFFF7BA},
    {0x437FD7, 0x0AD5F8, 0xFFFF0A},
    {0x15F62D, 0x9C18E4, 0xFFFFE9},
    {0xA03F6A, 0x679EAB, 0xFFFFFE},
    {0x24C4FC, 0xE94126, 0xFFFFFF},
    {0xABDF07, 0xFF02B0, 0xFFFFFF},
    {0x0FF902, 0xFFF766, 0xFFFFFF},
    {0xAB77AF, 0xFFFFC5, 0xFFFFFF},
    {0xCB84F1, 0xFFFFFE, 0xFFFFFF},
    {0xFB0825, 0xFFFFFF, 0xFFFFFF},
    {0xFFF009, 0xFFFFFF, 0xFFFFFF},
    {0xFFFFD8, 0xFFFFFF, 0xFFFFFF},
};

/* floor(2^63 / j!), from j = 16 down to 0. */
static const uint64_t exp_series[EXP_TERMS] = {
    UINT64_C(0x000000000006B9FC),
    UINT64_C(0x00000000006B9FCF),
    UINT64_C(0x00000000064E5D2A),
    UINT64_C(0x000000005849184E),
    UINT64_C(0x000000047BB63BFE),
    UINT64_C(0x00000035CC8ACFEA),
    UINT64_C(0x0000024FC9F6EF13),
    UINT64_C(0x0000171DE3A556C7),
    UINT64_C(0x0000D00D00D00D00),
    UINT64_C(0x0006806806806806),
    UINT64_C(0x002D82D82D82D82D),
    UINT64_C(0x0111111111111111),
    UINT64_C(0x0555555555555555),
    UINT64_C(0x1555555555555555),
    UINT64_C(0x4000000000000000),
    UINT64_C(0x8000000000000000),
    UINT64_C(0x8000000000000000),
};

/* clang-format on */

#endif
