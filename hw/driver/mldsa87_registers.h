/* As much of the register map in hw/README.md as the driver uses. */
#ifndef MLDSA87_REGISTERS_H
#define MLDSA87_REGISTERS_H

#define REG_ID 0x00u
#define REG_VERSION 0x04u
#define REG_COMMAND 0x08u
#define REG_STATUS 0x0Cu
#define REG_ERROR 0x10u
#define REG_ROUNDS 0x18u
#define REG_MSG_WORD 0x20u
#define REG_MSG_BYTE 0x24u
#define REG_MSG_END 0x28u

#define BUFFER_PK 0x4000u
#define BUFFER_MU 0x4B00u
#define BUFFER_CTILDE 0x4B40u
#define BUFFER_SIG 0x4C00u
#define BUFFER_SK 0x6000u
#define BUFFER_SEED 0x7400u
#define BUFFER_RND 0x7420u

#define CORE_ID 0x4D4C3837u
#define CORE_LEAST_VERSION 0x00010001u /* 1.0 signs with a damaged key */
#define CORE_NEXT_MAJOR_VERSION 0x00020000u
#define CORE_MAX_ROUNDS 1000u

#define COMMAND_KEYGEN 1u
#define COMMAND_SIGN 2u
#define COMMAND_SIGN_SEED 3u
#define COMMAND_VERIFY 4u
#define COMMAND_ZEROISE 5u
#define COMMAND_OPERATION(command) ((command)&7u)
#define COMMAND_FORM_SHIFT 4
#define COMMAND_FORM(command) ((command) >> COMMAND_FORM_SHIFT & 3u)
#define COMMAND_EXPORT_SK 0x100u
#define COMMAND_HEDGED 0x200u
#define COMMAND_CONTEXT_SHIFT 16

#define STATUS_BUSY 0x01u
#define STATUS_DONE 0x02u
#define STATUS_MSG_READY 0x04u
#define STATUS_VALID 0x08u
#define STATUS_MALFORMED 0x10u
#define STATUS_SK_READABLE 0x20u
#define STATUS_ERROR 0x40u

#define ERROR_ROUND_LIMIT 0x20u
#define ERROR_KEY 0x40u

#endif
