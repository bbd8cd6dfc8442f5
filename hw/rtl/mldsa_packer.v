`include "mldsa_defs.vh"

// BitPack and SimpleBitPack, Algorithms 16 and 17: joins fields into words. It takes two fields a
// cycle, or one of z. Every polynomial ends on a word, so nothing is ever left to flush.
module mldsa_packer (
    input  wire        clk,
    input  wire        clear,
    input  wire        start,
    input  wire [11:0] first_address,
    input  wire [ 3:0] finish,
    input  wire        valid,
    input  wire [19:0] first,
    input  wire [12:0] second,
    output reg         write,
    output reg  [11:0] address,
    output reg  [31:0] word
);
  reg [25:0] bits;
  reg [3:0] width, fill;  // in pairs of bits
  reg [23:0] spill;  // what did not fit the word that is being written

  wire [55:0] placed = {30'd0, bits} << {fill, 1'b0};

  always @(posedge clk)
    if (clear || !valid) {width, bits} <= 30'd0;
    else
      case (finish)
        `MLDSA_FINISH_PACK_S: {width, bits} <= {4'd3, 20'd0, second[2:0], first[2:0]};
        `MLDSA_FINISH_PACK_T0: {width, bits} <= {4'd13, second, first[12:0]};
        `MLDSA_FINISH_PACK_T1: {width, bits} <= {4'd10, 6'd0, second[9:0], first[9:0]};
        `MLDSA_FINISH_PACK_Z: {width, bits} <= {4'd10, 6'd0, first};
        `MLDSA_FINISH_PACK_W1, `MLDSA_FINISH_USE_HINT:
        {width, bits} <= {4'd4, 18'd0, second[3:0], first[3:0]};
        default: {width, bits} <= 30'd0;
      endcase

  always @(posedge clk)
    if (clear) begin
      {write, fill, address} <= 17'd0;
      {spill, word} <= 56'd0;
    end else begin
      {write, fill} <= {1'b0, fill} + {1'b0, width};
      {spill, word} <= placed | {24'd0, write ? {8'd0, spill} : word};
      if (start) address <= first_address;
      else if (write) address <= address + 12'd1;
    end
endmodule
