`include "mldsa_defs.vh"

// The arithmetic units side by side, for arithmetic_bench.cpp: a rounding unit for each finish.
module arithmetic_bench (
    input  wire        clk,
    input  wire [22:0] r,
    input  wire [22:0] addend,
    input  wire        hint,
    output wire [19:0] s,
    output wire [19:0] t0,
    output wire [19:0] t1,
    output wire [19:0] z,
    output wire [19:0] w1,
    output wire [19:0] used_hint,
    output wire [19:0] made_hint,
    output wire        r0_too_large,
    output wire        z_too_large,
    output wire        packed_z_too_large,
    output wire [22:0] low,
    output wire [22:0] high,
    input  wire        inverse,
    input  wire [22:0] a,
    input  wire [22:0] b,
    input  wire [22:0] w,
    output wire [22:0] sum,
    output wire [22:0] difference
);
  wire [19:0] fields[0:9];
  wire [9:0] too_large;

  genvar finish;
  for (finish = 0; finish < 10; finish = finish + 1) begin : finishes
    mldsa_rounding rounding (clk, finish[3:0], addend, hint, r, fields[finish], too_large[finish]);
  end

  assign s = fields[`MLDSA_FINISH_PACK_S];
  assign t0 = fields[`MLDSA_FINISH_PACK_T0];
  assign t1 = fields[`MLDSA_FINISH_PACK_T1];
  assign z = fields[`MLDSA_FINISH_PACK_Z];
  assign w1 = fields[`MLDSA_FINISH_PACK_W1];
  assign used_hint = fields[`MLDSA_FINISH_USE_HINT];
  assign made_hint = fields[`MLDSA_FINISH_MAKE_HINT];
  assign r0_too_large = too_large[`MLDSA_FINISH_CHECK_R0];
  assign z_too_large = too_large[`MLDSA_FINISH_CHECK_Z];
  assign packed_z_too_large = too_large[`MLDSA_FINISH_PACK_Z];

  mldsa_split low_digit (r, 1'b0, low);
  mldsa_split high_digit (r, 1'b1, high);
  mldsa_butterfly butterfly (clk, inverse, a, b, w, sum, difference);
endmodule
