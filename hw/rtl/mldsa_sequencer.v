`include "mldsa_defs.vh"

// Runs the microprogram. It hands instructions to the two engines in order, each as soon as its
// engine is free, so that the engines overlap. It knows nothing of hazards: the assembler marks
// the instructions that must wait for both engines.
//
// An instruction whose condition is false waits just as long, and then does nothing.
module mldsa_sequencer (
    input  wire                       clk,
    input  wire                       reset,             // starts the zeroisation
    input  wire                       start,
    input  wire [                2:0] operation,         // these four stay while it runs
    input  wire                       external_mu,
    input  wire                       hedged,
    input  wire                       export_key,
    output reg                        running,
    output wire                       ended,             // pulses, with the outcome
    output wire [                2:0] outcome,
    output reg  [                9:0] rounds,
    // The engines
    output wire [`MLDSA_PAYLOAD_BITS] payload,
    output wire                       start_stream,
    output wire                       start_arithmetic,
    output wire                       start_wipe,
    output wire                       new_round,
    output reg  [               15:0] kappa,
    input  wire                       stream_busy,
    input  wire                       arithmetic_busy,
    input  wire                       wiping,
    input  wire                       reject,            // pulses, which set the conditions
    input  wire                       mismatch,
    input  wire                       spoil_message
);
  wire [`MLDSA_INSTRUCTION_BITS] instruction;
  reg [9:0] counter;
  reg fetched, rejected, mismatched, bad_message, condition;

  mldsa_microprogram microprogram (
      .clk(clk),
      .address(counter),
      .data(instruction)
  );

  always @*
    case (instruction[`MLDSA_FIELD_CONDITION])
      `MLDSA_CONDITION_REJECTED: condition = rejected;
      `MLDSA_CONDITION_MISMATCHED: condition = mismatched;
      `MLDSA_CONDITION_BAD_MESSAGE: condition = bad_message;
      `MLDSA_CONDITION_LAST_ROUND: condition = rounds == `MLDSA_ROUND_LIMIT;
      `MLDSA_CONDITION_FROM_SEED: condition = operation == `MLDSA_COMMAND_SIGN_SEED;
      `MLDSA_CONDITION_EXTERNAL_MU: condition = external_mu;
      `MLDSA_CONDITION_HEDGED: condition = hedged;
      `MLDSA_CONDITION_EXPORT_KEY: condition = export_key;
      default: condition = 1'b1;
    endcase

  wire [1:0] unit = instruction[`MLDSA_FIELD_UNIT];
  wire [1:0] control = instruction[`MLDSA_CONTROL_FIELD_OPERATION];
  wire waits = instruction[`MLDSA_FIELD_WAIT];
  wire blocked = wiping || (stream_busy && (waits || unit == `MLDSA_UNIT_STREAM))
                        || (arithmetic_busy && (waits || unit == `MLDSA_UNIT_ARITHMETIC));
  wire issue = running && fetched && !blocked && !reset;
  wire execute = issue && condition != instruction[`MLDSA_FIELD_NEGATE];
  wire controls = execute && unit == `MLDSA_UNIT_CONTROL;

  assign payload = instruction[`MLDSA_PAYLOAD_BITS];
  assign start_stream = execute && unit == `MLDSA_UNIT_STREAM;
  assign start_arithmetic = execute && unit == `MLDSA_UNIT_ARITHMETIC;
  assign start_wipe = controls && control == `MLDSA_CONTROL_WIPE;
  assign new_round = controls && control == `MLDSA_CONTROL_ROUND;
  assign ended = controls && control == `MLDSA_CONTROL_END;
  assign outcome = instruction[`MLDSA_CONTROL_FIELD_OUTCOME];

  always @(posedge clk)
    if (reset || start) begin
      counter <= reset ? `MLDSA_ENTRY_ZEROISE
               : operation == `MLDSA_COMMAND_SIGN ? `MLDSA_ENTRY_SIGN
               : operation == `MLDSA_COMMAND_VERIFY ? `MLDSA_ENTRY_VERIFY : `MLDSA_ENTRY_KEYGEN;
      {running, fetched, rejected, mismatched, bad_message} <= 5'b10000;
      rounds <= 10'd0;
      kappa <= -16'd7;  // every round begins by adding l
    end else begin
      fetched <= !issue;
      if (controls && control == `MLDSA_CONTROL_JUMP)
        counter <= instruction[`MLDSA_CONTROL_FIELD_TARGET];
      else if (ended) running <= 1'b0;
      else if (issue) counter <= counter + 10'd1;

      if (new_round) {rounds, kappa, rejected} <= {rounds + 10'd1, kappa + 16'd7, 1'b0};
      if (reject) rejected <= 1'b1;
      if (mismatch) mismatched <= 1'b1;
      if (spoil_message) bad_message <= 1'b1;
    end
endmodule
