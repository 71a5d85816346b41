// Runs instructions on a stack of nodes. The verifier and the signer both drive this engine.
//
// The microcode is registered, so the datapath is one cycle behind the phases. Whenever a port is
// not ready, everything here waits.
module hbs_engine #(
    parameter int Cores = 1,
    parameter bit Lms = 0,
    parameter bit LutRam = 0,
    parameter bit Wipes = 0,
    parameter int Nodes = 8,
    parameter int FirstStackNode = 1
) (
    input logic clk_i,
    input logic rst_i,  // It drops all instructions, and empties the stack.
    input logic wipe_i, // With `Wipes`, it clears all data too. It must come with a reset.

    input logic         lms_i,
    input logic [127:0] identifier_i,

    input  hbs::instruction_t instruction_i,  // All zeros if there is none.
    output logic              takes_o,
    output logic              idle_o,

    output logic        in_ready_o,
    output logic        in_is_message_o,
    input  logic        in_valid_i,
    input  logic [31:0] in_data_i,
    input  logic        in_last_i,
    input  logic [ 1:0] in_bytes_i,

    output logic        out_valid_o,
    input  logic        out_ready_i,
    output logic        digest_valid_o,
    output logic [31:0] data_o,          // The bus. It shows secrets while nothing is valid.
    output logic        matches_o        // All eight words of the last comparison were equal.
);

  hbs::instruction_t next, instruction;
  hbs::phase_e phase;
  hbs::control_t control_d, control_q;
  hbs::beat_t beat_q;
  logic [6:0] cycle;
  logic [hbs::NodeBits-1:0] top;
  logic enable, takes, starts, cached, wiping, work_ahead, none_ahead, message_ended, message_closed;
  logic lms;
  assign lms = Lms && lms_i;

  // ---- Control ----

  hbs_phases #(.Cores(Cores), .Nodes(Nodes), .FirstStackNode(FirstStackNode)) u_phases (
      .clk_i, .rst_i,
      .enable_i(enable),
      .next_i(next),
      .takes_o(takes),
      .message_closed_i(message_closed),
      .work_ahead_i(work_ahead),
      .instruction_o(instruction),
      .phase_o(phase),
      .cycle_o(cycle),
      .starts_o(starts),
      .top_o(top),
      .cached_o(cached)
  );

  hbs_microcode #(.Cores(Cores), .Lms(Lms)) u_microcode (
      .instruction_i(instruction),
      .phase_i(phase),
      .cycle_i(cycle),
      .top_i(top),
      .cached_i(cached),
      .lms_i(lms),
      .identifier_i,
      .control_o(control_d)
  );

  logic is_block, adds_q, adds_ahead_q, waits_q, busy_q;
  assign is_block = phase >= hbs::BLOCK_MASK;

  always_ff @(posedge clk_i) begin
    if (enable) begin
      control_q <= control_d;
      beat_q.runs <= is_block;
      beat_q.starts <= is_block && starts;
      beat_q.takes_word <= cycle < 16;
      beat_q.k <= hbs_sha256::round_constant(cycle[5:0]);
      beat_q.part <= adds_q ? beat_q.part - 1'b1 : 2'd3;
      // The last of the four additions may fall into the next phase.
      adds_q <= is_block && cycle >= 62 || adds_q && beat_q.part != 0;
      waits_q <= phase == hbs::BLOCK_WAIT;
      adds_ahead_q <= cycle >= 62 && (phase == hbs::BLOCK_WAIT || phase == hbs::BLOCK_STEP ||
                                      phase == hbs::BLOCK_PAIR || phase == hbs::BLOCK_PADDING);
      busy_q <= phase != hbs::IDLE;
    end
    if (rst_i) {control_q, beat_q.runs, beat_q.starts, adds_q, busy_q} <= '0;
  end

  assign in_is_message_o = control_q.reads_message && !message_ended;
  assign in_ready_o = control_q.reads_input || in_is_message_o;
  assign out_valid_o = control_q.emits;
  assign digest_valid_o = control_q.gives_digest;
  assign enable = !(in_ready_o && !in_valid_i) && !(out_valid_o && !out_ready_i) && !wiping;
  assign idle_o = phase == hbs::IDLE && !busy_q && none_ahead && !wiping;

  // ---- The bus ----

  logic [255:0] result, midstate_q, given;
  logic [63:0] midstate_part, given_part;
  logic [31:0] node_word, input_word, length_word, mask_word, bus;

  assign bus = (control_q.reads_result ? hbs_sha256::word_of(result, control_q.word) : '0)
             ^ (control_q.reads_node ? node_word : '0) ^ (in_ready_o ? input_word : '0);
  assign data_o = bus;

  hbs_nodes #(.Nodes(Nodes), .LutRam(LutRam), .Wipes(Wipes)) u_nodes (
      .clk_i, .wipe_i,
      .wiping_o(wiping),
      .reads_i(enable && control_q.reads_node),
      .from_i(control_q.from),
      .writes_i(enable && control_q.writes_node),
      .to_i(control_q.to),
      .word_i(control_q.word),
      .data_i(bus),
      .data_o(node_word)
  );

  hbs_padder u_padder (
      .clk_i,
      .enable_i(enable),
      .restart_i(!busy_q),
      .lms_i(lms),
      .reads_i(control_q.reads_message),
      .length_words_i(control_q.length_words),
      .data_i(in_data_i),
      .last_i(in_last_i),
      .bytes_i(in_bytes_i),
      .ended_o(message_ended),
      .data_o(input_word),
      .length_o(length_word),
      .closed_o(message_closed)
  );

  // A reset must leave no match behind, so the first word starts the comparison.
  logic equal_q;
  always_ff @(posedge clk_i) begin
    if (control_q.compares) begin
      equal_q   <= bus == '0 && (control_q.word == 0 || equal_q);
      matches_o <= bus == '0 && control_q.word == 7 && equal_q;
    end
    if (rst_i) {equal_q, matches_o} <= '0;
  end

  // ---- Hashing ----

  // The hash of the chain ends pauses while a chain is walked, so each has its own carry.
  logic [15:0] carry_2_q;
  logic [23:0] carry_3_q;
  logic [31:0] fed;
  always_ff @(posedge clk_i) begin
    if (enable && control_q.carries) carry_2_q <= bus[15:0];
    if (enable) carry_3_q <= control_q.feed == hbs::FEED_AFTER_3 && beat_q.takes_word ? bus[23:0] : '0;
    if (enable && control_q.keeps_midstate) midstate_q <= result;
    if (rst_i) carry_2_q <= '0;
    if (wipe_i) midstate_q <= '0;
  end

  always_comb begin
    fed = '0;
    if (control_q.feed == hbs::FEED_ALIGNED) fed = bus;
    if (Lms && control_q.feed == hbs::FEED_AFTER_2) fed = {carry_2_q, bus[31:16]};
    if (Lms && control_q.feed == hbs::FEED_AFTER_3) fed = {carry_3_q, bus[31:24]};
  end

  assign midstate_part = {
    hbs_sha256::word_of(midstate_q, {1'b0, beat_q.part}),
    hbs_sha256::word_of(midstate_q, {1'b1, beat_q.part})
  };

  hbs_compressor #(.Overlaps(Cores == 1)) u_core (
      .clk_i, .wipe_i,
      .enable_i(enable),
      .beat_i(beat_q),
      .origin_i(control_q.origin),
      .given_i(given),
      .given_part_i(given_part),
      .word_i(fed ^ control_q.literal ^ length_word ^ mask_word),
      .adds_i(adds_q && !waits_q),
      .result_o(result)
  );

  if (Cores == 1) begin : g_one_core
    assign next = instruction_i;
    assign takes_o = takes;
    assign {work_ahead, none_ahead} = 2'b01;
    assign {given, given_part, mask_word} = {midstate_q, midstate_part, 32'b0};

    logic unused;
    assign unused = ^{adds_ahead_q, control_q.masks};

  end else begin : g_four_cores
    logic [255:0] prefix;
    hbs_lookahead u_lookahead (
        .clk_i, .rst_i, .wipe_i, .instruction_i, .takes_o,
        .enable_i(enable),
        .instruction_o(next),
        .takes_i(takes),
        .has_work_o(work_ahead),
        .is_empty_o(none_ahead),
        .word_i(cycle[3:0]),
        .beat_i(beat_q),
        .adds_i(adds_ahead_q),
        .midstate_i(midstate_q),
        .midstate_part_i(midstate_part),
        .masks_i(control_q.masks),
        .prefix_o(prefix),
        .mask_o(mask_word)
    );
    // The prefix is shifted out as the main core adds it, so the words to add are always its last.
    assign given = lms ? midstate_q : prefix;
    assign given_part = lms ? midstate_part : {prefix[159:128], prefix[31:0]};
  end

endmodule
