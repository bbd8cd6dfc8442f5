`include "mldsa_defs.vh"

// Decompose, Algorithm 36, for gamma2 = (q - 1) / 32, in two cycles and without a multiplier.
//
// It divides r + gamma2 - 1 by 2 * gamma2 = 512 * 1023. Above the low nine bits, the dividend is
// 1024 * a + b = 1023 * a + (a + b), and a + b is less than twice 1023.
module mldsa_decompose (
    input  wire        clk,
    input  wire [22:0] r,
    output reg  [ 3:0] r1,
    output reg         wrapped,   // the quotient was 16, so r1 is 0 and r0 is one less
    output reg  [18:0] remainder  // r0 + gamma2 - 1 + wrapped
);
  reg [23:0] dividend;

  wire [4:0] a = dividend[23:19];
  wire [10:0] rest = {1'b0, dividend[18:9]} + {6'd0, a};
  wire [10:0] next = rest + 11'd1;  // bit 10: the rest has reached 1023

  always @(posedge clk) begin
    dividend <= {1'b0, r} + ({5'd0, `MLDSA_GAMMA2} - 24'd1);
    {wrapped, r1} <= a + {4'd0, next[10]};
    remainder <= {next[10] ? next[9:0] : rest[9:0], dividend[8:0]};
  end
endmodule
