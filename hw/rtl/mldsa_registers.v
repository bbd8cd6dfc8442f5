`include "mldsa_defs.vh"

// The register map of README.md: decides which accesses are allowed, starts commands, feeds the
// message to the core a byte a cycle, and keeps the status. Addresses count words.
module mldsa_registers (
    input  wire        clk,
    input  wire        reset,
    output reg         irq,
    // From mldsa_axi_slave
    input  wire        write,
    input  wire [13:0] write_address,
    input  wire [31:0] write_data,
    input  wire [ 3:0] write_strobes,
    output wire        write_done,
    output wire        write_refused,
    input  wire        read,
    input  wire [13:0] read_address,
    output reg  [31:0] read_data,
    output reg         read_refused,
    // To mldsa_core
    output reg         zeroise,
    output reg         start,
    output reg  [ 2:0] operation,
    output reg         pure_form,
    output reg         external_mu,
    output reg         hedged,
    output reg         export_key,
    output reg  [ 7:0] context_length,
    input  wire        core_busy,
    input  wire        ended,
    input  wire [ 2:0] outcome,
    input  wire [ 9:0] rounds,
    input  wire        message_open,
    input  wire        message_ready,
    output wire        message_put,
    output wire [ 7:0] message_byte,
    output wire        message_end,
    output wire        message_lost,
    output wire [ 3:0] buffer_write,
    output wire        buffer_read,
    input  wire [31:0] buffer_data
);
  localparam [13:0] ID = 14'd0, VERSION = 14'd1, COMMAND = 14'd2, STATUS = 14'd3, ERROR = 14'd4;
  localparam [13:0] IRQ_ENABLE = 14'd5, ROUNDS = 14'd6, CYCLES = 14'd7;
  localparam [13:0] MSG_WORD = 14'd8, MSG_BYTE = 14'd9, MSG_END = 14'd10;
  localparam [1:0] PURE = 2'd0, EXTERNAL_MU = 2'd2;
  localparam [6:0] NONE = 7'h00, ACCESS = 7'h01, BUSY = 7'h02, BAD_COMMAND = 7'h04;
  localparam [6:0] NO_INPUT = 7'h08, MESSAGE = 7'h10, ROUND_LIMIT = 7'h20, KEY = 7'h40;

  reg commanded, done, valid, malformed, key_readable;
  reg [6:0] errors;
  reg [6:0] irq_enable;
  reg [31:0] cycles;

  wire busy = core_busy || start || zeroise;
  wire message_wanted = message_open && !zeroise;
  wire [6:0] status = {errors != NONE, key_readable, malformed, valid, message_wanted, done, busy};

  function inside_buffer(input [13:0] address, input [11:0] first, input [11:0] beyond);
    inside_buffer = address >= {2'b01, first} && address < {2'b01, beyond};
  endfunction

  function is_public(input [13:0] address);
    is_public = inside_buffer(address, `MLDSA_ADDRESS_PK, `MLDSA_END_PK)
             || inside_buffer(address, `MLDSA_ADDRESS_MU, `MLDSA_END_MU)
             || inside_buffer(address, `MLDSA_ADDRESS_SIG, `MLDSA_END_SIG);
  endfunction

  // The secret inputs. A word counts as written when its last byte is.
  wire to_key = inside_buffer(write_address, `MLDSA_ADDRESS_SK, `MLDSA_END_SK);
  wire to_seed = inside_buffer(write_address, `MLDSA_ADDRESS_SEED, `MLDSA_END_SEED);
  wire to_rnd = inside_buffer(write_address, `MLDSA_ADDRESS_RND, `MLDSA_END_RND);
  wire to_buffer = is_public(write_address) || to_key || to_seed || to_rnd;
  reg [11:0] key_words;
  reg [3:0] seed_words, rnd_words;
  wire has_key = key_words == `MLDSA_END_SK - `MLDSA_ADDRESS_SK;
  wire has_seed = seed_words[3], has_rnd = rnd_words[3];

  // The written word as a command.
  wire [2:0] asked = write_data[2:0];
  wire [1:0] form = write_data[5:4];
  wire asks_hedged = write_data[9];
  wire asks_zeroise = write_data == {29'd0, `MLDSA_COMMAND_ZEROISE};
  reg [31:0] fields;  // the bits that may be set
  reg known, supplied;

  always @* begin
    {known, supplied} = {form != 2'd3, 1'b1};
    fields = form == PURE ? 32'h00ff_0237 : 32'h0000_0237;
    case (asked)
      `MLDSA_COMMAND_KEYGEN: {fields, supplied} = {32'h0000_0107, has_seed};
      `MLDSA_COMMAND_SIGN: supplied = has_key;
      `MLDSA_COMMAND_SIGN_SEED: supplied = has_seed;
      `MLDSA_COMMAND_VERIFY: fields[9] = 1'b0;
      default: known = 1'b0;
    endcase
  end

  // Writes.
  wire whole = write_strobes == 4'hf;
  wire to_command = write_address == COMMAND && whole;
  wire to_bytes = write_address == MSG_WORD || write_address == MSG_BYTE;
  reg [6:0] write_error;

  always @*
    if (to_buffer) write_error = busy ? BUSY : NONE;
    else if (write_address == MSG_BYTE ? !write_strobes[0] : write_address != MSG_WORD && !whole)
      write_error = ACCESS;
    else if (to_bytes || write_address == MSG_END) write_error = message_wanted ? NONE : MESSAGE;
    else if (write_address == STATUS || write_address == ERROR || write_address == IRQ_ENABLE)
      write_error = NONE;
    else if (!to_command) write_error = ACCESS;
    else if (asks_zeroise) write_error = NONE;
    else if (busy) write_error = BUSY;
    else if (!known || (write_data & ~fields) != 32'd0) write_error = BAD_COMMAND;
    else if (!supplied || (asks_hedged && !has_rnd)) write_error = NO_INPUT;
    else write_error = NONE;

  assign write_refused = write_error != NONE;
  wire accepted = write && !write_refused;

  // Only a write of message bytes takes more than a cycle. It waits for one permutation at most,
  // and nothing but a later write or a reset can close the message.
  reg [1:0] lane;
  reg message_due;  // from a command that has a stream to the end of that stream
  wire feeding = write && to_bytes && message_wanted
                 && (write_address == MSG_WORD || write_strobes[0]);
  wire last_lane = write_address == MSG_BYTE || lane == 2'd3;

  assign write_done = write && (!feeding || (message_ready && last_lane));
  assign message_put = feeding && message_ready && write_strobes[lane];
  assign message_byte = write_data[{lane, 3'd0}+:8];
  assign message_end = write && write_address == MSG_END && whole && message_wanted;
  assign message_lost = write && to_bytes && !feeding && message_due;
  assign buffer_write = write && to_buffer && !busy ? write_strobes : 4'd0;

  always @(posedge clk)
    if (reset || write_done) lane <= 2'd0;
    else if (feeding && message_ready) lane <= lane + 2'd1;

  // Reads. A write to SK takes its readability away before it reaches the RAM.
  wire from_buffer = is_public(read_address)
      || inside_buffer(read_address, `MLDSA_ADDRESS_CTILDE, `MLDSA_END_CTILDE)
      || (key_readable && inside_buffer(read_address, `MLDSA_ADDRESS_SK, `MLDSA_END_SK));
  wire from_register = read_address <= CYCLES && read_address != COMMAND;
  wire [6:0] read_error = from_register ? NONE : !from_buffer ? ACCESS : busy ? BUSY : NONE;

  assign buffer_read = read && from_buffer && !busy;

  always @(posedge clk) read_refused <= read_error != NONE;

  always @*
    case (read_address)
      ID: read_data = "ML87";
      VERSION: read_data = 32'h0001_0001;
      STATUS: read_data = {25'd0, status};
      ERROR: read_data = {25'd0, errors};
      IRQ_ENABLE: read_data = {25'd0, irq_enable};
      ROUNDS: read_data = {22'd0, rounds};
      CYCLES: read_data = cycles;
      default: read_data = buffer_data;
    endcase

  // Commands and their outcomes.
  wire commands = accepted && to_command;
  wire [6:0] cleared = accepted && write_address == ERROR ? write_data[6:0] : NONE;
  wire finished = ended && commanded;
  wire [6:0] failure = !finished ? NONE
                     : outcome == `MLDSA_OUTCOME_BAD_MESSAGE ? MESSAGE
                     : outcome == `MLDSA_OUTCOME_BAD_KEY ? KEY
                     : outcome == `MLDSA_OUTCOME_ROUND_LIMIT ? ROUND_LIMIT : NONE;

  always @(posedge clk) begin
    start <= !reset && commands && !asks_zeroise;
    zeroise <= reset || (commands && asks_zeroise);
    irq <= !reset && (status & irq_enable) != 7'd0;

    if (reset) {commanded, operation, pure_form, external_mu, hedged, export_key} <= 8'd0;
    else if (commands)
      {commanded, operation, pure_form, external_mu, hedged, export_key} <= {
        1'b1, asked, form == PURE, form == EXTERNAL_MU, asks_hedged, write_data[8]
      };
    if (reset || message_end) message_due <= 1'b0;
    else if (commands)
      message_due <= !asks_zeroise && asked != `MLDSA_COMMAND_KEYGEN && form != EXTERNAL_MU;
    if (reset) context_length <= 8'd0;
    else if (commands) context_length <= write_data[23:16];

    if (reset || commands || (write && to_command && !busy))
      {done, valid, malformed, key_readable} <= 4'd0;
    else if (finished) begin
      done <= 1'b1;
      valid <= outcome == `MLDSA_OUTCOME_VALID;
      malformed <= outcome == `MLDSA_OUTCOME_MALFORMED;
      key_readable <= outcome == `MLDSA_OUTCOME_EXPORTED;
    end else if (accepted) begin
      if (write_address == STATUS && write_data[1]) done <= 1'b0;
      if (to_key) key_readable <= 1'b0;
    end

    if (reset || (commands && asks_zeroise)) errors <= NONE;
    else
      errors <= (errors & ~cleared) | (write ? write_error : NONE) | (read ? read_error : NONE)
                | failure;

    if (reset) irq_enable <= 7'd0;
    else if (accepted && write_address == IRQ_ENABLE) irq_enable <= write_data[6:0];

    // While the message is open, the cycles that count are those that absorb or permute.
    if (reset || start || zeroise) cycles <= 32'd0;
    else if (core_busy && commanded && (!message_ready || message_put)) cycles <= cycles + 32'd1;

    if (start || zeroise) {key_words, seed_words, rnd_words} <= 20'd0;
    else if (buffer_write[3]) begin
      if (to_key && !has_key) key_words <= key_words + 12'd1;
      if (to_seed && !has_seed) seed_words <= seed_words + 4'd1;
      if (to_rnd && !has_rnd) rnd_words <= rnd_words + 4'd1;
    end
  end
endmodule
