`include "mldsa_defs.vh"

// a * b mod q, for a and b in [0, q), seven cycles later. Two DSPs multiply, and shifts and adds
// reduce.
//
// Write the product as h * 2^23 + l, and apply 2^23 = 2^13 - 1 (mod q) until nothing is left above:
//
//   product = l + 2^13 * s - n,   s = h[9:0] + h[19:10] + h[22:20],   n = h + h[22:10] + h[22:20]
//   2^13 * s = 2^13 * f - s[11:10],   f = s[9:0] + s[11:10]
module mldsa_multiplier (
    input  wire        clk,
    input  wire [22:0] a,
    input  wire [22:0] b,
    output reg  [22:0] product
);
  reg [39:0] low_part;
  reg [28:0] high_part;
  reg [45:0] whole;
  reg [22:0] l, n;
  reg [11:0] s;
  reg [10:0] f;
  reg [24:0] d, v;  // signed
  reg  [23:0] folded;

  wire [22:0] h = whole[45:23];  // at most 8,372,232
  wire [13:0] h_top = {1'b0, h[22:10]} + {11'd0, h[22:20]};
  wire [23:0] less = folded - {1'b0, `MLDSA_Q};

  always @(posedge clk) begin
    low_part <= {17'd0, a} * {23'd0, b[16:0]};
    high_part <= {6'd0, a} * {23'd0, b[22:17]};

    whole <= {high_part + {6'd0, low_part[39:17]}, low_part[16:0]};

    l <= whole[22:0];
    s <= {2'd0, h[9:0]} + {2'd0, h[19:10]} + {9'd0, h[22:20]};  // at most 2,053
    n <= h + {9'd0, h_top};  // at most q - 2

    d <= {2'd0, l} - {2'd0, n} - {23'd0, s[11:10]};  // in [-q, 2^23)
    f <= {1'b0, s[9:0]} + {9'd0, s[11:10]};  // at most 2^10

    v <= {d[24:13] + {1'b0, f}, d[12:0]};  // in [-q, 2^24)

    // Take off q times the two top bits, which are -1, 0 or 1: in [0, 2^23 + 2^13).
    folded <= v[23:0] + (v[24] ? {1'b0, `MLDSA_Q} : v[23] ? -{1'b0, `MLDSA_Q} : 24'd0);

    product <= less[23] ? folded[22:0] : less[22:0];
  end
endmodule
