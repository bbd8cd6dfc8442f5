`include "mldsa_defs.vh"

// a - b mod q, for a and b in [0, q).
module mldsa_mod_sub (
    input  wire [22:0] a,
    input  wire [22:0] b,
    output wire [22:0] difference
);
  wire [23:0] whole = {1'b0, a} - {1'b0, b};

  assign difference = whole[22:0] + (whole[23] ? `MLDSA_Q : 23'd0);
endmodule
