/* The secure element on an STM32F4 Discovery. */
#include "board.h"
#include "discovery_registers.h"
#include "link.h"
#include "randombytes.h"
#include "stm32.h"

/* CLOCK_BENCHMARK makes a real board's cycles comparable with the simulator's. */
#ifndef DS2_CLOCK
#define DS2_CLOCK CLOCK_FAST
#endif

/* Sectors 8 to 11, the upper half of the flash. discovery.ld keeps the program below them. */
#define FIRST_SECTOR 8u
#define SECTOR_WORDS (128u * 1024 / 4)

#define FLASH_KEY_1 0x45670123u
#define FLASH_KEY_2 0xCDEF89ABu
#define FLASH_BY_WORDS (2u << FLASH_CR_PSIZE_Pos) /* needs 2.7 V; the board has 3 V */
#define FLASH_ERRORS \
    (FLASH_SR_OPERR | FLASH_SR_WRPERR | FLASH_SR_PGAERR | FLASH_SR_PGPERR | FLASH_SR_PGSERR)
#define FLASH_POLLS 200000000u /* over 4 s at 168 MHz; an erase takes 1 to 2 s */

/* From the linker. */
extern uint32_t ds2_storage[];
extern char __ram_start[], __stack_limit[], __stack_top[];

const size_t board_sector_words = SECTOR_WORDS;

static uint32_t stack_above_paint;

/* Reading the status and then the data also clears an overrun; the frame then fails its CRC. */
uint8_t board_receive(void)
{
    while (!(USART2_SR & (USART2_SR_RXNE | USART2_SR_ORE))) {
    }
    return (uint8_t)USART2_DR;
}

void board_send(uint8_t byte)
{
    while (!(USART2_SR & USART2_SR_TXE)) {
    }
    USART2_DR = byte;
}

bool board_random(uint8_t *out, size_t length)
{
    return randombytes(out, length) == 0;
}

/* The blue button pulls PA0 high. The pin is an input from reset, and the UART clocks its port. */
bool board_button(void)
{
    return (GPIOA_IDR & GPIOA_IDR_IDR0) != 0;
}

uint32_t board_cycles(void)
{
    return DWT_CYCCNT;
}

uint32_t board_static_bytes(void)
{
    return (uint32_t)((uintptr_t)__stack_limit - (uintptr_t)__ram_start);
}

uint32_t board_stack_bytes(void)
{
    return stack_above_paint + hal_checkstack();
}

const uint32_t *board_sector(enum sector sector)
{
    return ds2_storage + sector * SECTOR_WORDS;
}

static void begin_flash_operation(uint32_t control)
{
    if (FLASH_CR & FLASH_CR_LOCK) {
        FLASH_KEYR = FLASH_KEY_1;
        FLASH_KEYR = FLASH_KEY_2;
    }
    FLASH_SR = FLASH_ERRORS;
    FLASH_CR = FLASH_BY_WORDS | control;
}

/* The core stalls on any fetch from flash while it is busy, so the code need not run from RAM. */
static bool end_flash_operation(void)
{
    uint32_t status, polls = 0;

    __asm__ volatile("dsb" ::: "memory");
    do {
        status = FLASH_SR;
    } while ((status & FLASH_SR_BSY) && ++polls < FLASH_POLLS);
    FLASH_CR = FLASH_CR_LOCK;

    /* What is read back must come from the cells, not from the data cache. */
    const uint32_t access = FLASH_ACR, uncached = access & ~FLASH_ACR_DCEN;
    FLASH_ACR = uncached;
    FLASH_ACR = uncached | FLASH_ACR_DCRST;
    FLASH_ACR = uncached;
    FLASH_ACR = access;
    __asm__ volatile("dsb" ::: "memory");
    return !(status & (FLASH_SR_BSY | FLASH_ERRORS));
}

bool board_erase(enum sector sector)
{
    begin_flash_operation(FLASH_CR_SER | (FIRST_SECTOR + sector) << FLASH_CR_SNB_Pos);
    FLASH_CR |= FLASH_CR_STRT;
    return end_flash_operation();
}

bool board_program(enum sector sector, size_t index, uint32_t word)
{
    volatile uint32_t *cell = ds2_storage + sector * SECTOR_WORDS + index;

    begin_flash_operation(FLASH_CR_PG);
    __asm__ volatile("dsb" ::: "memory"); /* the controller and the cells are on different buses */
    *cell = word;
    return end_flash_operation();
}

int main(void)
{
    hal_setup(DS2_CLOCK);
    stack_above_paint =
        (uint32_t)((uintptr_t)__stack_top - (uintptr_t)__stack_limit) - hal_get_stack_size();
    hal_spraystack();
    link_serve();
}
