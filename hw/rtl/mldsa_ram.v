// A RAM with one write port and one registered read port, as block RAMs have. It has no reset:
// mldsa_wiper clears it. Nothing depends on what a read gives of a word as it is being written.
module mldsa_ram #(
    parameter ADDRESS_BITS = 11,
    parameter LANES = 1,  // parts of a word that are written separately
    parameter LANE_BITS = 46
) (
    input  wire                       clk,
    input  wire [          LANES-1:0] write,
    input  wire [   ADDRESS_BITS-1:0] write_address,
    input  wire [LANES*LANE_BITS-1:0] write_data,
    input  wire                       read,
    input  wire [   ADDRESS_BITS-1:0] read_address,
    output reg  [LANES*LANE_BITS-1:0] read_data
);
  (* no_rw_check *)
  reg [LANES*LANE_BITS-1:0] words[0:(1<<ADDRESS_BITS)-1];
  integer lane;

  always @(posedge clk) begin
    for (lane = 0; lane < LANES; lane = lane + 1)
      if (write[lane])
        words[write_address][lane*LANE_BITS+:LANE_BITS] <= write_data[lane*LANE_BITS+:LANE_BITS];
    if (read) read_data <= words[read_address];
  end
endmodule
