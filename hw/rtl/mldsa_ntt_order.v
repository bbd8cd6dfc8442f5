// The order of the NTT, Algorithms 41 and 42, in 512 steps of two butterflies. A word holds two
// neighbouring coefficients, and each step works on two words whose numbers differ in one bit.
//
// A step never needs a result of the 31 before it, so the layers follow each other without a gap.
module mldsa_ntt_order (
    input  wire       inverse,
    input  wire [8:0] step,
    output wire [6:0] lower,
    output wire [6:0] upper,
    output wire       within_words,  // the layer of length 1: each word is a butterfly of its own
    output wire [7:0] root           // an index of mldsa_roots
);
  wire [2:0] layer = step[8:6] ^ {3{inverse}};  // of length 128 >> layer
  wire [5:0] j = step[5:0];
  wire [5:0] below = 6'h3f >> layer;  // the bits below that in which the two words differ

  assign within_words = layer == 3'd7;
  assign lower = {j & ~below, 1'b0} | {1'b0, j & below};
  assign upper = lower | ({below, 1'b1} & ~{1'b0, below});
  assign root = within_words ? {2'b10, j} : {2'b01, j} >> (3'd6 - layer);
endmodule
