// Owns the signer's index. It decides which commands are taken, and when a signature may leave.
module hbs_index_guard #(
    parameter int Height = 10
) (
    input logic clk_i,
    input logic rst_i,  // The key must be wiped with it.

    input logic [ 1:0] command_i,  // COMMAND_NONE while the signer is busy.
    input logic [31:0] index_i,
    input logic        stored_i,

    output logic              accepts_o,
    output logic              loaded_o,
    output logic [  Height:0] next_o,
    output logic [Height-1:0] index_o,    // The one that is being signed with, or skipped.
    output logic              storing_o,  // The host has yet to say that it has stored next_o.
    output logic              may_send_o
);

  logic is_spent, loads, advances, is_acknowledged;
  assign is_spent = next_o[Height];
  assign loads = command_i == hbs::COMMAND_LOAD && !loaded_o && index_i[31:Height] == '0;
  assign advances = (command_i == hbs::COMMAND_SIGN || command_i == hbs::COMMAND_SKIP) && loaded_o && !is_spent;
  assign is_acknowledged = stored_i && index_i >= 32'(next_o);
  assign accepts_o = loads || advances;

  always_ff @(posedge clk_i) begin
    if (storing_o && is_acknowledged) {storing_o, may_send_o} <= 2'b01;
    if (command_i != hbs::COMMAND_NONE) {storing_o, may_send_o} <= '0;
    if (loads) begin
      next_o <= index_i[Height:0];
      {loaded_o, may_send_o} <= 2'b11;  // The public key goes out.
    end
    if (advances) begin
      index_o <= next_o[Height-1:0];
      next_o <= next_o + 1'b1;
      storing_o <= command_i == hbs::COMMAND_SIGN;
    end
    if (rst_i) {loaded_o, storing_o, may_send_o, next_o} <= '0;
  end

endmodule
