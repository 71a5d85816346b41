// Takes instructions, and goes through the phases of each. It also keeps the stack's height.
//
// A hash leaves the top of the stack in the core's result, where the next hash can read it. The top
// is then "cached", and is flushed to its node only when the result is about to be lost.
module hbs_phases #(
    parameter int Cores = 1,
    parameter int Nodes = 8,
    parameter int FirstStackNode = 1
) (
    input logic clk_i,
    input logic rst_i,
    input logic enable_i,

    input  hbs::instruction_t next_i,  // All zeros if there is none.
    output logic              takes_o,
    input  logic              message_closed_i,
    input  logic              work_ahead_i,

    output hbs::instruction_t                     instruction_o,
    output hbs::phase_e                           phase_o,
    output logic              [              6:0] cycle_o,
    output logic                                  starts_o,
    output logic              [hbs::NodeBits-1:0] top_o,
    output logic                                  cached_o
);

  // Four cores wait one cycle for the result's first word, which the next block needs at once.
  localparam logic [6:0] LastCycle = Cores == 1 ? 64 : 65;
  localparam logic [6:0] ShortStart = 7'(hbs_sha256::SkippedRounds);
  localparam int TopBits = $clog2(Nodes);

  // An instruction that has nothing to do still takes a cycle, in which the phase is IDLE.
  function automatic hbs::phase_e first_phase(input logic [4:0] op);
    unique case (op)
      hbs::OP_NONE: first_phase = hbs::IDLE;
      hbs::OP_STORE: first_phase = hbs::MOVE_STORE;
      hbs::OP_EMIT: first_phase = hbs::MOVE_EMIT;
      hbs::OP_COMPARE: first_phase = hbs::MOVE_COMPARE;
      hbs::OP_SEED, hbs::OP_RANDOMIZE, hbs::OP_DERIVE, hbs::OP_DIGEST:
      first_phase = hbs::BLOCK_PREFIX;
      hbs::OP_STEP: first_phase = Cores == 1 ? hbs::BLOCK_MASK : hbs::BLOCK_STEP;
      hbs::OP_PARENT: first_phase = Cores == 1 ? hbs::BLOCK_MASK : hbs::BLOCK_PAIR;
      hbs::OP_PARENT_END: first_phase = hbs::BLOCK_PADDING;
      hbs::OP_LMS_ABSORB, hbs::OP_LMS_FINISH_W4, hbs::OP_LMS_FINISH_W8:
      first_phase = hbs::BLOCK_LMS_TAIL;
      default: first_phase = hbs::BLOCK_LMS_HEAD;
    endcase
  endfunction

  function automatic logic pushes_result(input logic [4:0] op);
    pushes_result = op == hbs::OP_RANDOMIZE || op == hbs::OP_DERIVE;
  endfunction

  function automatic logic absorbs(input logic [4:0] op);
    absorbs = op == hbs::OP_LMS_ABSORB_FIRST || op == hbs::OP_LMS_ABSORB;
  endfunction

  logic [4:0] op;
  hbs::phase_e following;
  assign op = instruction_o.op;

  // The instruction's next phase, or IDLE after its last.
  always_comb begin
    following = hbs::IDLE;
    unique case (phase_o)
      hbs::MOVE_FLUSH:
      following = instruction_o.push != hbs::PUSH_NOTHING ? hbs::MOVE_PUSH : first_phase(op);
      hbs::MOVE_PUSH: following = first_phase(op);
      hbs::BLOCK_MASK: following = op == hbs::OP_PARENT ? hbs::BLOCK_RIGHT_MASK : hbs::BLOCK_KEY;
      hbs::BLOCK_RIGHT_MASK: following = hbs::BLOCK_KEY;
      hbs::BLOCK_KEY: following = hbs::BLOCK_PREFIX;
      hbs::BLOCK_PREFIX:
      unique case (op)
        hbs::OP_SEED: following = hbs::MOVE_KEEP;
        hbs::OP_RANDOMIZE: following = hbs::BLOCK_INDEX;
        hbs::OP_DERIVE: following = hbs::BLOCK_DERIVE;
        hbs::OP_DIGEST: following = hbs::BLOCK_ROOT;
        hbs::OP_STEP: following = hbs::BLOCK_STEP;
        default: following = hbs::BLOCK_PAIR;
      endcase
      hbs::BLOCK_PAIR: if (Cores == 1) following = hbs::BLOCK_PADDING;
      hbs::BLOCK_DERIVE: following = hbs::BLOCK_PADDING;
      hbs::BLOCK_ROOT, hbs::BLOCK_MESSAGE, hbs::BLOCK_LMS_HEAD, hbs::BLOCK_LMS_TAIL:
      if (op == hbs::OP_DIGEST || op == hbs::OP_LMS_DIGEST) begin
        following = message_closed_i ? hbs::MOVE_DIGEST : hbs::BLOCK_MESSAGE;
      end else if (absorbs(op)) begin
        following = hbs::MOVE_KEEP;
      end else if (op == hbs::OP_LMS_PARENT && phase_o == hbs::BLOCK_LMS_HEAD) begin
        following = hbs::BLOCK_LMS_TAIL;
      end
      default: ;
    endcase
    // The cores that work ahead need one block in each instruction. They can share these three.
    if (following == hbs::IDLE && work_ahead_i && phase_o != hbs::BLOCK_WAIT &&
        phase_o != hbs::BLOCK_STEP && phase_o != hbs::BLOCK_PAIR && phase_o != hbs::BLOCK_PADDING)
      following = hbs::BLOCK_WAIT;
  end

  logic ends, is_done, cached_d;
  assign ends = phase_o == hbs::IDLE || cycle_o == (phase_o < hbs::BLOCK_MASK ? 15 : LastCycle);
  assign is_done = ends && following == hbs::IDLE;
  assign takes_o = enable_i && is_done;

  always_comb begin
    unique case (phase_o)
      hbs::IDLE, hbs::MOVE_COMPARE, hbs::BLOCK_WAIT: cached_d = cached_o;
      hbs::MOVE_STORE, hbs::MOVE_EMIT: cached_d = cached_o && !instruction_o.drops;
      hbs::BLOCK_STEP, hbs::BLOCK_PADDING, hbs::BLOCK_INDEX: cached_d = 1'b1;
      hbs::BLOCK_LMS_HEAD, hbs::BLOCK_LMS_TAIL: cached_d = following != hbs::BLOCK_LMS_TAIL;
      default: cached_d = 1'b0;
    endcase
  end

  hbs::phase_e phase_d;
  always_comb begin
    if (!is_done) phase_d = following;
    else if (cached_d && (next_i.push != hbs::PUSH_NOTHING || pushes_result(next_i.op) || absorbs(next_i.op)))
      phase_d = hbs::MOVE_FLUSH;
    else if (next_i.push != hbs::PUSH_NOTHING) phase_d = hbs::MOVE_PUSH;
    else phase_d = first_phase(next_i.op);
  end

  logic [TopBits-1:0] top_q;
  logic grows, shrinks;
  assign grows = phase_o == hbs::MOVE_PUSH || is_done && pushes_result(op);
  assign shrinks = is_done && instruction_o.drops;
  assign top_o = hbs::NodeBits'(top_q);

  // A move waits one cycle for the result, and then has the cycles of a block's words 8 to 15.
  logic is_short;
  assign is_short = phase_d < hbs::BLOCK_MASK || Cores == 1 && phase_d == hbs::BLOCK_PREFIX;

  always_ff @(posedge clk_i) begin
    if (enable_i) begin
      cycle_o  <= cycle_o + 1'b1;
      starts_o <= ends;
      if (ends) begin
        phase_o  <= phase_d;
        cycle_o  <= is_short ? ShortStart : '0;
        cached_o <= cached_d;
        top_q    <= top_q + TopBits'(grows) - TopBits'(shrinks);
      end
      if (is_done) instruction_o <= next_i;
    end
    if (rst_i) begin
      phase_o <= hbs::IDLE;
      instruction_o <= '0;
      cached_o <= 1'b0;
      top_q <= TopBits'(FirstStackNode - 1);
    end
  end

endmodule
