`include "mldsa_defs.vh"

// What becomes of one result r of the butterflies, three cycles later: the field that encodes it or
// its rounded part, or its hint, and whether it is past its bound.
module mldsa_rounding (
    input  wire        clk,
    input  wire [ 3:0] finish,
    input  wire [22:0] addend,     // the a of r = a + b * w, nine cycles before r
    input  wire        hint,       // likewise; for UseHint
    input  wire [22:0] r,
    output reg  [19:0] field,
    output reg         too_large
);
  localparam [22:0] Z_BOUND = `MLDSA_GAMMA1 - {4'd0, `MLDSA_BETA};
  localparam [22:0] NEGATIVE_Z_TOP = `MLDSA_GAMMA1 + `MLDSA_Q;

  wire [3:0] r1, addend_r1, addend_r1_then;
  wire [18:0] remainder, unused_remainder;
  wire wrapped, unused_wrapped, hint_then;

  mldsa_decompose of_result (
      .clk(clk),
      .r(r),
      .r1(r1),
      .wrapped(wrapped),
      .remainder(remainder)
  );

  // MakeHint is as the standard defines it: whether adding c * t0 changed the high bits.
  mldsa_decompose of_addend (
      .clk(clk),
      .r(addend),
      .r1(addend_r1),
      .wrapped(unused_wrapped),
      .remainder(unused_remainder)
  );
  mldsa_delay #(
      .BITS  (4),
      .CYCLES(9)
  ) addend_delay (
      .clk(clk),
      .value(addend_r1),
      .delayed(addend_r1_then)
  );
  mldsa_delay #(
      .CYCLES(11)
  ) hint_delay (
      .clk(clk),
      .value(hint),
      .delayed(hint_then)
  );

  // Every other field is a part of r + constant, or of its complement: top - r = ~(r - top - 1).
  // Bit 22 tells a small negative r from a small positive one.
  reg [22:0] constant, shifted, shifted_then;
  reg [1:0] z_too_large;

  always @*
    case (finish)
      `MLDSA_FINISH_PACK_S: constant = r[22] ? ~(`MLDSA_Q + 23'd2) : ~23'd2;
      `MLDSA_FINISH_PACK_Z: constant = r[22] ? ~NEGATIVE_Z_TOP : ~`MLDSA_GAMMA1;
      default: constant = 23'd4095;  // Power2Round
    endcase

  wire [3:0] step = !hint_then ? 4'd0 : remainder >= `MLDSA_GAMMA2 ? 4'd1 : -4'd1;
  wire r0_too_large = remainder < `MLDSA_BETA || (wrapped && remainder == `MLDSA_BETA)
                      || remainder >= `MLDSA_GAMMA2 + `MLDSA_GAMMA2 - `MLDSA_BETA - 19'd1;

  always @(posedge clk) begin
    shifted <= r + constant;
    shifted_then <= shifted;
    z_too_large <= {z_too_large[0], r >= Z_BOUND && r <= `MLDSA_Q - Z_BOUND};

    case (finish)
      `MLDSA_FINISH_PACK_S: field <= {17'd0, ~shifted_then[2:0]};
      `MLDSA_FINISH_PACK_T0: field <= {7'd0, ~shifted_then[12:0]};
      `MLDSA_FINISH_PACK_T1: field <= {10'd0, shifted_then[22:13]};
      `MLDSA_FINISH_PACK_Z: field <= ~shifted_then[19:0];
      `MLDSA_FINISH_PACK_W1: field <= {16'd0, r1};
      `MLDSA_FINISH_USE_HINT: field <= {16'd0, r1 + step};
      `MLDSA_FINISH_MAKE_HINT: field <= {19'd0, r1 != addend_r1_then};
      default: field <= 20'd0;
    endcase

    case (finish)
      `MLDSA_FINISH_PACK_Z, `MLDSA_FINISH_CHECK_Z: too_large <= z_too_large[1];
      `MLDSA_FINISH_CHECK_R0: too_large <= r0_too_large;
      default: too_large <= 1'b0;
    endcase
  end
endmodule
