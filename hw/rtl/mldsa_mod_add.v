`include "mldsa_defs.vh"

// a + b mod q, for a and b in [0, q).
module mldsa_mod_add (
    input  wire [22:0] a,
    input  wire [22:0] b,
    output wire [22:0] sum
);
  wire [23:0] whole = {1'b0, a} + {1'b0, b};
  wire [23:0] less = whole - {1'b0, `MLDSA_Q};  // in [-q, q), so bit 23 is its sign

  assign sum = less[23] ? whole[22:0] : less[22:0];
endmodule
