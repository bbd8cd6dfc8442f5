/* The STM32WB55's registers. A plain field name is a one-bit mask; _Pos is the position of a wider
 * field's lowest bit.
 *
 * Every address and bit was compared with Include/stm32wb55xx.h in ST's cmsis_device_wb v1.12.2.
 * There, the fields of USART1, GPIOB and AES1 are under USART_, GPIO_ and AES_, and AFRL is AFR[0].
 */
#ifndef STM32WB55_H
#define STM32WB55_H

#include "cortex_m.h"

#define RCC_CR REGISTER(0x58000000u)
#define RCC_CR_HSION (1u << 8)
#define RCC_CR_HSIRDY (1u << 10)
#define RCC_CR_PLLON (1u << 24)
#define RCC_CR_PLLRDY (1u << 25)
#define RCC_CFGR REGISTER(0x58000008u)
#define RCC_CFGR_SW_Pos 0
#define RCC_CFGR_SWS_Pos 2
#define RCC_PLLCFGR REGISTER(0x5800000Cu)
#define RCC_PLLCFGR_PLLSRC_Pos 0
#define RCC_PLLCFGR_PLLN_Pos 8
#define RCC_PLLCFGR_PLLREN (1u << 28)
#define RCC_PLLCFGR_PLLR_Pos 29
#define RCC_AHB2RSTR REGISTER(0x5800002Cu)
#define RCC_AHB2RSTR_AES1RST (1u << 16)
#define RCC_AHB2ENR REGISTER(0x5800004Cu)
#define RCC_AHB2ENR_GPIOBEN (1u << 1)
#define RCC_AHB2ENR_AES1EN (1u << 16)
#define RCC_AHB3ENR REGISTER(0x58000050u)
#define RCC_AHB3ENR_RNGEN (1u << 18)
#define RCC_APB2ENR REGISTER(0x58000060u)
#define RCC_APB2ENR_USART1EN (1u << 14)
#define RCC_CCIPR REGISTER(0x58000088u)
#define RCC_CCIPR_USART1SEL_Pos 0
#define RCC_CRRCR REGISTER(0x58000098u)
#define RCC_CRRCR_HSI48ON (1u << 0)
#define RCC_CRRCR_HSI48RDY (1u << 1)
#define RCC_EXTCFGR REGISTER(0x58000108u)
#define RCC_EXTCFGR_C2HPRE_Pos 4
#define RCC_EXTCFGR_C2HPREF (1u << 17)

#define FLASH_ACR REGISTER(0x58004000u)
#define FLASH_ACR_LATENCY_Pos 0
#define FLASH_ACR_PRFTEN (1u << 8)

#define GPIOB_MODER REGISTER(0x48000400u)
#define GPIOB_MODER_MODE6_Pos 12
#define GPIOB_MODER_MODE7_Pos 14
#define GPIOB_PUPDR REGISTER(0x4800040Cu)
#define GPIOB_PUPDR_PUPD7_Pos 14
#define GPIOB_AFRL REGISTER(0x48000420u)
#define GPIOB_AFRL_AFSEL6_Pos 24
#define GPIOB_AFRL_AFSEL7_Pos 28

#define USART1_CR1 REGISTER(0x40013800u)
#define USART1_CR1_UE (1u << 0)
#define USART1_CR1_RE (1u << 2)
#define USART1_CR1_TE (1u << 3)
#define USART1_BRR REGISTER(0x4001380Cu)
#define USART1_ISR REGISTER(0x4001381Cu)
#define USART1_ISR_ORE (1u << 3)
#define USART1_ISR_RXNE (1u << 5)
#define USART1_ISR_TC (1u << 6)
#define USART1_ISR_TXE (1u << 7)
#define USART1_RDR REGISTER(0x40013824u)
#define USART1_TDR REGISTER(0x40013828u)

#define RNG_CR REGISTER(0x58001000u)
#define RNG_CR_RNGEN (1u << 2)
#define RNG_SR REGISTER(0x58001004u)
#define RNG_SR_DRDY (1u << 0)
#define RNG_SR_CECS (1u << 1)
#define RNG_SR_SECS (1u << 2)
#define RNG_SR_CEIS (1u << 5)
#define RNG_SR_SEIS (1u << 6)
#define RNG_DR REGISTER(0x58001008u)

#define AES1_CR REGISTER(0x50060000u)
#define AES1_CR_EN (1u << 0)
#define AES1_CR_DATATYPE_Pos 1
#define AES1_CR_CHMOD_Pos 5
#define AES1_CR_CCFC (1u << 7)
#define AES1_CR_KEYSIZE (1u << 18)
#define AES1_SR REGISTER(0x50060004u)
#define AES1_SR_CCF (1u << 0)
#define AES1_SR_RDERR (1u << 1)
#define AES1_SR_WRERR (1u << 2)
#define AES1_DINR REGISTER(0x50060008u)
#define AES1_DOUTR REGISTER(0x5006000Cu)
#define AES1_KEYR0 REGISTER(0x50060010u) /* KEYR1 to KEYR3 follow */
#define AES1_IVR0 REGISTER(0x50060020u)  /* IVR1 to IVR3 follow */
#define AES1_KEYR4 REGISTER(0x50060030u) /* KEYR5 to KEYR7 follow */

#endif
