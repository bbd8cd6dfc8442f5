`include "mldsa_defs.vh"

// The accelerator without its bus: the sequencer, the two engines, and the RAMs between them.
module mldsa_core (
    input  wire        clk,
    input  wire        reset,               // abandons everything, and zeroises
    input  wire        start,
    input  wire [ 2:0] operation,           // these six stay while it is busy
    input  wire        pure_form,
    input  wire        external_mu,
    input  wire        hedged,
    input  wire        export_key,
    input  wire [ 7:0] context_length,
    output wire        busy,
    output wire        ended,               // pulses, with the outcome
    output wire [ 2:0] outcome,
    output wire [ 9:0] rounds,
    // The message
    output wire        message_open,
    output wire        message_ready,
    input  wire        message_put,         // only while ready
    input  wire [ 7:0] message_byte,
    input  wire        message_end,         // only while open
    input  wire        message_lost,
    // The buffer RAM, only while not busy
    input  wire [ 3:0] host_write,
    input  wire [11:0] host_write_address,
    input  wire [31:0] host_write_data,
    input  wire        host_read,
    input  wire [11:0] host_read_address,
    output wire [31:0] read_data
);
  wire [`MLDSA_PAYLOAD_BITS] payload;
  wire [15:0] kappa;
  wire start_stream, start_arithmetic, start_wipe, new_round, stream_busy, arithmetic_busy;
  wire reject, malformed, mismatch, short_context, wiping, wipe_buffer;
  wire [12:0] wipe_address;
  wire clear = reset || wiping;

  mldsa_sequencer sequencer (
      .clk(clk),
      .reset(reset),
      .start(start),
      .operation(operation),
      .external_mu(external_mu),
      .hedged(hedged),
      .export_key(export_key),
      .running(busy),
      .ended(ended),
      .outcome(outcome),
      .rounds(rounds),
      .payload(payload),
      .start_stream(start_stream),
      .start_arithmetic(start_arithmetic),
      .start_wipe(start_wipe),
      .new_round(new_round),
      .kappa(kappa),
      .stream_busy(stream_busy),
      .arithmetic_busy(arithmetic_busy),
      .wiping(wiping),
      .reject(reject || malformed),
      .mismatch(mismatch),
      .spoil_message(short_context || message_lost)
  );

  mldsa_wiper wiper (
      .clk(clk),
      .reset(reset),
      .start(start_wipe),
      .scope(payload[`MLDSA_CONTROL_FIELD_SCOPE]),
      .wiping(wiping),
      .address(wipe_address),
      .wipe_buffer(wipe_buffer)
  );

  wire stream_read, stream_write, matrix_write;
  wire [3:0] result_write;
  wire [11:0] stream_read_address, stream_write_address, result_address;
  wire [31:0] stream_data, result_data;
  wire [12:0] matrix_write_address, matrix_read_address;
  wire [45:0] matrix_write_data, matrix_read_data;

  mldsa_stream stream (
      .clk(clk),
      .clear(clear),
      .wipe_address(wipe_address[7:0]),
      .start(start_stream),
      .instruction(payload[`MLDSA_STREAM_BITS]),
      .busy(stream_busy),
      .kappa(kappa),
      .malformed(malformed),
      .mismatch(mismatch),
      .short_context(short_context),
      .pure_form(pure_form),
      .context_length(context_length),
      .message_open(message_open),
      .message_ready(message_ready),
      .message_put(message_put),
      .message_byte(message_byte),
      .message_end(message_end),
      .read(stream_read),
      .read_address(stream_read_address),
      .read_data(read_data),
      .write(stream_write),
      .write_address(stream_write_address),
      .write_data(stream_data),
      .matrix_write(matrix_write),
      .matrix_address(matrix_write_address),
      .matrix_data(matrix_write_data)
  );

  mldsa_arithmetic arithmetic (
      .clk(clk),
      .clear(clear),
      .wipe_address(wipe_address[10:0]),
      .start(start_arithmetic),
      .instruction(payload[`MLDSA_ARITHMETIC_BITS]),
      .busy(arithmetic_busy),
      .new_round(new_round),
      .reject(reject),
      .matrix_address(matrix_read_address),
      .matrix_data(matrix_read_data),
      .write(result_write),
      .write_address(result_address),
      .write_data(result_data)
  );

  // Each RAM's write port has a register in front, which a wipe fills with zeros. The assembler
  // never lets both engines write to the buffer RAM at once.
  reg matrix_enable;
  reg [12:0] matrix_address;
  reg [45:0] matrix_data;
  reg [3:0] buffer_enable;
  reg [11:0] buffer_address;
  reg [31:0] buffer_data;

  always @(posedge clk) begin
    {matrix_enable, matrix_address, matrix_data} <=
        wiping ? {1'b1, wipe_address, 46'd0}
               : {matrix_write, matrix_write_address, matrix_write_data};
    {buffer_enable, buffer_address, buffer_data} <=
        wiping ? {{4{wipe_buffer}}, wipe_address[11:0], 32'd0}
      : !busy ? {host_write, host_write_address, host_write_data}
      : stream_write ? {4'hf, stream_write_address, stream_data}
      : {result_write, result_address, result_data};
  end

  mldsa_ram #(
      .ADDRESS_BITS(13)
  ) matrix (
      .clk(clk),
      .write(matrix_enable),
      .write_address(matrix_address),
      .write_data(matrix_data),
      .read(1'b1),
      .read_address(matrix_read_address),
      .read_data(matrix_read_data)
  );

  // A wipe reads word 0, which is public, to displace what the output register held.
  mldsa_ram #(
      .ADDRESS_BITS(12),
      .LANES(4),
      .LANE_BITS(8)
  ) buffer (
      .clk(clk),
      .write(buffer_enable),
      .write_address(buffer_address),
      .write_data(buffer_data),
      .read(host_read || stream_read || wiping),
      .read_address(busy ? stream_read_address : host_read_address),
      .read_data(read_data)
  );
endmodule
