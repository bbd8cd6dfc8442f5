`include "mldsa_defs.vh"

// Counts through the addresses that a wipe clears, in all RAMs at once.
//
// A full wipe takes 8,192 cycles, the depth of the matrix RAM. Its last 2,048 are enough for the
// secrets: they cover the work RAM, the top quarter of the matrix RAM and the top half of the
// buffer RAM, and microcode/layout.py keeps secrets there.
module mldsa_wiper (
    input  wire        clk,
    input  wire        reset,
    input  wire        start,
    input  wire [ 1:0] scope,
    output reg         wiping,
    output reg  [12:0] address,
    output wire        wipe_buffer
);
  reg spare_key;

  assign wipe_buffer = wiping && !(spare_key && address[11:0] < `MLDSA_END_SK);

  always @(posedge clk)
    if (reset) {wiping, spare_key, address} <= 15'd0;
    else if (start) begin
      wiping <= 1'b1;
      spare_key <= scope == `MLDSA_SCOPE_SECRETS_BUT_KEY;
      address <= scope == `MLDSA_SCOPE_EVERYTHING ? 13'd0 : 13'd6144;
    end else if (wiping) {wiping, address} <= {address != 13'd8191, address + 13'd1};
endmodule
