`include "mldsa_defs.vh"

// HintBitUnpack, Algorithm 21, a row at a time and in order: gives the row's 256 hint bits.
//
// It walks the positions upwards and uses an index when it meets it. An index that repeats or falls
// is never met, and a count that falls is already passed, so either leaves `used` off the count.
module mldsa_hint_decoder (
    input  wire        clk,
    input  wire        clear,
    input  wire        run,      // high until `done`
    input  wire [ 2:0] row,
    output wire [11:0] address,
    input  wire [31:0] word,     // what the buffer had at the last cycle's address
    output reg         hint,
    output reg         valid,
    output wire        done,
    output reg         malformed
);
  localparam [1:0] COUNT = 2'd0, WALK = 2'd1, CHECK = 2'd2, PADDING = 2'd3;

  reg [1:0] state, lane;
  reg [7:0] count, used, position;
  reg settled;  // `word` answers the present address

  wire [7:0] offset = state == COUNT ? `MLDSA_OMEGA + {5'd0, row} : used;
  wire [7:0] entry = word[{lane, 3'd0}+:8];
  wire met = used < count && entry == position;

  assign address = `MLDSA_ADDRESS_HINTS + {6'd0, offset[7:2]};
  assign done = state == PADDING && (row != 3'd7 || used >= `MLDSA_OMEGA);

  always @(posedge clk) begin
    {hint, valid, malformed} <= 3'd0;
    lane <= offset[1:0];
    settled <= 1'b1;
    if (clear || !run) begin
      state <= COUNT;
      {count, position, settled} <= 17'd0;
      if (clear) used <= 8'd0;
    end else if (settled)
      case (state)
        COUNT: begin
          count <= entry;
          if (row == 3'd0) used <= 8'd0;
          {state, settled} <= {WALK, 1'b0};
        end
        WALK: begin
          {hint, valid} <= {met, 1'b1};
          position <= position + 8'd1;
          if (met) {used, settled} <= {used + 8'd1, 1'b0};
          if (position == 8'd255) state <= CHECK;
        end
        CHECK: begin
          malformed <= used != count || count > `MLDSA_OMEGA;
          state <= PADDING;
        end
        PADDING:
        if (!done) begin
          malformed <= entry != 8'd0;
          {used, settled} <= {used + 8'd1, 1'b0};
        end
      endcase
  end
endmodule
