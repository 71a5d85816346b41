// Verifies a signature as it streams in: XMSS with SHA-256, and with `Lms` also LMS and HSS of one
// level. docs/reference/hardware.md describes the ports.
module hbs_verifier #(
    parameter int Height = 20,  // Of an XMSS tree. At 16 or 20, lower registered heights are taken too.
    parameter int W = 16,
    parameter int Cores = 1,
    parameter bit Lms = 0,
    parameter bit LutRam = 0
) (
    input logic clk_i,
    input logic rst_i,

    input  logic       start_i,    // It abandons any verification that is under way.
    input  logic [1:0] scheme_i,   // An hbs::scheme_e, which is read with start_i.
    output logic       done_o,
    output logic [3:0] verdict_o,  // An hbs::verdict_e. It is INVALID until done_o.

    output logic        in_ready_o,
    output logic [ 1:0] in_source_o,  // An hbs::source_e.
    input  logic        in_valid_i,
    input  logic [31:0] in_data_i,
    input  logic        in_last_i,
    input  logic [ 1:0] in_bytes_i
);

  if (W != 4 && W != 16 || Cores != 1 && Cores != 4 || Height < 3 || Height > 25 || Lms && W != 16) begin : g_refuse
    $error("W must be 4 or 16, Cores 1 or 4, and Height 3 to 25. Lms needs W = 16.");
  end

  localparam int LeafBits = Lms ? 25 : Height;
  localparam bit IsRegistered = hbs::xmss_type(Height, W) <= 3;

  typedef enum logic [4:0] {
    STOPPED,
    KEY_LEVELS,
    KEY_TYPE,
    KEY_OTS_TYPE,
    KEY_IDENTIFIER,
    KEY_ROOT,
    KEY_SEED,
    KEY_END,
    SIGNATURE_LEVELS,
    SIGNATURE_INDEX,
    SIGNATURE_OTS_TYPE,
    DIGEST,
    AWAIT_DIGEST,
    CHAINS,
    SIGNATURE_TYPE,
    LEAF,
    CLIMB,
    COMPARE,
    SIGNATURE_END
  } state_e;

  state_e state_d, state_q;
  logic [1:0] scheme_q;
  logic [3:0] type_q;  // The low bits of the key's type code.
  logic wide_q;
  logic [127:0] identifier_q;
  logic [LeafBits-1:0] index_q;  // Of the node that has been reached, within its row.
  logic [4:0] count_q;  // The words of the identifier, and then the levels of the tree.
  logic lms, hss;
  assign lms = Lms && scheme_q != hbs::SCHEME_XMSS;
  assign hss = Lms && scheme_q == hbs::SCHEME_HSS;

  // ---- Type codes: RFC 8391, section 5.3, and RFC 8554, sections 4.1 and 5.1 ----

  logic [4:0] height;
  logic [3:0] code;
  logic is_small, is_known_type;
  assign code = in_data_i[3:0];
  assign is_small = in_data_i[31:4] == '0;

  always_comb begin
    if (lms) begin
      is_known_type = is_small && code >= 5 && code <= 9;
      height = type_q == 5 ? 5 : type_q == 6 ? 10 : type_q == 7 ? 15 : type_q == 8 ? 20 : 25;
    end else if (IsRegistered) begin
      is_known_type = is_small && code != 0 && code <= 4'(hbs::xmss_type(Height, W));
      height = type_q == 1 ? 10 : type_q == 2 ? 16 : 20;
    end else begin
      is_known_type = in_data_i == hbs::xmss_type(Height, W);
      height = 5'(Height);
    end
  end

  // ---- The sequence ----

  hbs::instruction_t own, of_chains;
  logic reads, is_right, taken, idle, chains_done, matches_root;
  logic [3:0] refusal;
  logic [hbs::IndexBits-1:0] number;

  // LMS numbers the nodes from the root, so the row shows as a bit above the index.
  assign number = hbs::IndexBits'(index_q) | (lms ? hbs::IndexBits'(1) << (height - count_q) : '0);

  always_comb begin
    state_d = state_q;
    own = '0;
    own.address.index = hbs::IndexBits'(index_q);
    reads = 1'b1;
    is_right = 1'b1;
    refusal = hbs::WRONG_SIGNATURE_TYPE;
    unique case (state_q)
      KEY_LEVELS, SIGNATURE_LEVELS: begin
        is_right = is_small && code == 4'(state_q == KEY_LEVELS);
        refusal  = hbs::WRONG_LEVEL_COUNT;
        state_d  = state_q == KEY_LEVELS ? KEY_TYPE : SIGNATURE_INDEX;
      end
      KEY_TYPE: begin
        is_right = is_known_type && scheme_q <= (Lms ? hbs::SCHEME_HSS : hbs::SCHEME_XMSS);
        refusal  = hbs::WRONG_KEY_TYPE;
        state_d  = lms ? KEY_OTS_TYPE : KEY_ROOT;
      end
      KEY_OTS_TYPE: begin
        is_right = is_small && (code == 3 || code == 4);
        refusal  = hbs::WRONG_KEY_TYPE;
        state_d  = KEY_IDENTIFIER;
      end
      KEY_IDENTIFIER: if (count_q[1:0] == 3) state_d = KEY_ROOT;
      KEY_ROOT: begin
        {own.push, own.op, own.target, own.drops} = {hbs::PUSH_INPUT, hbs::OP_STORE, hbs::RootNode, 1'b1};
        state_d = lms ? KEY_END : KEY_SEED;
      end
      KEY_SEED: {own.push, own.op, own.drops, state_d} = {hbs::PUSH_INPUT, hbs::OP_SEED, 1'b1, KEY_END};
      KEY_END: state_d = hss ? SIGNATURE_LEVELS : SIGNATURE_INDEX;
      SIGNATURE_INDEX: begin
        is_right = in_data_i >> height == '0;
        refusal  = hbs::INDEX_OUT_OF_RANGE;
        state_d  = lms ? SIGNATURE_OTS_TYPE : DIGEST;
      end
      SIGNATURE_OTS_TYPE: {is_right, state_d} = {is_small && code == (wide_q ? 4 : 3), DIGEST};
      DIGEST: begin
        {own.push, own.op, own.drops} = {hbs::PUSH_INPUT, lms ? hbs::OP_LMS_DIGEST : hbs::OP_DIGEST, 1'b1};
        state_d = AWAIT_DIGEST;
      end
      AWAIT_DIGEST: {reads, state_d} = {1'b0, idle ? CHAINS : state_q};
      CHAINS: {reads, state_d} = {1'b0, !chains_done ? state_q : lms ? SIGNATURE_TYPE : CLIMB};
      SIGNATURE_TYPE: {is_right, state_d} = {is_small && code == type_q, LEAF};
      LEAF: {own.op, own.address.index, state_d} = {hbs::OP_LMS_LEAF, number, CLIMB};
      CLIMB: begin
        {own.push, own.op} = {hbs::PUSH_INPUT, lms ? hbs::OP_LMS_PARENT : hbs::OP_PARENT};
        {own.drops, own.swapped} = {1'b1, index_q[0]};
        {own.address.kind, own.address.index, own.address.major} = {hbs::TreeAddress, number >> 1, 8'(count_q)};
        if (count_q + 1'b1 == height) state_d = COMPARE;
      end
      COMPARE: {own.op, state_d} = {hbs::OP_COMPARE, SIGNATURE_END};
      SIGNATURE_END: {is_right, refusal, state_d} = {matches_root, hbs::INVALID, STOPPED};
      default: reads = 1'b0;
    endcase
    if (own.op != hbs::OP_NONE) reads = 1'b0;
  end

  // The engine reads nodes and the message. This module reads the other words while that is idle.
  logic engine_ready, is_message, in_key, has_word, has_wrong_length, moves;
  assign in_key = state_q <= KEY_END;
  assign in_ready_o = state_q != STOPPED && (engine_ready || reads && idle);
  assign in_source_o = is_message ? hbs::FROM_MESSAGE : in_key ? hbs::FROM_KEY : hbs::FROM_SIGNATURE;
  assign has_word = reads && idle && in_valid_i;
  assign has_wrong_length = has_word && (state_q == KEY_END || state_q == SIGNATURE_END)
      ? !in_last_i || in_bytes_i != 0 : in_ready_o && in_valid_i && in_last_i && !is_message;
  assign moves = reads ? has_word : own.op == hbs::OP_NONE || taken;

  always_ff @(posedge clk_i) begin
    if (moves) begin
      state_q <= state_d;
      unique case (state_q)
        KEY_TYPE: {type_q, count_q} <= {code, 5'd0};
        KEY_OTS_TYPE: wide_q <= code[2];
        KEY_IDENTIFIER: {identifier_q, count_q} <= {identifier_q[95:0], in_data_i, count_q + 1'b1};
        SIGNATURE_INDEX: {index_q, count_q} <= {in_data_i[LeafBits-1:0], 5'd0};
        CLIMB: {index_q, count_q} <= {index_q >> 1, count_q + 1'b1};
        SIGNATURE_END: {done_o, verdict_o} <= {1'b1, hbs::VALID};
        default: ;
      endcase
    end
    if (has_wrong_length || has_word && !is_right) begin
      {state_q, done_o} <= {STOPPED, 1'b1};
      verdict_o <= !has_wrong_length ? refusal : in_key ? hbs::WRONG_KEY_LENGTH : hbs::WRONG_SIGNATURE_LENGTH;
    end
    if (start_i) begin
      scheme_q <= scheme_i;
      state_q  <= Lms && scheme_i == hbs::SCHEME_HSS ? KEY_LEVELS : KEY_TYPE;
    end
    if (rst_i) state_q <= STOPPED;
    if (rst_i || start_i) {done_o, verdict_o} <= {1'b0, hbs::INVALID};
  end

  logic restarts, digest_valid, unused_out_valid;
  logic [31:0] digest;
  assign restarts = rst_i || start_i || done_o;

  hbs_chains #(.W(W), .Signer(0)) u_chains (
      .clk_i,
      .rst_i(restarts),
      .runs_i(state_q == CHAINS),
      .lms_i(lms),
      .wide_i(lms && wide_q),
      .emits_i(1'b0),
      .folds_i(1'b1),
      .leaf_i(hbs::IndexBits'(index_q)),
      .digest_valid_i(digest_valid),
      .digest_i(digest),
      .instruction_o(of_chains),
      .taken_i(taken),
      .done_o(chains_done)
  );

  hbs_engine #(.Cores(Cores), .Lms(Lms), .LutRam(LutRam), .Nodes(1 + hbs::l_tree_nodes(W)), .FirstStackNode(1)) u_engine (
      .clk_i, .in_valid_i, .in_data_i, .in_last_i, .in_bytes_i,
      .rst_i(restarts),
      .wipe_i(1'b0),
      .lms_i(lms),
      .identifier_i(identifier_q),
      .instruction_i(state_q == CHAINS ? of_chains : own),
      .takes_o(taken),
      .idle_o(idle),
      .in_ready_o(engine_ready),
      .in_is_message_o(is_message),
      .out_valid_o(unused_out_valid),
      .out_ready_i(1'b1),
      .digest_valid_o(digest_valid),
      .data_o(digest),
      .matches_o(matches_root)
  );

endmodule
