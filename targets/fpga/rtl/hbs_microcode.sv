// What the datapath does in each cycle of each phase.
//
// XMSS's blocks have two halves of eight words. One core masks the nodes in place: while a PRF's
// block takes its padding, the bus is free to XOR the result before it into a node.
module hbs_microcode #(
    parameter int Cores = 1,
    parameter bit Lms   = 0
) (
    input hbs::instruction_t                     instruction_i,
    input hbs::phase_e                           phase_i,
    input logic              [              6:0] cycle_i,
    input logic              [hbs::NodeBits-1:0] top_i,
    input logic                                  cached_i,
    input logic                                  lms_i,
    input logic              [            127:0] identifier_i,

    output hbs::control_t control_o
);

  localparam logic [31:0] Marker = 32'h8000_0000;

  // What the bus reads. The first three count down from the top of the stack.
  localparam logic [2:0] Top = 0, Second = 1, Third = 2, Named = 3, Result = 4, Nothing = 5;

  logic [4:0] op;
  logic [3:0] t;
  logic is_late;
  logic [2:0] left, right;
  assign op = instruction_i.op;
  assign t = cycle_i[3:0];
  assign is_late = t[3];
  assign left = instruction_i.swapped ? Top : Second;
  assign right = instruction_i.swapped ? Second : Top;

  // LMS uses nodes 4 to 7 as a ring, since it drops chain ends from under the top of the stack.
  function automatic logic [hbs::NodeBits-1:0] on_stack(input logic [hbs::NodeBits-1:0] height);
    on_stack = lms_i ? hbs::NodeBits'({1'b1, height[1:0]}) : height;
  endfunction

  logic [1:0] key_and_mask;
  logic [31:0] address_word;
  assign key_and_mask = {phase_i == hbs::BLOCK_RIGHT_MASK, phase_i == hbs::BLOCK_MASK};
  hbs_address u_address (
      .address_i(instruction_i.address),
      .key_and_mask_i(key_and_mask),
      .word_i({is_late && phase_i != hbs::BLOCK_DERIVE, t[2:0]}),
      .data_o(address_word)
  );

  // RFC 8391, section 5.1, and SP 800-208, section 5.1.
  logic [2:0] domain;
  always_comb begin
    unique case (op)
      hbs::OP_STEP: domain = 0;
      hbs::OP_PARENT: domain = 1;
      hbs::OP_DIGEST: domain = 2;
      hbs::OP_DERIVE: domain = 4;
      default: domain = 3;
    endcase
  end

  // An LMS block has three stretches, as its nodes start in word 5 and in word 13.
  logic is_early, is_middle;
  logic [31:0] lms_header, lms_length;
  assign is_early  = t < 5;
  assign is_middle = t >= 5 && t < 13;
  always_comb begin
    unique case (op)  // RFC 8554, sections 4.5, 4.6 and 5.4.2.
      hbs::OP_LMS_STEP:
      lms_header = {8'b0, instruction_i.address.major, instruction_i.address.minor, 8'b0};
      hbs::OP_LMS_ABSORB_FIRST: lms_header = 32'h8080_0000;
      hbs::OP_LMS_DIGEST: lms_header = 32'h8181_0000;
      hbs::OP_LMS_LEAF: lms_header = 32'h8282_0000;
      default: lms_header = 32'h8383_0000;
    endcase
    if (t < 4) lms_header = identifier_i[{~t[1:0], 5'b0}+:32];
    if (t == 4) lms_header = 32'(instruction_i.address.index);
    unique case (op)
      hbs::OP_LMS_STEP: lms_length = 8 * (23 + 32);
      hbs::OP_LMS_FINISH_W4: lms_length = 8 * (22 + 67 * 32);
      hbs::OP_LMS_FINISH_W8: lms_length = 8 * (22 + 34 * 32);
      hbs::OP_LMS_LEAF: lms_length = 8 * (22 + 32);
      default: lms_length = 8 * (22 + 2 * 32);
    endcase
  end

  logic unused;
  assign unused = instruction_i.drops;

  hbs::control_t c;
  logic [2:0] operand;
  logic [hbs::NodeBits-1:0] name;
  logic masks_operand, is_lms_block, is_lms_end;

  always_comb begin
    c = '0;
    c.origin = hbs::ORIGIN_RESULT;
    c.feed = hbs::FEED_ALIGNED;
    c.word = t[2:0];
    c.length_words = {t == 14, t == 15};
    c.to = on_stack(top_i);
    operand = Nothing;
    name = hbs::RootNode;
    masks_operand = 1'b0;
    is_lms_block = Lms && (phase_i == hbs::BLOCK_LMS_HEAD || phase_i == hbs::BLOCK_LMS_TAIL);
    is_lms_end = 1'b0;

    unique case (phase_i)
      hbs::MOVE_FLUSH: {operand, c.writes_node} = {Result, 1'b1};
      hbs::MOVE_PUSH: begin
        if (instruction_i.push == hbs::PUSH_INPUT) c.reads_input = 1'b1;
        else {operand, name} = {Named, instruction_i.source};
        c.writes_node = 1'b1;
        c.to = on_stack(top_i + 1'b1);
      end
      hbs::MOVE_STORE: {operand, c.writes_node, c.to} = {Top, 1'b1, instruction_i.target};
      hbs::MOVE_EMIT: {operand, c.emits} = {Top, 1'b1};
      hbs::MOVE_COMPARE: {operand, c.reads_result, c.compares} = {Named, 2'b11};
      hbs::MOVE_DIGEST: {operand, c.gives_digest} = {Result, 1'b1};
      hbs::MOVE_KEEP: c.keeps_midstate = 1'b1;

      hbs::BLOCK_MASK, hbs::BLOCK_RIGHT_MASK, hbs::BLOCK_KEY: begin
        c.origin  = hbs::ORIGIN_GIVEN;
        c.feed    = hbs::FEED_NOTHING;
        c.literal = address_word;
        if (is_late && phase_i == hbs::BLOCK_MASK) {operand, c.writes_node} = {Result, cached_i};
        else if (is_late) {operand, masks_operand} = {phase_i == hbs::BLOCK_KEY ? right : left, 1'b1};
      end
      hbs::BLOCK_PREFIX: begin
        c.origin = Cores == 1 ? hbs::ORIGIN_SKIPPED : hbs::ORIGIN_INITIAL;
        if (t == 7) c.literal = 32'(domain);
        name = op == hbs::OP_DERIVE ? hbs::SecretSeedNode : hbs::PrfKeyNode;
        if (is_late) begin
          unique case (op)
            hbs::OP_RANDOMIZE, hbs::OP_DERIVE: operand = Named;
            hbs::OP_SEED, hbs::OP_DIGEST: operand = Top;
            default: operand = Result;
          endcase
        end
      end
      hbs::BLOCK_STEP, hbs::BLOCK_PAIR: begin
        if (Cores != 1) c.origin = hbs::ORIGIN_GIVEN;
        c.masks = {is_late && phase_i == hbs::BLOCK_PAIR, !is_late};
        if (phase_i == hbs::BLOCK_PAIR) operand = is_late ? right : left;
        else if (is_late) c.literal = address_word;
        else operand = Top;
      end
      hbs::BLOCK_PADDING: c.literal = t == 0 ? Marker : t == 15 ? 8 * 128 : 0;
      hbs::BLOCK_DERIVE: begin
        if (is_late) c.literal = address_word;
        else {operand, name} = {Named, hbs::PublicSeedNode};
      end
      hbs::BLOCK_INDEX: begin
        if (is_late) c.literal = address_word;
        else if (t == 7) c.literal = 32'(instruction_i.address.index);
      end
      hbs::BLOCK_ROOT: begin
        if (!is_late) operand = Named;
        else if (t == 15) c.literal = 32'(instruction_i.address.index);
      end
      hbs::BLOCK_MESSAGE: c.reads_message = 1'b1;

      hbs::BLOCK_LMS_HEAD:
      if (Lms) begin
        c.origin = hbs::ORIGIN_INITIAL;
        if (t <= 5) c.literal = lms_header;
        if (op == hbs::OP_LMS_PARENT || op == hbs::OP_LMS_ABSORB_FIRST) begin
          if (!is_early) operand = is_middle ? left : right;
        end else begin
          if (is_middle) operand = Top;
          else if (!is_early) c.reads_message = op == hbs::OP_LMS_DIGEST;
          is_lms_end = op != hbs::OP_LMS_DIGEST;
        end
      end
      hbs::BLOCK_LMS_TAIL:
      if (Lms) begin
        if (op != hbs::OP_LMS_PARENT) c.origin = hbs::ORIGIN_GIVEN;
        is_lms_end = op != hbs::OP_LMS_ABSORB;
        unique case (op)
          hbs::OP_LMS_ABSORB: operand = is_early ? Third : is_middle ? Second : Top;
          hbs::OP_LMS_FINISH_W4: operand = is_early ? Second : is_middle ? Top : Nothing;
          default: if (is_early) operand = right;
        endcase
      end
      default: ;
    endcase

    if (is_lms_block) c.word = t[2:0] + 3'd3;
    if (is_lms_block || lms_i && phase_i == hbs::BLOCK_MESSAGE) begin
      c.feed = op == hbs::OP_LMS_STEP ? hbs::FEED_AFTER_3 : hbs::FEED_AFTER_2;
      c.carries = op != hbs::OP_LMS_STEP;
    end
    if (is_lms_end) begin
      if (t == (phase_i == hbs::BLOCK_LMS_HEAD || op == hbs::OP_LMS_FINISH_W4 ? 13 : 5))
        c.literal = op == hbs::OP_LMS_STEP ? Marker >> 24 : Marker >> 16;
      if (t == 15) c.literal = lms_length;
    end

    if (operand == Top && cached_i) operand = Result;
    c.from = operand == Named ? name : on_stack(top_i - hbs::NodeBits'(operand[1:0]));
    c.reads_node = operand < Result;
    c.reads_result |= operand == Result || masks_operand;
    if (masks_operand) {c.writes_node, c.to} = {1'b1, c.from};

    // Nothing is read or written after word 15, or in the cycle for which a move waits.
    if (cycle_i > 15 || phase_i < hbs::BLOCK_MASK && !is_late) begin
      {c.reads_node, c.reads_input, c.reads_message, c.writes_node, c.carries} = '0;
      {c.emits, c.compares, c.gives_digest, c.keeps_midstate} = '0;
    end
    control_o = c;
  end

endmodule
