`include "mldsa_defs.vh"

// Signing keeps s1 - 2^10 * s2 as one polynomial, so one product and one inverse NTT give both
// c * s1 and c * s2. This takes them apart: from u = low + 2^10 * high (mod q) it gives either
// digit, mod q. Both must lie in [-512, 512). They are within 120 for a valid key, and within 300
// whatever the bits of its s1 and s2.
module mldsa_split (
    input  wire [22:0] u,
    input  wire        high,
    output wire [22:0] digit
);
  localparam [22:0] BIAS = {3'd0, 10'd512, 10'd512};
  localparam [22:0] NEGATIVE_BIAS = BIAS - `MLDSA_Q;
  localparam [22:0] LEAST = `MLDSA_Q - 23'd512;

  wire unused = ^u[21:20];  // as bit 22: all set if u stands for a negative number
  wire [19:0] biased = u[19:0] + (u[22] ? NEGATIVE_BIAS[19:0] : BIAS[19:0]);
  wire [9:0] chosen = high ? biased[19:10] : biased[9:0];

  assign digit = chosen[9] ? {14'd0, chosen[8:0]} : LEAST + {14'd0, chosen[8:0]};
endmodule
