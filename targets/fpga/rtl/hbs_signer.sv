// Makes an XMSS key from its seeds, and signs with it. docs/reference/hardware.md describes the ports.
module hbs_signer #(
    parameter int Height = 10,
    parameter int W = 16,
    parameter int Cores = 1,
    parameter bit LutRam = 0
) (
    input logic clk_i,
    input logic rst_i,
    input logic wipe_i,  // It does all that a reset does.

    output logic        ready_o,
    input  logic [ 1:0] command_i,  // An hbs::command_e, which is read while ready_o.
    input  logic [31:0] index_i,    // For COMMAND_LOAD and for stored_i.
    output logic        refused_o,  // The last command did nothing.
    output logic        loaded_o,
    output logic [31:0] next_index_o,

    output logic store_o,  // Store next_index_o, and then raise stored_i.
    input  logic stored_i,

    output logic        in_ready_o,
    output logic [ 1:0] in_source_o,  // An hbs::source_e.
    input  logic        in_valid_i,
    input  logic [31:0] in_data_i,
    input  logic        in_last_i,
    input  logic [ 1:0] in_bytes_i,

    output logic        out_valid_o,
    input  logic        out_ready_i,
    output logic [31:0] out_data_o
);

  if (W != 4 && W != 16 || Cores != 1 && Cores != 4 || Height < 3 || Height > 25) begin : g_refuse
    $error("W must be 4 or 16, Cores 1 or 4, and Height 3 to 25.");
  end

  // After the path come the right nodes, of which the top level has none.
  localparam int FirstStackNode = 32'(hbs::FirstPathNode) + 2 * Height - 1;
  localparam int Nodes = FirstStackNode + Height + hbs::l_tree_nodes(W);

  typedef enum logic [4:0] {
    READY,
    READ_SEEDS,
    SEEDS_END,
    KEEP_SEED,
    AWAIT_SEED,
    BUILD,
    SEND_TYPE,
    SEND_ROOT,
    SEND_SEED,
    SEND_INDEX,
    RANDOMIZE,
    SEND_RANDOMIZER,
    DIGEST,
    AWAIT_DIGEST,
    CHAINS,
    SEND_PATH,
    SKIP,
    ADVANCE,
    FINISH
  } state_e;

  state_e state_d, state_q;
  logic [4:0] count_q;  // The seeds, or the levels of the path.
  logic signs_q;
  logic clears_q;  // Seeds of the wrong length are wiped.
  logic clears;
  assign clears = rst_i || wipe_i || clears_q;

  logic [Height:0] next;
  logic [Height-1:0] index, leaf;
  logic accepts, may_send, idle;
  assign ready_o = state_q == READY && idle && !clears_q;
  assign next_index_o = 32'(next);

  hbs_index_guard #(.Height(Height)) u_guard (
      .clk_i, .index_i, .stored_i, .loaded_o,
      .rst_i(clears),
      .command_i(ready_o ? command_i : hbs::COMMAND_NONE),
      .accepts_o(accepts),
      .next_o(next),
      .index_o(index),
      .storing_o(store_o),
      .may_send_o(may_send)
  );

  // ---- The sequence ----

  hbs::instruction_t own, of_chains, of_traversal, instruction;
  logic taken, chains_done, traversal_done, wants_leaf, waits;

  always_comb begin
    own = '0;
    own.address.index = hbs::IndexBits'(index);
    own.source = hbs::PublicSeedNode;
    own.target = hbs::SecretSeedNode + hbs::NodeBits'(count_q[1:0]);
    waits = 1'b0;
    state_d = state_q;
    unique case (state_q)
      READY: begin
        waits   = !accepts;
        state_d = command_i == hbs::COMMAND_LOAD ? READ_SEEDS : command_i == hbs::COMMAND_SIGN ? SEND_INDEX : SKIP;
      end
      READ_SEEDS: begin
        {own.push, own.op, own.drops} = {hbs::PUSH_INPUT, hbs::OP_STORE, 1'b1};
        if (count_q[1]) state_d = SEEDS_END;
      end
      SEEDS_END: {waits, state_d} = {!(idle && in_valid_i), KEEP_SEED};
      KEEP_SEED: {own.push, own.op, own.drops, state_d} = {hbs::PUSH_NODE, hbs::OP_SEED, 1'b1, AWAIT_SEED};
      AWAIT_SEED: {waits, state_d} = {!idle, BUILD};
      BUILD: {waits, state_d} = {!traversal_done, SEND_TYPE};
      SEND_TYPE: {waits, state_d} = {!(out_valid_o && out_ready_i), SEND_ROOT};
      SEND_ROOT: begin
        {own.push, own.source, own.op, own.drops} = {hbs::PUSH_NODE, hbs::RootNode, hbs::OP_EMIT, 1'b1};
        state_d = SEND_SEED;
      end
      SEND_SEED: {own.push, own.op, own.drops, state_d} = {hbs::PUSH_NODE, hbs::OP_EMIT, 1'b1, FINISH};

      SEND_INDEX: {waits, state_d} = {!(out_valid_o && out_ready_i), RANDOMIZE};
      RANDOMIZE: {own.op, state_d} = {hbs::OP_RANDOMIZE, SEND_RANDOMIZER};
      SEND_RANDOMIZER: {own.op, state_d} = {hbs::OP_EMIT, DIGEST};
      DIGEST: {own.op, own.drops, state_d} = {hbs::OP_DIGEST, 1'b1, AWAIT_DIGEST};
      AWAIT_DIGEST: {waits, state_d} = {!idle, CHAINS};
      // The path needs the leaf of an even index, so that pass also gives the signature.
      CHAINS: {waits, state_d} = {!chains_done, signs_q ? SEND_PATH : ADVANCE};
      SEND_PATH: begin
        {own.push, own.op, own.drops} = {hbs::PUSH_NODE, hbs::OP_EMIT, 1'b1};
        own.source = hbs::FirstPathNode + hbs::NodeBits'(count_q);
        if (count_q == 5'(Height - 1)) state_d = next[Height] ? FINISH : ADVANCE;
      end
      SKIP: state_d = next[Height] ? FINISH : index[0] ? ADVANCE : CHAINS;
      ADVANCE: {waits, state_d} = {!traversal_done, FINISH};
      default: {waits, state_d} = {!idle, READY};
    endcase
    if (own.op != hbs::OP_NONE) waits = !taken;

    instruction = own;
    if (state_q == BUILD || state_q == ADVANCE) instruction = of_traversal;
    if (state_q == CHAINS || wants_leaf) instruction = of_chains;
  end

  logic engine_ready, is_message, engine_valid, digest_valid, sends_own, has_wrong_length;
  logic [31:0] bus;

  assign in_ready_o = engine_ready || state_q == SEEDS_END && idle;
  assign in_source_o = is_message ? hbs::FROM_MESSAGE : hbs::FROM_KEY;
  assign has_wrong_length = in_ready_o && in_valid_i && !is_message &&
                            (engine_ready ? in_last_i : !in_last_i || in_bytes_i != 0);

  assign sends_own = state_q == SEND_TYPE || state_q == SEND_INDEX;
  assign out_valid_o = may_send && (sends_own || engine_valid);
  always_comb begin
    out_data_o = bus;
    if (state_q == SEND_TYPE) out_data_o = hbs::xmss_type(Height, W);
    if (state_q == SEND_INDEX) out_data_o = 32'(index);
    if (!out_valid_o) out_data_o = '0;
  end

  always_ff @(posedge clk_i) begin
    if (!waits) begin
      state_q <= state_d;
      count_q <= state_d == state_q ? count_q + 1'b1 : '0;
    end
    if (ready_o && command_i != hbs::COMMAND_NONE) begin
      refused_o <= !accepts;
      signs_q   <= command_i == hbs::COMMAND_SIGN;
    end
    clears_q <= has_wrong_length;
    if (clears) {state_q, clears_q, refused_o} <= {READY, 1'b0, !rst_i && !wipe_i};
  end

  hbs_traversal #(.Height(Height)) u_traversal (
      .clk_i,
      .rst_i(clears),
      .builds_i(state_q == BUILD),
      .advances_i(state_q == ADVANCE),
      .index_i(index),
      .next_i(next[Height-1:0]),
      .done_o(traversal_done),
      .wants_leaf_o(wants_leaf),
      .leaf_o(leaf),
      .has_leaf_i(chains_done),
      .instruction_o(of_traversal),
      .taken_i(taken)
  );

  hbs_chains #(.W(W), .Signer(1)) u_chains (
      .clk_i,
      .rst_i(clears),
      .runs_i(state_q == CHAINS || wants_leaf),
      .lms_i(1'b0),
      .wide_i(1'b0),
      .emits_i(state_q == CHAINS && signs_q),
      .folds_i(wants_leaf || !index[0]),
      .leaf_i(wants_leaf ? hbs::IndexBits'(leaf) : hbs::IndexBits'(index)),
      .digest_valid_i(digest_valid),
      .digest_i(bus),
      .instruction_o(of_chains),
      .taken_i(taken),
      .done_o(chains_done)
  );

  logic unused_matches;
  hbs_engine #(.Cores(Cores), .Lms(0), .LutRam(LutRam), .Wipes(1), .Nodes(Nodes), .FirstStackNode(FirstStackNode)) u_engine (
      .clk_i, .in_valid_i, .in_data_i, .in_last_i, .in_bytes_i, .out_ready_i,
      .rst_i(clears),
      .wipe_i(clears),
      .lms_i(1'b0),
      .identifier_i(128'b0),
      .instruction_i(instruction),
      .takes_o(taken),
      .idle_o(idle),
      .in_ready_o(engine_ready),
      .in_is_message_o(is_message),
      .out_valid_o(engine_valid),
      .digest_valid_o(digest_valid),
      .data_o(bus),
      .matches_o(unused_matches)
  );

`ifdef FORMAL
  hbs_signer_properties #(.Height(Height)) u_properties (
      .*,
      .is_sending_index(state_q == SEND_INDEX)
  );
`endif

endmodule
