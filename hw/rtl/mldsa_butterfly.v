// One butterfly mod q, nine cycles deep. The forward one is also the multiply-and-add.
//
//   forward:  sum = a + b * w    difference = a - b * w
//   inverse:  sum = a + b        difference = (a - b) * w
module mldsa_butterfly (
    input  wire        clk,
    input  wire        inverse,  // must not change while values are under way
    input  wire [22:0] a,
    input  wire [22:0] b,
    input  wire [22:0] w,
    output reg  [22:0] sum,
    output reg  [22:0] difference
);
  wire [22:0] first_sum, first_difference, product, addend_then, last_sum, last_difference;
  reg [22:0] addend, factor, root;

  mldsa_mod_add first_add (
      .a  (a),
      .b  (inverse ? b : 23'd0),
      .sum(first_sum)
  );
  // b - a, since the last subtraction negates it.
  mldsa_mod_sub first_sub (
      .a(b),
      .b(inverse ? a : 23'd0),
      .difference(first_difference)
  );

  mldsa_multiplier multiplier (
      .clk(clk),
      .a(factor),
      .b(root),
      .product(product)
  );
  mldsa_delay #(
      .BITS  (23),
      .CYCLES(7)
  ) beside_multiplier (
      .clk(clk),
      .value(addend),
      .delayed(addend_then)
  );

  mldsa_mod_add last_add (
      .a  (addend_then),
      .b  (inverse ? 23'd0 : product),
      .sum(last_sum)
  );
  mldsa_mod_sub last_sub (
      .a(inverse ? 23'd0 : addend_then),
      .b(product),
      .difference(last_difference)
  );

  always @(posedge clk) begin
    {addend, factor, root} <= {first_sum, first_difference, w};
    {sum, difference} <= {last_sum, last_difference};
  end
endmodule
