// The AXI4-Lite handshakes, with one write and one read under way at a time and independent of each
// other. No output depends combinationally on an input, and no data outlives its transfer.
module mldsa_axi_slave (
    input  wire        clk,
    input  wire        reset,
    input  wire [13:0] awaddr,         // of words
    input  wire        awvalid,
    output wire        awready,
    input  wire [31:0] wdata,
    input  wire [ 3:0] wstrb,
    input  wire        wvalid,
    output wire        wready,
    output reg  [ 1:0] bresp,
    output reg         bvalid,
    input  wire        bready,
    input  wire [13:0] araddr,
    input  wire        arvalid,
    output wire        arready,
    output reg  [31:0] rdata,
    output reg  [ 1:0] rresp,
    output reg         rvalid,
    input  wire        rready,
    // A write is offered until it is done.
    output wire        write,
    output reg  [13:0] write_address,
    output reg  [31:0] write_data,
    output reg  [ 3:0] write_strobes,
    input  wire        write_done,
    input  wire        write_refused,
    // A read is offered for one cycle, and answered in the next, for which its address stays.
    output reg         read,
    output reg  [13:0] read_address,
    input  wire [31:0] read_data,
    input  wire        read_refused
);
  localparam [1:0] OKAY = 2'b00, SLVERR = 2'b10;

  reg has_address, has_data, answering;

  assign awready = !has_address;
  assign wready = !has_data;
  assign write = has_address && has_data && !bvalid;
  assign arready = !read && !answering && !rvalid;

  always @(posedge clk) begin
    if (reset || write_done) begin
      {has_address, write_address} <= 15'd0;
      {has_data, write_data, write_strobes} <= 37'd0;
    end else begin
      if (awvalid && awready) {has_address, write_address} <= {1'b1, awaddr};
      if (wvalid && wready) {has_data, write_data, write_strobes} <= {1'b1, wdata, wstrb};
    end

    if (reset || (bvalid && bready)) {bvalid, bresp} <= {1'b0, OKAY};
    else if (write_done) {bvalid, bresp} <= {1'b1, write_refused ? SLVERR : OKAY};
  end

  always @(posedge clk) begin
    if (reset) {read, answering, read_address} <= 16'd0;
    else begin
      {read, answering} <= {arvalid && arready, read};
      if (arvalid && arready) read_address <= araddr;
    end

    if (reset || (rvalid && rready)) {rvalid, rresp, rdata} <= {1'b0, OKAY, 32'd0};
    else if (answering)
      {rvalid, rresp, rdata} <= read_refused ? {1'b1, SLVERR, 32'd0} : {1'b1, OKAY, read_data};
  end
endmodule
