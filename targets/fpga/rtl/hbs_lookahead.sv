// Three more cores, which hash all that does not depend on a node, before the node is known.
//
// An instruction passes two stages here. In the far one it gets its key. In the near one it gets
// its mask, and the state after the first block of F or H. The main core is then left with one block
// for a step, and two for a parent. A parent's second block follows it as an instruction of its own,
// which needs no key, so the far core makes the parent's second mask in its place.
module hbs_lookahead (
    input logic clk_i,
    input logic rst_i,
    input logic wipe_i,
    input logic enable_i,

    input  hbs::instruction_t instruction_i,  // All zeros if there is none.
    output logic              takes_o,
    output hbs::instruction_t instruction_o,
    input  logic              takes_i,
    output logic              has_work_o,
    output logic              is_empty_o,

    input logic       [  3:0] word_i,   // One cycle ahead of the beat.
    input hbs::beat_t         beat_i,
    input logic               adds_i,
    input logic       [255:0] midstate_i,
    input logic       [ 63:0] midstate_part_i,
    input logic       [  1:0] masks_i,

    output logic [255:0] prefix_o,
    output logic [ 31:0] mask_o
);

  hbs::instruction_t far_q, near_q;
  logic splits;
  assign splits = far_q.op == hbs::OP_PARENT;
  assign takes_o = takes_i && !splits;
  assign instruction_o = near_q;
  assign has_work_o = far_q.op == hbs::OP_STEP || splits ||
                      near_q.op == hbs::OP_STEP || near_q.op == hbs::OP_PARENT;
  assign is_empty_o = {far_q.push, far_q.op, near_q.push, near_q.op} == '0;

  always_ff @(posedge clk_i) begin
    if (takes_i) near_q <= far_q;
    if (takes_o) far_q <= instruction_i;
    if (takes_i && splits) begin
      far_q.push  <= hbs::PUSH_NOTHING;
      far_q.op    <= hbs::OP_PARENT_END;
      far_q.drops <= 1'b0;
    end
    if (rst_i) {far_q, near_q} <= '0;
  end

  logic [31:0] far_word_d, far_word_q, near_word_d, near_word_q;
  logic [3:0] word_q;
  logic is_domain_1_q;

  hbs_address u_far_address (
      .address_i(far_q.address),
      .key_and_mask_i({far_q.op == hbs::OP_PARENT_END, 1'b0}),
      .word_i,
      .data_o(far_word_d)
  );
  hbs_address u_near_address (
      .address_i(near_q.address),
      .key_and_mask_i(2'd1),
      .word_i,
      .data_o(near_word_d)
  );

  always_ff @(posedge clk_i) begin
    if (enable_i) begin
      far_word_q <= far_word_d;
      near_word_q <= near_word_d;
      word_q <= word_i;
      is_domain_1_q <= word_i == 7 && near_q.op == hbs::OP_PARENT;
    end
  end

  logic [255:0] key, mask;
  logic [31:0] key_word;
  assign key_word = hbs_sha256::word_of(key, word_q[2:0]);
  assign mask_o = masks_i[0] ? hbs_sha256::word_of(mask, word_q[2:0]) : masks_i[1] ? key_word : '0;

  hbs_compressor #(.Overlaps(0)) u_key (
      .clk_i, .wipe_i, .enable_i, .beat_i, .adds_i,
      .origin_i(hbs::ORIGIN_GIVEN),
      .given_i(midstate_i),
      .given_part_i(midstate_part_i),
      .word_i(far_word_q),
      .result_o(key)
  );
  hbs_compressor #(.Overlaps(0)) u_mask (
      .clk_i, .wipe_i, .enable_i, .beat_i, .adds_i,
      .origin_i(hbs::ORIGIN_GIVEN),
      .given_i(midstate_i),
      .given_part_i(midstate_part_i),
      .word_i(near_word_q),
      .result_o(mask)
  );
  hbs_compressor #(.Overlaps(0)) u_prefix (
      .clk_i, .wipe_i, .enable_i, .beat_i, .adds_i,
      .origin_i(hbs::ORIGIN_INITIAL),
      .given_i(256'b0),
      .given_part_i(64'b0),
      .word_i(word_q[3] ? key_word : 32'(is_domain_1_q)),
      .result_o(prefix_o)
  );

endmodule
