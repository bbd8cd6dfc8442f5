`include "mldsa_defs.vh"

// SampleInBall, Algorithm 29. It takes a byte at most every other cycle, shuffles in a small RAM,
// and then gives out the 256 coefficients, which leaves that RAM zero for the next challenge.
//
// Timing shows which bytes are rejected, so it depends on the challenge.
module mldsa_ball (
    input  wire        clk,
    input  wire        wipe,
    input  wire [ 7:0] wipe_address,
    input  wire        run,           // high from the first byte to the last coefficient
    input  wire [ 7:0] j,             // a byte, which stays for the cycle after `j_valid`
    input  wire        j_valid,
    output wire [22:0] coefficient,
    output reg         valid
);
  localparam [7:0] FIRST = 8'd196;  // 256 - tau
  localparam [1:0] SIGNS = 2'd0, SHUFFLE = 2'd1, PLACE = 2'd2, DRAIN = 2'd3;

  reg [1:0] words[0:255];  // {is -1, is +1}
  reg [1:0] state, drained;
  reg [7:0] i;  // counts the eight bytes of signs on its way up to FIRST
  reg [63:0] signs;

  wire [5:0] placed = i[5:0] - FIRST[5:0];
  wire negative = signs[placed];
  wire move = state == SHUFFLE && j_valid && j <= i;
  wire [7:0] read_address = state == DRAIN ? i : j;
  wire [7:0] write_address = wipe ? wipe_address : state == PLACE ? j : i;
  wire [1:0] old = words[read_address];

  always @(posedge clk)
    if (wipe || move || state == PLACE || state == DRAIN)
      words[write_address] <= wipe || state == DRAIN ? 2'd0 : move ? old : {negative, !negative};

  always @(posedge clk)
    if (wipe || !run) begin
      state <= SIGNS;
      i <= FIRST - 8'd8;
      signs <= 64'd0;
      {drained, valid} <= 3'd0;
    end else
      case (state)
        SIGNS:
        if (j_valid) begin
          signs <= {j, signs[63:8]};
          i <= i + 8'd1;
          if (i == FIRST - 8'd1) state <= SHUFFLE;
        end
        SHUFFLE: if (move) state <= PLACE;
        PLACE: begin
          i <= i + 8'd1;
          state <= i == 8'd255 ? DRAIN : SHUFFLE;
        end
        DRAIN: begin
          i <= i + 8'd1;
          {drained, valid} <= {old, 1'b1};
        end
      endcase

  assign coefficient = drained[1] ? `MLDSA_Q - 23'd1 : {22'd0, drained[0]};
endmodule
