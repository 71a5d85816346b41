// What a signer promises at its ports. The proof leaves the engine and its other sequencers free to
// do anything, so these rest on hbs_signer and hbs_index_guard alone.
module hbs_signer_properties #(
    parameter int Height = 10
) (
    input logic        clk_i,
    input logic        rst_i,
    input logic        ready_o,
    input logic [ 1:0] command_i,
    input logic [31:0] index_i,
    input logic        loaded_o,
    input logic [31:0] next_index_o,
    input logic        store_o,
    input logic        stored_i,
    input logic        out_valid_o,
    input logic        out_ready_i,
    input logic [31:0] out_data_o,

    // These are for the induction alone.
    input logic [Height-1:0] index,
    input logic              may_send,
    input logic              is_sending_index
);

  // This is what an observer of the ports can know.
  logic was_reset_q = 1'b0;
  logic exports_q, signs_q;  // The last command loaded a key, or asked for a signature.
  logic is_first_q;  // No word has left since that command.
  logic [31:0] stored_q;  // The highest index that the host has acknowledged since then.
  logic [31:0] floor_q;  // Lower indexes have signed, or are below the one that came with the key.

  always_ff @(posedge clk_i) begin
    if (stored_i && index_i > stored_q) stored_q <= index_i;
    if (out_valid_o && out_ready_i) is_first_q <= 1'b0;
    if (out_valid_o && out_ready_i && signs_q && is_first_q) floor_q <= out_data_o + 1;
    if (ready_o && command_i != hbs::COMMAND_NONE) begin
      exports_q <= command_i == hbs::COMMAND_LOAD && !loaded_o;
      signs_q <= command_i == hbs::COMMAND_SIGN;
      is_first_q <= 1'b1;
      stored_q <= '0;
      if (!loaded_o) floor_q <= index_i;
    end
    if (rst_i) was_reset_q <= 1'b1;
  end

  always_comb begin
    if (was_reset_q) begin
      // Only a public key or a signature leaves, and the port shows nothing in between.
      assert (out_valid_o ? loaded_o && exports_q != signs_q : out_data_o == 0);
      if (out_valid_o && signs_q) begin
        // A signature starts with its index, which has never signed under this key.
        if (is_first_q) assert (out_data_o >= floor_q && out_data_o < 1 << Height);
        // No word of it leaves before the host has stored a higher index.
        assert (is_first_q ? stored_q > out_data_o : stored_q >= floor_q);
      end
`ifdef INDUCTION
      assert (next_index_o <= 1 << Height);
      if (loaded_o) assert (floor_q <= next_index_o);
      if (store_o) assert (signs_q && is_first_q && !may_send);
      if (store_o || may_send) assert (loaded_o && exports_q != signs_q);
      if (may_send && signs_q) assert (stored_q >= next_index_o);
      if ((store_o || may_send) && signs_q && is_first_q)
        assert (is_sending_index && 32'(index) + 1 == next_index_o && floor_q <= 32'(index));
`endif
    end
  end

endmodule
