// A verifier or a signer on an APB3 bus. docs/reference/hardware.md has the register map.
//
// No access ever waits. One that the core is not ready for does nothing, and ends with PSLVERR.
module hbs_apb #(
    parameter bit Signer = 0,
    parameter int Height = Signer ? 10 : 20,
    parameter int W = 16,
    parameter int Cores = 1,
    parameter bit Lms = 0,  // For a verifier.
    parameter bit LutRam = 0
) (
    input logic clk_i,
    input logic rst_i,
    input logic wipe_i,

    input  logic        psel_i,
    input  logic        penable_i,
    input  logic        pwrite_i,
    input  logic [ 4:0] paddr_i,
    input  logic [31:0] pwdata_i,
    output logic [31:0] prdata_o,
    output logic        pready_o,
    output logic        pslverr_o
);

  localparam logic [4:0] Info = 'h00, Command = 'h04, Status = 'h08, Input = 'h0C;
  localparam logic [4:0] Last = 'h10, Output = 'h14, Index = 'h18, Verdict = 'h1C;

  // A signer's commands are those of hbs::command_e, and these two.
  localparam logic [2:0] Stored = 4, Wipe = 5;

  // What is written reaches the core one cycle later.
  logic commands_q, has_input_q, is_last_q, takes_output_q;
  logic [2:0] command_q;
  logic [31:0] input_q, index_q;

  logic ready, wants_input, has_output, store, loaded, refused, is_allowed, clears;
  logic [1:0] source;
  logic [3:0] verdict;
  logic [31:0] output_word, next_index;
  assign clears = rst_i || wipe_i;

  always_comb begin
    prdata_o   = '0;
    is_allowed = !pwrite_i;
    unique case (paddr_i)
      Info: prdata_o = {8'h68, 8'(Height), 8'(W), 4'(Cores), 2'b0, Lms && !Signer, Signer};
      Status: prdata_o = {24'b0, refused, loaded, store, has_output, source, wants_input, ready};
      Verdict: prdata_o = verdict == hbs::VALID ? 32'h5A5A_5A5A : 32'(verdict);
      Output: {prdata_o, is_allowed} = {output_word, !pwrite_i && has_output};
      Index: {prdata_o, is_allowed} = {next_index, Signer};
      Input, Last: is_allowed = pwrite_i && wants_input;
      Command:
      is_allowed = pwrite_i && pwdata_i[31:3] == '0 && (!Signer ? pwdata_i[2:0] <= 3'(hbs::SCHEME_HSS)
          : pwdata_i[2:0] == Wipe || (pwdata_i[2:0] == Stored ? store : !pwdata_i[2] && ready));
      default: is_allowed = 1'b0;
    endcase
  end

  logic is_access, writes;
  assign is_access = psel_i && penable_i;
  assign writes = is_access && is_allowed && pwrite_i;
  assign pready_o = 1'b1;
  assign pslverr_o = is_access && !is_allowed;

  always_ff @(posedge clk_i) begin
    commands_q <= writes && paddr_i == Command;
    command_q <= pwdata_i[2:0];
    has_input_q <= writes && (paddr_i == Input || paddr_i == Last);
    is_last_q <= paddr_i == Last;
    input_q <= writes && (paddr_i == Input || paddr_i == Last) ? pwdata_i : '0;
    takes_output_q <= is_access && is_allowed && paddr_i == Output;
    if (writes && paddr_i == Index) index_q <= pwdata_i;
    if (clears) {commands_q, has_input_q, input_q, takes_output_q, index_q} <= '0;
  end

  if (Signer) begin : g_signer
    hbs_signer #(.Height(Height), .W(W), .Cores(Cores), .LutRam(LutRam)) u_signer (
        .clk_i, .rst_i,
        .wipe_i(wipe_i || commands_q && command_q == Wipe),
        .ready_o(ready),
        .command_i(commands_q && !command_q[2] ? command_q[1:0] : hbs::COMMAND_NONE),
        .index_i(index_q),
        .refused_o(refused),
        .loaded_o(loaded),
        .next_index_o(next_index),
        .store_o(store),
        .stored_i(commands_q && command_q == Stored),
        .in_ready_o(wants_input),
        .in_source_o(source),
        .in_valid_i(has_input_q),
        .in_data_i(input_q),
        .in_last_i(is_last_q),
        .in_bytes_i(input_q[1:0]),
        .out_valid_o(has_output),
        .out_ready_i(takes_output_q),
        .out_data_o(output_word)
    );
    assign verdict = hbs::INVALID;

  end else begin : g_verifier
    hbs_verifier #(.Height(Height), .W(W), .Cores(Cores), .Lms(Lms), .LutRam(LutRam)) u_verifier (
        .clk_i,
        .rst_i(clears),
        .start_i(commands_q),
        .scheme_i(command_q[1:0]),
        .done_o(ready),
        .verdict_o(verdict),
        .in_ready_o(wants_input),
        .in_source_o(source),
        .in_valid_i(has_input_q),
        .in_data_i(input_q),
        .in_last_i(is_last_q),
        .in_bytes_i(input_q[1:0])
    );
    assign {has_output, store, loaded, refused, output_word, next_index} = '0;

    logic unused;
    assign unused = ^{command_q[2], takes_output_q, index_q};
  end

endmodule
