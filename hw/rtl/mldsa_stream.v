`include "mldsa_defs.vh"

// The stream engine: everything that is bytes on the way in. It hashes, copies within the buffer
// RAM, and samples or decodes polynomials into the matrix RAM. microcode/isa.py lists its
// operations.
module mldsa_stream (
    input  wire                      clk,
    input  wire                      clear,
    input  wire [               7:0] wipe_address,
    input  wire                      start,
    input  wire [`MLDSA_STREAM_BITS] instruction,
    output wire                      busy,
    input  wire [              15:0] kappa,
    output wire                      malformed,       // pulses
    output wire                      mismatch,
    output wire                      short_context,
    // The message
    input  wire                      pure_form,
    input  wire [               7:0] context_length,
    output wire                      message_open,
    output wire                      message_ready,
    input  wire                      message_put,
    input  wire [               7:0] message_byte,
    input  wire                      message_end,
    // The buffer RAM
    output wire                      read,
    output wire [              11:0] read_address,
    input  wire [              31:0] read_data,
    output wire                      write,
    output wire [              11:0] write_address,
    output wire [              31:0] write_data,
    // The matrix RAM
    output wire                      matrix_write,
    output wire [              12:0] matrix_address,
    output wire [              45:0] matrix_data
);
  localparam [3:0] IDLE = 4'd0, PREPARE = 4'd1, ABSORB = 4'd2, NONCE_LOW = 4'd3, NONCE_HIGH = 4'd4;
  localparam [3:0] MESSAGE = 4'd5, PAD = 4'd6, MOVE = 4'd7, SAMPLE = 4'd8, HINTS = 4'd9;

  reg [3:0] state, operation;
  reg [2:0] format;
  reg fresh;
  reg [11:0] source;
  reg [15:0] target;  // an address, two bytes to absorb, or a row of hints
  reg [7:0] left;  // words, or bytes of context
  reg [5:0] slot;

  wire expands = operation == `MLDSA_STREAM_EXPAND;
  wire compares = operation == `MLDSA_STREAM_COMPARE;
  wire squeezes = operation == `MLDSA_STREAM_SQUEEZE || compares;
  wire is_message = operation == `MLDSA_STREAM_MESSAGE;
  wire is_ball = format == `MLDSA_FORMAT_BALL;
  wire has_nonce = operation == `MLDSA_STREAM_ABSORB_SEED || (expands && !is_ball);
  wire sampling = state == SAMPLE;

  assign busy = state != IDLE;

  // The two sources of words: the sponge, and the buffer RAM, read ahead by one.
  wire sponge_ready, squeezing, sponge_valid, unpacker_take;
  wire [31:0] sponge_word;
  reg read_valid;

  wire from_sponge = expands || squeezes;
  wire [31:0] word = from_sponge ? sponge_word : read_data;
  wire word_valid = from_sponge ? sponge_valid : read_valid;
  wire absorb = state == ABSORB && read_valid && sponge_ready;
  wire move = state == MOVE && word_valid && read_valid;
  wire read_ahead = (state == ABSORB || state == MOVE || sampling)
                    && (!read_valid || absorb || move || unpacker_take);
  wire put_nonce = (state == NONCE_LOW || state == NONCE_HIGH) && sponge_ready;

  mldsa_sponge sponge (
      .clk(clk),
      .clear(clear || (state == PREPARE && fresh)),
      .shake128(expands && format == `MLDSA_FORMAT_UNIFORM),
      .ready(sponge_ready),
      .put_word(absorb),
      .put_byte(put_nonce || message_put),
      .pad(state == PAD && sponge_ready),
      .in_word(read_data),
      .in_byte(message_open ? message_byte : state == NONCE_LOW ? target[7:0] : target[15:8]),
      .squeezing(squeezing),
      .out_word(sponge_word),
      .out_valid(sponge_valid),
      .out_take(from_sponge && (move || unpacker_take))
  );

  assign message_open = state == MESSAGE;
  assign message_ready = message_open && sponge_ready;
  assign short_context = message_end && left != 8'd0;

  assign write = move;
  assign write_address = target[11:0];
  assign write_data = operation == `MLDSA_STREAM_CLEAR ? 32'd0
                    : operation == `MLDSA_STREAM_COMPLEMENT ? ~word : word;
  assign mismatch = move && compares && sponge_word != read_data;

  // The three sources of coefficients. Those not in use give zero.
  wire [4:0] width;
  wire [22:0] field, sampled, challenge;
  wire [11:0] hint_address;
  wire field_valid, sampled_valid, challenge_valid, hint, hint_valid, hints_done;

  mldsa_unpacker unpacker (
      .clk(clk),
      .clear(clear || !sampling),
      .width(width),
      .pause(is_ball && field_valid),
      .word(word),
      .word_valid(word_valid),
      .word_take(unpacker_take),
      .field(field),
      .field_valid(field_valid)
  );

  mldsa_sampler sampler (
      .clk(clk),
      .clear(clear || !sampling),
      .format(format),
      .width(width),
      .field(field),
      .field_valid(field_valid),
      .coefficient(sampled),
      .valid(sampled_valid)
  );

  mldsa_ball ball (
      .clk(clk),
      .wipe(clear),
      .wipe_address(wipe_address),
      .run(sampling && is_ball),
      .j(field[7:0]),
      .j_valid(field_valid),
      .coefficient(challenge),
      .valid(challenge_valid)
  );

  mldsa_hint_decoder hint_decoder (
      .clk(clk),
      .clear(clear),
      .run(state == HINTS),
      .row(target[2:0]),
      .address(hint_address),
      .word(read_data),
      .hint(hint),
      .valid(hint_valid),
      .done(hints_done),
      .malformed(malformed)
  );

  assign read = read_ahead || state == HINTS;
  assign read_address = state == HINTS ? hint_address : source;

  // Coefficients go to the matrix RAM in pairs.
  reg [7:0] position;
  reg [22:0] previous;
  wire [22:0] coefficient = sampled | challenge | {22'd0, hint};
  wire emit = (sampling && (sampled_valid || challenge_valid)) || hint_valid;

  assign matrix_write = emit && position[0];
  assign matrix_address = {slot, position[7:1]};
  assign matrix_data = {coefficient, previous};

  always @(posedge clk)
    if (clear) begin
      {state, operation, format, fresh, read_valid} <= {IDLE, 9'd0};
      {source, target, left, slot} <= 42'd0;
      {position, previous} <= 31'd0;
    end else begin
      if (read_ahead) {source, read_valid} <= {source + 12'd1, 1'b1};
      if (absorb || move || (message_put && left != 8'd0)) left <= left - 8'd1;
      if (move) target[11:0] <= target[11:0] + 12'd1;
      if (emit) {position, previous} <= {position + 8'd1, coefficient};

      case (state)
        IDLE:
        if (start) begin
          operation <= instruction[`MLDSA_STREAM_FIELD_OPERATION];
          format <= instruction[`MLDSA_STREAM_FIELD_FORMAT];
          fresh <= instruction[`MLDSA_STREAM_FIELD_FRESH];
          source <= instruction[`MLDSA_STREAM_FIELD_SOURCE];
          target <= {4'd0, instruction[`MLDSA_STREAM_FIELD_TARGET]};
          left <= instruction[`MLDSA_STREAM_FIELD_WORDS];
          slot <= instruction[`MLDSA_STREAM_FIELD_SLOT];
          read_valid <= 1'b0;
          state <= PREPARE;
        end
        PREPARE:
        case (operation)
          `MLDSA_STREAM_ABSORB, `MLDSA_STREAM_ABSORB_SEED: state <= ABSORB;
          `MLDSA_STREAM_EXPAND: begin
            if (format == `MLDSA_FORMAT_Z) target <= target + kappa;
            state <= ABSORB;
          end
          `MLDSA_STREAM_MESSAGE: begin
            target <= {context_length, 8'd0};
            left   <= context_length;
            state  <= pure_form ? NONCE_LOW : MESSAGE;
          end
          `MLDSA_STREAM_UNPACK: state <= SAMPLE;
          `MLDSA_STREAM_HINTS: state <= HINTS;
          default: state <= squeezes && !squeezing ? PAD : MOVE;
        endcase
        ABSORB: if (absorb && left == 8'd1) state <= has_nonce ? NONCE_LOW : expands ? PAD : IDLE;
        NONCE_LOW: if (sponge_ready) state <= NONCE_HIGH;
        NONCE_HIGH: if (sponge_ready) state <= is_message ? MESSAGE : expands ? PAD : IDLE;
        MESSAGE: if (message_end) state <= IDLE;
        PAD: if (sponge_ready) state <= expands ? SAMPLE : MOVE;
        MOVE: if (move && left == 8'd1) state <= IDLE;
        SAMPLE: if (emit && position == 8'd255) state <= IDLE;
        HINTS: if (hints_done) state <= IDLE;
        default: state <= IDLE;
      endcase
    end
endmodule
