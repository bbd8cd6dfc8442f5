// Cuts a stream of words into fields of `width` bits, one a cycle. `field` is not masked: the bits
// above the width are those that follow. It looks one word ahead, also past the last field.
module mldsa_unpacker (
    input  wire        clk,
    input  wire        clear,
    input  wire [ 4:0] width,       // at most 24
    input  wire        pause,
    input  wire [31:0] word,
    input  wire        word_valid,
    output wire        word_take,
    output reg  [22:0] field,       // stays until the next
    output reg         field_valid
);
  reg [31:0] held;
  reg loaded;
  reg [4:0] offset;

  wire [54:0] window = {word[22:0], held};
  wire [5:0] reach = {1'b0, offset} + {1'b0, width};
  wire step = loaded && word_valid && !pause;

  assign word_take = !clear && word_valid && (!loaded || (step && reach[5]));

  always @(posedge clk)
    if (clear) begin
      held <= 32'd0;
      loaded <= 1'b0;
      offset <= 5'd0;
      field <= 23'd0;
      field_valid <= 1'b0;
    end else begin
      if (word_take) begin
        held   <= word;
        loaded <= 1'b1;
      end
      if (step) begin
        field  <= window[{1'b0, offset}+:23];
        offset <= reach[4:0];
      end
      field_valid <= step;
    end
endmodule
