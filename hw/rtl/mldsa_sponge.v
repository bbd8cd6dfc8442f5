// SHAKE128 and SHAKE256: clear, put words and then bytes, pad, and take words. A full or spent
// block is permuted at once, which keeps `ready` or `out_valid` low for 24 cycles.
module mldsa_sponge (
    input  wire        clk,
    input  wire        clear,
    input  wire        shake128,   // read while `clear` is high
    output wire        ready,      // for one of the next three
    input  wire        put_word,   // only at a multiple of four bytes
    input  wire        put_byte,
    input  wire        pad,
    input  wire [31:0] in_word,
    input  wire [ 7:0] in_byte,
    output reg         squeezing,
    output reg  [31:0] out_word,
    output reg         out_valid,
    input  wire        out_take
);
  reg wide, permuting, closing;
  reg [4:0] round;
  reg [5:0] index;
  reg [1:0] lane;

  wire [5:0] last = wide ? 6'd41 : 6'd33;
  wire fetch = squeezing && !permuting && (!out_valid || out_take);
  wire advance = put_word || (put_byte && lane == 2'd3) || closing || fetch;
  wire [31:0] placed = {24'd0, pad ? 8'h1f : in_byte} << {lane, 3'd0};
  wire [31:0] word;

  assign ready = !permuting && !closing;

  mldsa_keccak keccak (
      .clk(clk),
      .clear(clear),
      .permute(permuting),
      .round(round),
      .index(index),
      .mix(put_word || put_byte || pad || closing),
      .data(closing ? 32'h8000_0000 : put_word ? in_word : placed),
      .word(word)
  );

  always @(posedge clk)
    if (clear) begin
      wide <= shake128;
      {permuting, closing, squeezing, out_valid} <= 4'd0;
      round <= 5'd0;
      index <= 6'd0;
      lane <= 2'd0;
      out_word <= 32'd0;
    end else begin
      if (permuting) begin
        round <= round == 5'd23 ? 5'd0 : round + 5'd1;
        permuting <= round != 5'd23;
      end
      if (advance) begin
        index <= index == last ? 6'd0 : index + 6'd1;
        permuting <= index == last;
      end
      if (put_byte) lane <= lane + 2'd1;

      // The padding takes two cycles: its first byte here, then its last bit at the block's end.
      closing <= pad;
      if (pad) index <= last;
      if (closing) squeezing <= 1'b1;

      if (fetch) out_word <= word;
      out_valid <= fetch || (out_valid && !out_take);
    end
endmodule
