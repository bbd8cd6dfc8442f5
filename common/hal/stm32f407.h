/* The STM32F407's registers (RM0090), named PERIPHERAL_REGISTER_FIELD after ST's STM32F40x.svd.
 * A plain field name is a one-bit mask; _Pos is the position of a wider field's lowest bit. */
#ifndef STM32F407_H
#define STM32F407_H

#include "cortex_m.h"

#define RCC_CR REGISTER(0x40023800u)
#define RCC_CR_HSEON (1u << 16)
#define RCC_CR_HSERDY (1u << 17)
#define RCC_CR_PLLON (1u << 24)
#define RCC_CR_PLLRDY (1u << 25)
#define RCC_PLLCFGR REGISTER(0x40023804u)
#define RCC_PLLCFGR_PLLM0_Pos 0
#define RCC_PLLCFGR_PLLN0_Pos 6
#define RCC_PLLCFGR_PLLP0_Pos 16
#define RCC_PLLCFGR_PLLSRC (1u << 22)
#define RCC_PLLCFGR_PLLQ0_Pos 24
#define RCC_CFGR REGISTER(0x40023808u)
#define RCC_CFGR_SW1 (1u << 1)
#define RCC_CFGR_SWS0 (1u << 2)
#define RCC_CFGR_SWS1 (1u << 3)
#define RCC_CFGR_PPRE1_Pos 10
#define RCC_CFGR_PPRE2_Pos 13
#define RCC_AHB1ENR REGISTER(0x40023830u)
#define RCC_AHB1ENR_GPIOAEN (1u << 0)
#define RCC_AHB2ENR REGISTER(0x40023834u)
#define RCC_AHB2ENR_RNGEN (1u << 6)
#define RCC_APB1ENR REGISTER(0x40023840u)
#define RCC_APB1ENR_USART2EN (1u << 17)

#define FLASH_ACR REGISTER(0x40023C00u)
#define FLASH_ACR_LATENCY_Pos 0
#define FLASH_ACR_PRFTEN (1u << 8)
#define FLASH_ACR_ICEN (1u << 9)
#define FLASH_ACR_DCEN (1u << 10)

#define GPIOA_MODER REGISTER(0x40020000u)
#define GPIOA_MODER_MODER2_Pos 4
#define GPIOA_MODER_MODER3_Pos 6
#define GPIOA_PUPDR REGISTER(0x4002000Cu)
#define GPIOA_PUPDR_PUPDR3_Pos 6
#define GPIOA_AFRL REGISTER(0x40020020u)
#define GPIOA_AFRL_AFRL2_Pos 8
#define GPIOA_AFRL_AFRL3_Pos 12

#define USART2_SR REGISTER(0x40004400u)
#define USART2_SR_ORE (1u << 3)
#define USART2_SR_RXNE (1u << 5)
#define USART2_SR_TC (1u << 6)
#define USART2_SR_TXE (1u << 7)
#define USART2_DR REGISTER(0x40004404u)
#define USART2_BRR REGISTER(0x40004408u)
#define USART2_CR1 REGISTER(0x4000440Cu)
#define USART2_CR1_RE (1u << 2)
#define USART2_CR1_TE (1u << 3)
#define USART2_CR1_UE (1u << 13)

#define RNG_CR REGISTER(0x50060800u)
#define RNG_CR_RNGEN (1u << 2)
#define RNG_SR REGISTER(0x50060804u)
#define RNG_SR_DRDY (1u << 0)
#define RNG_SR_CECS (1u << 1)
#define RNG_SR_SECS (1u << 2)
#define RNG_SR_CEIS (1u << 5)
#define RNG_SR_SEIS (1u << 6)
#define RNG_DR REGISTER(0x50060808u)

#define DBG_DBGMCU_IDCODE REGISTER(0xE0042000u)
#define DBG_DBGMCU_IDCODE_DEV_ID_Pos 0

#endif
