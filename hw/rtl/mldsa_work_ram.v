// 32 polynomials, of which two words can be read and two written in every cycle.
//
// An address is {side, slot, word}. Its bank is the parity of the word's number and of the side,
// a bit that the microprogram chooses for each value that it keeps in a slot. The two words of an
// access must be in different banks. The NTT's always are, and so are words with one number on
// opposite sides. So the upper word needs only its row: {slot, word / 2}.
module mldsa_work_ram (
    input  wire        clk,
    input  wire        wipe,
    input  wire [10:0] wipe_address,
    input  wire [12:0] read_lower,
    input  wire [10:0] read_upper_row,
    output reg  [45:0] lower,            // three cycles after the address
    output reg  [45:0] upper,
    input  wire        write_lower,
    input  wire        write_upper,
    input  wire [12:0] lower_address,
    input  wire [10:0] upper_row,
    input  wire [45:0] lower_data,
    input  wire [45:0] upper_data
);
  wire read_bank = ^{read_lower[12], read_lower[6:0]};
  wire write_bank = ^{lower_address[12], lower_address[6:0]};
  wire [91:0] outputs;
  reg [1:0] swapped;

  genvar bank;
  for (bank = 0; bank < 2; bank = bank + 1) begin : banks
    wire has_lower = write_bank == bank[0];
    reg write;
    reg [10:0] read_row, write_row;
    reg [45:0] data;

    always @(posedge clk) begin
      read_row <= read_bank == bank[0] ? read_lower[11:1] : read_upper_row;
      write <= wipe || (has_lower ? write_lower : write_upper);
      write_row <= wipe ? wipe_address : has_lower ? lower_address[11:1] : upper_row;
      data <= wipe ? 46'd0 : has_lower ? lower_data : upper_data;
    end

    mldsa_ram #(
        .ADDRESS_BITS(11)
    ) ram (
        .clk(clk),
        .write(write),
        .write_address(write_row),
        .write_data(data),
        .read(1'b1),
        .read_address(read_row),
        .read_data(outputs[46*bank+:46])
    );
  end

  always @(posedge clk) begin
    swapped <= {swapped[0], read_bank};
    {upper, lower} <= swapped[1] ? {outputs[45:0], outputs[91:46]} : outputs;
  end
endmodule
