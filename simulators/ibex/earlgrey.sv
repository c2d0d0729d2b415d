// Ibex with Earl Grey's parameters. earlgrey.cc is everything on its buses.
module earlgrey (
    input logic clk_i, rst_ni,

    output logic instr_req_o,
    output logic [31:0] instr_addr_o,
    input logic instr_gnt_i, instr_rvalid_i, instr_err_i,
    input logic [31:0] instr_rdata_i,

    output logic data_req_o, data_we_o,
    output logic [3:0] data_be_o,
    output logic [31:0] data_addr_o, data_wdata_o,
    input logic data_rvalid_i, data_err_i,
    input logic [31:0] data_rdata_i,

    // A load or store is granted if its address is in [grant_base_i, grant_base_i + grant_bytes_i).
    input logic [31:0] grant_base_i, grant_bytes_i,
    output logic data_gnt_o,

    output logic [31:0] pc_o
);
  ibex_pkg::crash_dump_t crash_dump;
  assign pc_o = crash_dump.current_pc;
  assign data_gnt_o = data_addr_o - grant_base_i < grant_bytes_i;

  ibex_top #(
      .RV32M(ibex_pkg::RV32MSingleCycle),
      .RV32B(ibex_pkg::RV32BOTEarlGrey),
      .RegFile(ibex_pkg::RegFileFF),
      .BranchTargetALU(1'b1),
      .WritebackStage(1'b1),
      .ICache(1'b1),
      .BranchPredictor(1'b0)
  ) core (
      .clk_i, .rst_ni,
      .test_en_i(1'b1),
      .scan_rst_ni(1'b1),
      .boot_addr_i(32'h8000),
      .fetch_enable_i(ibex_pkg::IbexMuBiOn),
      .crash_dump_o(crash_dump),
      .instr_req_o, .instr_addr_o, .instr_gnt_i, .instr_rvalid_i, .instr_rdata_i, .instr_err_i,
      .data_req_o, .data_we_o, .data_be_o, .data_addr_o, .data_wdata_o,
      .data_gnt_i(data_gnt_o), .data_rvalid_i, .data_rdata_i, .data_err_i
  );
endmodule
