/* The STM32F407's registers that the HAL does not need, named after ST's STM32F40x.svd. */
#ifndef DISCOVERY_REGISTERS_H
#define DISCOVERY_REGISTERS_H

#include "stm32f407.h"

#define FLASH_ACR_DCRST (1u << 12)
#define FLASH_KEYR REGISTER(0x40023C04u)
#define FLASH_SR REGISTER(0x40023C0Cu)
#define FLASH_SR_OPERR (1u << 1)
#define FLASH_SR_WRPERR (1u << 4)
#define FLASH_SR_PGAERR (1u << 5)
#define FLASH_SR_PGPERR (1u << 6)
#define FLASH_SR_PGSERR (1u << 7)
#define FLASH_SR_BSY (1u << 16)
#define FLASH_CR REGISTER(0x40023C10u)
#define FLASH_CR_PG (1u << 0)
#define FLASH_CR_SER (1u << 1)
#define FLASH_CR_SNB_Pos 3
#define FLASH_CR_PSIZE_Pos 8
#define FLASH_CR_STRT (1u << 16)
#define FLASH_CR_LOCK (1u << 31)

#define GPIOA_IDR REGISTER(0x40020010u)
#define GPIOA_IDR_IDR0 (1u << 0)

#endif
