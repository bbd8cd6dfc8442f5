/* What DS2 takes from common/ goes by names of its own, so that a program can link it beside the
 * Dilithium library. Read by C and by the assembler. */
#ifndef DS2_NAMES_H
#define DS2_NAMES_H

#include "../../common/dilithium/names.h"

#define dilithium_keccak_xor_bytes ds2_keccak_xor_bytes
#define dilithium_keccak_extract_bytes ds2_keccak_extract_bytes
#define dilithium_keccak_permute ds2_keccak_permute

#define dilithium_armv7em_mac ds2_armv7em_mac
#define dilithium_armv7em_ntt_top ds2_armv7em_ntt_top
#define dilithium_armv7em_ntt_quarter ds2_armv7em_ntt_quarter
#define dilithium_armv7em_inverse_ntt ds2_armv7em_inverse_ntt

#endif
