/* Cycles and RAM of each kernel. The kernels are static functions, so this program includes the
 * implementation's source, and gets them with its parameters and its choice of assembly. */
#include "sign.c"

#include "dilithium/extras/kronecker.h"
#include "dilithium/extras/small_ntt.h"
#include "keccakf1600.h"
#include "wire.h"

#ifndef DILITHIUM_MLDSA_PRODUCTS_H
#error "only an implementation built on common/dilithium has these kernels"
#endif

enum { SHAKE128_BLOCK_BYTES = 168, LABEL_BYTES = 64 };

static operation op;
/* The scratch of a kernel is the operation's polynomial, and the hash state that follows it. */
enum { SCRATCH_WORDS = N + QUARTER };
static uint32_t *const scratch = (uint32_t *)((uint8_t *)&op + offsetof(operation, poly));
#define SCHEME parameters_of(ALGORITHM)
static uint64_t keccak_state[25];
static uint32_t row_sum[POLY24_WORDS], matrix_entry[POLY24_WORDS];
static int32_t last_product[N];
static challenge c;
static uint8_t s_operand[PACKED_BYTES(4)], t0_operand[PACKED_BYTES(D)];

static void run_nothing(void)
{
}

static void run_permutation(void)
{
    KeccakF1600_StatePermute(keccak_state);
}

static void run_extraction(void)
{
    KeccakF1600_StateExtractBytes(keccak_state, (uint8_t *)row_sum, 0, SHAKE128_BLOCK_BYTES);
}

static void run_ntt(void)
{
    ntt(op.poly);
}

static void run_inverse_ntt(void)
{
    inverse_ntt(op.poly);
}

static void run_mac(void)
{
    multiply_accumulate(row_sum, (const uint8_t *)matrix_entry, op.poly, N);
}

static void run_sparse(void)
{
    multiply_c_s_sparse(SCHEME, op.poly, op.xof.quarter, &c, s_operand);
}

static void run_small_ntt(void)
{
    multiply_c_s_small_ntt(SCHEME, op.poly, &c, s_operand);
}

static void run_kronecker(void)
{
    multiply_c_s_kronecker(&op, &c, s_operand);
}

static void run_t0_ntt(void)
{
    bit_unpack(SCHEME, ENCODING_T0, op.poly, t0_operand, N);
    multiply_c_t0(&op, op.poly, &c, NULL);
}

/* Volatile, so that no kernel is inlined into the code that measures it. */
static void (*volatile kernel)(void);

/* Operands from the scheme's own samplers, on fixed seeds. A has no candidate to reject. */
static void make_operands(void)
{
    static const uint8_t seed[RHO_PRIME_BYTES];
    op.p = SCHEME;
    rej_bounded_poly(&op, s_operand, seed, 0, (uint8_t *)op.poly);
    sample_in_ball(&op, &c, seed, (uint8_t *)op.poly);
    rej_ntt_poly(&op, (uint8_t *)matrix_entry, seed, 0, 0);
    memcpy(t0_operand, matrix_entry, sizeof t0_operand);
}

/* A small paint is also a valid input of the transforms. */
static void paint_scratch(uint32_t paint)
{
    for (unsigned i = 0; i < SCRATCH_WORDS; i++)
        scratch[i] = paint;
}

static __attribute__((noinline)) uint64_t time_kernel(void)
{
    uint64_t start = hal_get_time();
    kernel();
    return hal_get_time() - start;
}

static void send_figure(const char *name, const char *unit, uint64_t value)
{
    char label[LABEL_BYTES];
    wire_value(strcat(strcpy(label, name), unit), value);
}

static void report_kernel(const char *name, void (*run)(void))
{
    kernel = run_nothing;
    uint64_t overhead = time_kernel();
    kernel = run;
    paint_scratch(1);
    send_figure(name, " cycles:", time_kernel() - overhead);

    paint_scratch(1);
    hal_spraystack();
    kernel();
    send_figure(name, " stack usage:", hal_checkstack());
}

/* Returns whether the product differs from the one before it. */
static bool report_product(const char *name, void (*run)(void))
{
    bool touched[SCRATCH_WORDS] = {false};
    unsigned words = 0;

    report_kernel(name, run);
    for (uint32_t paint = 1; paint <= 2; paint++) { /* a word may be written with one of the two */
        paint_scratch(paint);
        kernel();
        for (unsigned i = 0; i < SCRATCH_WORDS; i++)
            touched[i] |= scratch[i] != paint;
    }
    for (unsigned i = 0; i < SCRATCH_WORDS; i++)
        words += touched[i];
    send_figure(name, " scratch bytes:", 4 * words);

    bool differs = memcmp(last_product, op.poly, sizeof last_product) != 0;
    memcpy(last_product, op.poly, sizeof last_product);
    return differs;
}

int main(void)
{
    hal_setup(CLOCK_BENCHMARK);
    wire_begin();
    make_operands();

    report_kernel("Keccak permutation", run_permutation);
    report_kernel("extracting 168 bytes", run_extraction);
    report_kernel("NTT", run_ntt);
    report_kernel("inverse NTT", run_inverse_ntt);
    report_kernel("multiply-accumulate", run_mac);

    report_product("c*s by sparse schoolbook", run_sparse);
    bool differs = report_product("c*s by small NTT", run_small_ntt);
    differs |= report_product("c*s by Kronecker", run_kronecker);
    if (differs || op.status != DILITHIUM_OK)
        hal_send_str("ERROR the ways to compute c*s disagree");
    report_product("c*t0 by NTT", run_t0_ntt);

    wire_end_iteration();
    wire_end();
    return 0;
}
