`include "mldsa_defs.vh"

// The arithmetic engine: two butterflies that transform a polynomial, or pass once over some to
// form a + b * w, which is then stored, checked or packed. microcode/isa.py lists its operations.
//
// The pipeline never stalls, and the time of an operation depends on the instruction alone.
//
//   cycle  0         3         4             13         14    16        18
//          address   RAM data  butterflies   rounding   store packer    buffer write
//
// Its data registers have no reset. They run freely, so a wipe flushes them with the RAM's zeros.
module mldsa_arithmetic (
    input  wire                          clk,
    input  wire                          clear,
    input  wire [                  10:0] wipe_address,
    input  wire                          start,
    input  wire [`MLDSA_ARITHMETIC_BITS] instruction,
    output wire                          busy,
    input  wire                          new_round,
    output wire                          reject,          // pulses
    // The matrix RAM
    output wire [                  12:0] matrix_address,
    input  wire [                  45:0] matrix_data,
    // The buffer RAM
    output wire [                   3:0] write,
    output wire [                  11:0] write_address,
    output wire [                  31:0] write_data
);
  reg [2:0] operation, constant;
  reg [1:0] addend;
  reg [3:0] finish;
  reg [5:0] matrix_slot, upper_slot, lower_slot, target_slot;
  reg [9:0] step;
  reg issuing;
  reg [18:1] valid;  // by cycle

  wire inverse = operation == `MLDSA_ARITHMETIC_INVERSE_NTT;
  wire transforms = operation == `MLDSA_ARITHMETIC_NTT || inverse;
  wire is_row = operation == `MLDSA_ARITHMETIC_ROW;
  wire stores = finish == `MLDSA_FINISH_STORE || finish == `MLDSA_FINISH_CHECK_R0;
  // These two give out a coefficient a cycle, so each word goes through twice.
  wire singly = finish == `MLDSA_FINISH_PACK_Z || finish == `MLDSA_FINISH_MAKE_HINT;
  wire [9:0] last_step = transforms ? 10'd511 : is_row ? 10'd895 : singly ? 10'd255 : 10'd127;

  // The next instruction's first read comes well after the last store.
  assign busy = issuing || valid[13:1] != 13'd0 || (finish != `MLDSA_FINISH_STORE && |valid[18:14]);

  always @(posedge clk)
    if (clear) begin
      {operation, constant, addend, finish} <= 12'd0;
      {matrix_slot, upper_slot, lower_slot, target_slot} <= 24'd0;
      {step, issuing, valid} <= 29'd0;
    end else if (start) begin
      operation <= instruction[`MLDSA_ARITHMETIC_FIELD_OPERATION];
      constant <= instruction[`MLDSA_ARITHMETIC_FIELD_CONSTANT];
      addend <= instruction[`MLDSA_ARITHMETIC_FIELD_ADDEND];
      finish <= instruction[`MLDSA_ARITHMETIC_FIELD_FINISH];
      matrix_slot <= instruction[`MLDSA_ARITHMETIC_FIELD_MATRIX];
      upper_slot <= instruction[`MLDSA_ARITHMETIC_FIELD_UPPER];
      lower_slot <= instruction[`MLDSA_ARITHMETIC_FIELD_LOWER];
      target_slot <= instruction[`MLDSA_ARITHMETIC_FIELD_TARGET_SLOT];
      {issuing, valid} <= {1'b1, 18'd0};
    end else begin
      valid <= {valid[17:1], issuing};
      if (issuing) {issuing, step} <= step == last_step ? 11'd0 : {1'b1, step + 10'd1};
    end

  // Cycle 0: addresses. A row of A takes seven passes, over consecutive slots.
  wire [6:0] ntt_lower, ntt_upper;
  wire [7:0] ntt_root;
  wire ntt_within_words;

  mldsa_ntt_order order (
      .inverse(inverse),
      .step(step[8:0]),
      .lower(ntt_lower),
      .upper(ntt_upper),
      .within_words(ntt_within_words),
      .root(ntt_root)
  );

  wire [2:0] term = is_row ? step[9:7] : 3'd0;
  wire [6:0] pass_word = singly ? step[7:1] : step[6:0];
  wire [6:0] lower_word = transforms ? ntt_lower : pass_word;
  wire [5:0] upper_half = transforms ? ntt_upper[6:1] : pass_word[6:1];
  wire unused = ^{ntt_upper[0], upper_slot[5]};  // the upper word is in the other bank
  wire within_words = transforms && ntt_within_words;
  wire adds_lower = addend == `MLDSA_ADDEND_WHOLE || term != 3'd0;

  wire [8:0] root_address;
  wire [45:0] roots, lower, upper;
  wire [6:0] store_lower;
  wire [5:0] store_upper_half;
  wire within_words_3, adds_lower_3, within_words_13;

  mldsa_delay #(
      .BITS  (22),
      .CYCLES(2)
  ) to_cycle_2 (
      .clk(clk),
      .value({
        matrix_slot + {3'd0, term}, pass_word, inverse, transforms ? ntt_root : {5'b11000, constant}
      }),
      .delayed({matrix_address, root_address})
  );
  mldsa_delay #(
      .BITS  (2),
      .CYCLES(3)
  ) to_cycle_3 (
      .clk(clk),
      .value({within_words, adds_lower}),
      .delayed({within_words_3, adds_lower_3})
  );
  mldsa_delay #(
      .BITS  (14),
      .CYCLES(13)
  ) to_cycle_13 (
      .clk(clk),
      .value({within_words, lower_word, upper_half}),
      .delayed({within_words_13, store_lower, store_upper_half})
  );

  mldsa_roots root_rom (
      .clk(clk),
      .address(root_address),
      .data(roots)
  );

  wire [45:0] sums, differences;

  mldsa_work_ram work (
      .clk(clk),
      .wipe(clear),
      .wipe_address(wipe_address),
      .read_lower({lower_slot, lower_word}),
      .read_upper_row({upper_slot[4:0] + {2'd0, term}, upper_half}),
      .lower(lower),
      .upper(upper),
      .write_lower(valid[13] && stores),
      .write_upper(valid[13] && transforms),
      .lower_address({target_slot, store_lower}),
      .upper_row({target_slot[4:0], store_upper_half}),
      .lower_data({within_words_13 ? differences[22:0] : sums[45:23], sums[22:0]}),
      .upper_data({differences[45:23], within_words_13 ? sums[45:23] : differences[22:0]})
  );

  // Cycles 3 to 16, for each coefficient of a word.
  wire [45:0] a_words = within_words_3 ? {upper[22:0], lower[22:0]} : lower;
  wire [45:0] b_words = within_words_3 ? {upper[45:23], lower[45:23]}
                      : operation == `MLDSA_ARITHMETIC_SCALE_MATRIX ? matrix_data : upper;
  wire [45:0] w_words = is_row ? matrix_data
                      : operation == `MLDSA_ARITHMETIC_MULTIPLY ? lower : roots;
  wire [39:0] fields;
  wire [1:0] too_large;

  genvar lane;
  for (lane = 0; lane < 2; lane = lane + 1) begin : lanes
    wire [22:0] digit;
    reg [22:0] a, b, w;

    mldsa_split split (
        .u(lower[23*lane+:23]),
        .high(addend == `MLDSA_ADDEND_HIGH_DIGIT),
        .digit(digit)
    );

    always @(posedge clk) begin
      a <= adds_lower_3 ? a_words[23*lane+:23] : addend == `MLDSA_ADDEND_NONE ? 23'd0 : digit;
      b <= b_words[23*lane+:23];
      w <= w_words[23*lane+:23];
    end

    mldsa_butterfly butterfly (
        .clk(clk),
        .inverse(inverse),
        .a(a),
        .b(b),
        .w(w),
        .sum(sums[23*lane+:23]),
        .difference(differences[23*lane+:23])
    );

    mldsa_rounding rounding (
        .clk(clk),
        .finish(finish),
        .addend(a),
        .hint(b[0]),
        .r(sums[23*lane+:23]),
        .field(fields[20*lane+:20]),
        .too_large(too_large[lane])
    );
  end

  // Cycle 16: out to the buffer RAM.
  reg odd;
  always @(posedge clk) odd <= valid[16] && singly && !odd;

  wire [19:0] field = odd ? fields[39:20] : fields[19:0];
  wire [11:0] packer_address, hint_address;
  wire [31:0] packer_word;
  wire [7:0] hint_entry;
  wire [3:0] hint_write;
  wire packer_write, too_many;
  wire makes_hints = finish == `MLDSA_FINISH_MAKE_HINT;

  mldsa_packer packer (
      .clk(clk),
      .clear(clear),
      .start(start),
      .first_address(instruction[`MLDSA_ARITHMETIC_FIELD_TARGET]),
      .finish(finish),
      .valid(valid[16]),
      .first(field),
      .second(fields[32:20]),
      .write(packer_write),
      .address(packer_address),
      .word(packer_word)
  );

  mldsa_hint_encoder hint_encoder (
      .clk(clk),
      .clear(clear || new_round),
      .valid(valid[16] && makes_hints),
      .hint(field[0]),
      .write(hint_write),
      .address(hint_address),
      .entry(hint_entry),
      .too_many(too_many)
  );

  assign write = hint_write | {4{packer_write}};
  assign write_address = makes_hints ? hint_address : packer_address;
  assign write_data = makes_hints ? {4{hint_entry}} : packer_word;
  assign reject = (valid[16] && too_large != 2'd0) || too_many;
endmodule
