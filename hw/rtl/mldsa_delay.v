// Delays a value by CYCLES, at least 2. It has no reset, so that it fits shift-register LUTs.
module mldsa_delay #(
    parameter BITS   = 1,
    parameter CYCLES = 2
) (
    input  wire            clk,
    input  wire [BITS-1:0] value,
    output wire [BITS-1:0] delayed
);
  reg [BITS*CYCLES-1:0] stages;

  always @(posedge clk) stages <= {stages[BITS*(CYCLES-1)-1:0], value};
  assign delayed = stages[BITS*(CYCLES-1)+:BITS];
endmodule
