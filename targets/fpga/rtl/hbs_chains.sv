// Issues the instructions for all the chains of one one-time key, and folds their ends into a node.
//
// A verifier reads each chain from the signature, and walks it from its digit. A signer derives each
// chain, and sends out the node at its digit on the way. XMSS's L-tree is folded depth first.
module hbs_chains #(
    parameter int W = 16,
    parameter bit Signer = 0
) (
    input logic clk_i,
    input logic rst_i,

    // These stay the same while it runs.
    input logic                      runs_i,
    input logic                      lms_i,
    input logic                      wide_i,
    input logic                      emits_i,
    input logic                      folds_i,  // Otherwise a chain is dropped at its digit.
    input logic [hbs::IndexBits-1:0] leaf_i,

    input logic        digest_valid_i,
    input logic [31:0] digest_i,

    output hbs::instruction_t instruction_o,
    input  logic              taken_i,
    output logic              done_o
);

  localparam int ChainBits = W == 16 ? 7 : 8;

  typedef enum logic [2:0] {
    BEGIN,
    DERIVE,
    EMIT,
    WALK,
    FOLD,
    FINISH,
    NEXT
  } state_e;

  state_e state_d, state_q;
  logic [ChainBits-1:0] chain_q;
  logic [ChainBits-1:0] position_q;  // Of the top node, in its row of the L-tree.
  logic [2:0] level_q;
  logic [7:0] step_q, digit_q, digit, largest;
  logic owes_q;  // The chain has yet to be read, or to be sent out.
  logic is_last, is_end, moves;

  hbs_digits #(.W(W)) u_digits (
      .clk_i, .wide_i, .digest_valid_i,
      .wipe_i(Signer && rst_i),
      .digest_i(digest_valid_i ? digest_i : '0),
      .chain_i(8'(chain_q)),
      .next_i(state_q == NEXT),
      .digit_o(digit),
      .largest_o(largest),
      .is_last_o(is_last)
  );
  assign is_end = step_q == largest;

  hbs::instruction_t i;
  always_comb begin
    i = '0;
    i.address.index = leaf_i;
    i.address.major = 8'(chain_q);
    i.address.minor = step_q;
    state_d = state_q;
    unique case (state_q)
      BEGIN: if (runs_i) state_d = Signer ? DERIVE : WALK;
      DERIVE: {i.op, state_d} = {hbs::OP_DERIVE, WALK};
      EMIT: {i.op, i.drops, state_d} = {hbs::OP_EMIT, !folds_i, folds_i ? WALK : NEXT};
      WALK: begin
        if (!Signer && owes_q) i.push = hbs::PUSH_INPUT;
        if (Signer && owes_q && step_q == digit_q) state_d = EMIT;
        else if (is_end) state_d = FOLD;
        else i.op = lms_i ? hbs::OP_LMS_STEP : hbs::OP_STEP;
      end
      FOLD:
      if (lms_i) begin
        if (chain_q[0]) i.op = chain_q == 1 ? hbs::OP_LMS_ABSORB_FIRST : hbs::OP_LMS_ABSORB;
        state_d = is_last ? FINISH : NEXT;
      end else if (position_q[0]) begin
        {i.op, i.drops, i.address.kind} = {hbs::OP_PARENT, 1'b1, hbs::LTreeAddress};
        i.address.major = 8'(level_q);
        i.address.minor = 8'(position_q[ChainBits-1:1]);
      end else if (!is_last || position_q == 0) begin
        state_d = NEXT;  // Otherwise the last node has no sibling, and rises as it is.
      end
      FINISH: {i.op, state_d} = {wide_i ? hbs::OP_LMS_FINISH_W8 : hbs::OP_LMS_FINISH_W4, NEXT};
      default: state_d = BEGIN;
    endcase
    instruction_o = i;
  end

  assign moves  = taken_i || {i.push, i.op} == '0;
  assign done_o = state_q == NEXT && is_last;

  always_ff @(posedge clk_i) begin
    if (moves) begin
      state_q <= state_d;
      unique case (state_q)
        BEGIN: begin
          digit_q <= digit;
          step_q <= Signer ? '0 : digit;
          owes_q <= !Signer || emits_i;
          position_q <= chain_q;
          level_q <= '0;
        end
        EMIT: owes_q <= 1'b0;
        WALK: begin
          if (!Signer) owes_q <= 1'b0;
          if (state_d == WALK) step_q <= (step_q + 1'b1) & largest;
        end
        FOLD: begin
          position_q <= position_q >> 1;
          level_q <= level_q + 1'b1;
        end
        NEXT: chain_q <= is_last ? '0 : chain_q + 1'b1;
        default: ;
      endcase
    end
    if (rst_i) {state_q, chain_q} <= {BEGIN, ChainBits'(0)};
  end

endmodule
