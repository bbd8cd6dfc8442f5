// The Keccak-f[1600] state of FIPS 202, a round a cycle. Its rate is reached in place, 32 bits at
// a time, so there is no input or output buffer.
module mldsa_keccak (
    input  wire        clk,
    input  wire        clear,
    input  wire        permute,  // apply round number `round`
    input  wire [ 4:0] round,
    input  wire [ 5:0] index,    // a word of the rate, below 42
    input  wire        mix,      // XOR `data` into that word; never together with `permute`
    input  wire [31:0] data,
    output wire [31:0] word
);
  // The offsets of rho, from lane (4, 4) down to lane (0, 0).
  localparam [149:0] OFFSETS = {
    {6'd14, 6'd56, 6'd61, 6'd2, 6'd18},
    {6'd8, 6'd21, 6'd15, 6'd45, 6'd41},
    {6'd39, 6'd25, 6'd43, 6'd10, 6'd3},
    {6'd20, 6'd55, 6'd6, 6'd44, 6'd36},
    {6'd27, 6'd28, 6'd62, 6'd1, 6'd0}
  };

  // rc(0) to rc(167) of Algorithm 5: seven bits for each round.
  function [167:0] constant_bits(input [7:0] first);
    reg [7:0] r;
    integer t;
    begin
      r = first;
      for (t = 0; t < 168; t = t + 1) begin
        constant_bits[t] = r[0];
        r = {r[6:0], 1'b0} ^ (r[7] ? 8'h71 : 8'h00);
      end
    end
  endfunction
  localparam [167:0] RC = constant_bits(8'h01);

  function [63:0] rotate(input [63:0] lane, input [5:0] by);
    rotate = (lane << by) | (lane >> (7'd64 - {1'b0, by}));
  endfunction

  // Release 5.020 of the linter, as in Ubuntu 24.04, takes a function's variables for registers.
  /* verilator lint_off BLKSEQ */
  function [1599:0] one_round(input [1599:0] a, input [6:0] rc);
    reg [319:0] c, d;
    reg [1599:0] b;
    integer x, y;
    begin
      c = a[0+:320] ^ a[320+:320] ^ a[640+:320] ^ a[960+:320] ^ a[1280+:320];
      for (x = 0; x < 5; x = x + 1)  // theta
        d[64*x+:64] = c[64*((x+4)%5)+:64] ^ rotate(c[64*((x+1)%5)+:64], 6'd1);
      for (y = 0; y < 5; y = y + 1)  // rho and pi
        for (x = 0; x < 5; x = x + 1)
          b[64*(y+5*((2*x+3*y)%5))+:64] =
              rotate(a[64*(x+5*y)+:64] ^ d[64*x+:64], OFFSETS[6*(x+5*y)+:6]);
      for (y = 0; y < 5; y = y + 1)  // chi
        for (x = 0; x < 5; x = x + 1)
          one_round[64*(x+5*y)+:64] =
              b[64*(x+5*y)+:64] ^ (~b[64*((x+1)%5+5*y)+:64] & b[64*((x+2)%5+5*y)+:64]);
      for (x = 0; x < 7; x = x + 1)  // iota
        one_round[(1<<x)-1] = one_round[(1<<x)-1] ^ rc[x];
    end
  endfunction
  /* verilator lint_on BLKSEQ */

  reg [1599:0] state;
  reg [6:0] round_constant;
  integer r, i;

  always @* begin
    round_constant = 7'd0;
    for (r = 0; r < 24; r = r + 1) if (round == r[4:0]) round_constant = RC[7*r+:7];
  end

  // SHAKE128 never absorbs more than 34 bytes here. So past SHAKE256's 34 words, only the last bit
  // of its padding needs a way in.
  always @(posedge clk)
    if (clear) state <= 1600'd0;
    else if (permute) state <= one_round(state, round_constant);
    else if (mix) begin
      for (i = 0; i < 34; i = i + 1)
        if (index == i[5:0]) state[32*i+:32] <= state[32*i+:32] ^ data;
      if (index == 6'd41) state[1343] <= state[1343] ^ data[31];
    end

  wire [31:0] rate[0:41];
  genvar w;
  for (w = 0; w < 42; w = w + 1) begin : rate_words
    assign rate[w] = state[32*w+:32];
  end
  assign word = rate[index];
endmodule
