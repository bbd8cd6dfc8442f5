// An accelerator for ML-DSA-87 of FIPS 204, as an AXI4-Lite slave. README.md has the register map.
module mldsa87_axi (
    input  wire        aclk,
    input  wire        aresetn,
    input  wire [15:0] s_axi_awaddr,
    input  wire [ 2:0] s_axi_awprot,
    input  wire        s_axi_awvalid,
    output wire        s_axi_awready,
    input  wire [31:0] s_axi_wdata,
    input  wire [ 3:0] s_axi_wstrb,
    input  wire        s_axi_wvalid,
    output wire        s_axi_wready,
    output wire [ 1:0] s_axi_bresp,
    output wire        s_axi_bvalid,
    input  wire        s_axi_bready,
    input  wire [15:0] s_axi_araddr,
    input  wire [ 2:0] s_axi_arprot,
    input  wire        s_axi_arvalid,
    output wire        s_axi_arready,
    output wire [31:0] s_axi_rdata,
    output wire [ 1:0] s_axi_rresp,
    output wire        s_axi_rvalid,
    input  wire        s_axi_rready,
    output wire        irq
);
  wire unused = ^{s_axi_awprot, s_axi_arprot, s_axi_awaddr[1:0], s_axi_araddr[1:0]};

  wire write, write_done, write_refused, read, read_refused;
  wire [13:0] write_address, read_address;
  wire [31:0] write_data, read_data;
  wire [3:0] write_strobes;

  mldsa_axi_slave slave (
      .clk(aclk),
      .reset(!aresetn),
      .awaddr(s_axi_awaddr[15:2]),
      .awvalid(s_axi_awvalid),
      .awready(s_axi_awready),
      .wdata(s_axi_wdata),
      .wstrb(s_axi_wstrb),
      .wvalid(s_axi_wvalid),
      .wready(s_axi_wready),
      .bresp(s_axi_bresp),
      .bvalid(s_axi_bvalid),
      .bready(s_axi_bready),
      .araddr(s_axi_araddr[15:2]),
      .arvalid(s_axi_arvalid),
      .arready(s_axi_arready),
      .rdata(s_axi_rdata),
      .rresp(s_axi_rresp),
      .rvalid(s_axi_rvalid),
      .rready(s_axi_rready),
      .write(write),
      .write_address(write_address),
      .write_data(write_data),
      .write_strobes(write_strobes),
      .write_done(write_done),
      .write_refused(write_refused),
      .read(read),
      .read_address(read_address),
      .read_data(read_data),
      .read_refused(read_refused)
  );

  wire zeroise, start, pure_form, external_mu, hedged, export_key, busy, ended, buffer_read;
  wire message_open, message_ready, message_put, message_end, message_lost;
  wire [2:0] operation, outcome;
  wire [7:0] context_length, message_byte;
  wire [9:0] rounds;
  wire [3:0] buffer_write;
  wire [31:0] buffer_data;

  mldsa_registers registers (
      .clk(aclk),
      .reset(!aresetn),
      .irq(irq),
      .write(write),
      .write_address(write_address),
      .write_data(write_data),
      .write_strobes(write_strobes),
      .write_done(write_done),
      .write_refused(write_refused),
      .read(read),
      .read_address(read_address),
      .read_data(read_data),
      .read_refused(read_refused),
      .zeroise(zeroise),
      .start(start),
      .operation(operation),
      .pure_form(pure_form),
      .external_mu(external_mu),
      .hedged(hedged),
      .export_key(export_key),
      .context_length(context_length),
      .core_busy(busy),
      .ended(ended),
      .outcome(outcome),
      .rounds(rounds),
      .message_open(message_open),
      .message_ready(message_ready),
      .message_put(message_put),
      .message_byte(message_byte),
      .message_end(message_end),
      .message_lost(message_lost),
      .buffer_write(buffer_write),
      .buffer_read(buffer_read),
      .buffer_data(buffer_data)
  );

  mldsa_core core (
      .clk(aclk),
      .reset(zeroise),
      .start(start),
      .operation(operation),
      .pure_form(pure_form),
      .external_mu(external_mu),
      .hedged(hedged),
      .export_key(export_key),
      .context_length(context_length),
      .busy(busy),
      .ended(ended),
      .outcome(outcome),
      .rounds(rounds),
      .message_open(message_open),
      .message_ready(message_ready),
      .message_put(message_put),
      .message_byte(message_byte),
      .message_end(message_end),
      .message_lost(message_lost),
      .host_write(buffer_write),
      .host_write_address(write_address[11:0]),
      .host_write_data(write_data),
      .host_read(buffer_read),
      .host_read_address(read_address[11:0]),
      .read_data(buffer_data)
  );
endmodule
