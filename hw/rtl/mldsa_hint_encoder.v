`include "mldsa_defs.vh"

// HintBitPack, Algorithm 20, into bytes that were cleared before. It takes a bit a cycle, whatever
// the bit, and needs a cycle's gap between rows to write the count.
module mldsa_hint_encoder (
    input  wire        clk,
    input  wire        clear,     // before each signature's first row
    input  wire        valid,
    input  wire        hint,
    output reg  [ 3:0] write,
    output reg  [11:0] address,
    output reg  [ 7:0] entry,
    output wire        too_many
);
  reg [7:0] position, count;
  reg [2:0] row;
  reg row_ended;

  wire put = valid && hint && count != `MLDSA_OMEGA;
  wire [7:0] offset = row_ended ? `MLDSA_OMEGA + {5'd0, row} : count;

  assign too_many = valid && hint && count == `MLDSA_OMEGA;

  always @(posedge clk)
    if (clear) begin
      {position, count, row, row_ended} <= 20'd0;
      {write, address, entry} <= 24'd0;
    end else begin
      if (valid) position <= position + 8'd1;
      if (put) count <= count + 8'd1;
      if (row_ended) row <= row + 3'd1;
      row_ended <= valid && position == 8'd255;

      write <= {3'd0, put || row_ended} << offset[1:0];
      address <= `MLDSA_ADDRESS_HINTS + {6'd0, offset[7:2]};
      entry <= row_ended ? count : position;
    end
endmodule
