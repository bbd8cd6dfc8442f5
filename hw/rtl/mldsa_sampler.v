`include "mldsa_defs.vh"

// Turns fields into coefficients in [0, q), in two cycles: the rejection samplers of ExpandA and
// ExpandS, ExpandMask, and the decoding of s, t0, t1 and z.
//
// Timing shows which digits ExpandS rejects. They are thrown away, and independent of those kept.
module mldsa_sampler (
    input  wire        clk,
    input  wire        clear,
    input  wire [ 2:0] format,
    output reg  [ 4:0] width,
    input  wire [22:0] field,
    input  wire        field_valid,
    output reg  [22:0] coefficient,
    output reg         valid
);
  // The digits 0 to 14 mod 5, the last first.
  localparam [63:0] MOD_5 = 64'h0_43210_43210_43210;

  reg [22:0] masked, value;
  reg [19:0] top;  // if not 0, the field is this less the coefficient
  reg keep, kept;

  always @* begin
    {width, masked, top, keep} = {5'd8, 23'd0, 20'd0, 1'b0};  // the bytes of mldsa_ball
    case (format)
      `MLDSA_FORMAT_UNIFORM: {width, masked, keep} = {5'd24, field, field < `MLDSA_Q};
      `MLDSA_FORMAT_DIGITS: begin
        {width, top, keep} = {5'd4, 20'd2, field[3:0] != 4'd15};
        masked = {20'd0, MOD_5[{field[3:0], 2'd0}+:3]};
      end
      `MLDSA_FORMAT_S:  {width, masked, top, keep} = {5'd3, 20'd0, field[2:0], 20'd2, 1'b1};
      `MLDSA_FORMAT_T0: {width, masked, top, keep} = {5'd13, 10'd0, field[12:0], 20'h01000, 1'b1};
      `MLDSA_FORMAT_T1: {width, masked, keep} = {5'd10, 13'd0, field[9:0], 1'b1};
      `MLDSA_FORMAT_Z:  {width, masked, top, keep} = {5'd20, 3'd0, field[19:0], 20'h80000, 1'b1};
      default: ;
    endcase
  end

  wire [22:0] reflected;
  mldsa_mod_sub reflect (
      .a({3'd0, top}),
      .b(value),
      .difference(reflected)
  );

  always @(posedge clk)
    if (clear) begin
      {value, coefficient} <= 46'd0;
      {kept, valid} <= 2'd0;
    end else begin
      value <= masked;
      kept <= field_valid && keep;
      coefficient <= top != 20'd0 ? reflected : value;
      valid <= kept;
    end
endmodule
