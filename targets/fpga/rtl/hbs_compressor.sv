// One SHA-256 core: a round in each cycle, and a block in 65.
//
// Word t comes in during cycle t, and is added to h and its constant at once. Its round runs in
// cycle t + 1. The last four values of a and e are the whole final state, so two adders make the
// result in cycles 62 to 65, from words 3 and 7 to words 0 and 4.
module hbs_compressor #(
    // Whether cycle 65 of a block is cycle 0 of the next.
    parameter bit Overlaps = 1
) (
    input logic clk_i,
    input logic wipe_i,
    input logic enable_i,

    input hbs::beat_t           beat_i,
    input hbs::origin_e         origin_i,      // It is read when the block starts.
    input logic         [255:0] given_i,       // The state for ORIGIN_GIVEN.
    input logic         [ 63:0] given_part_i,  // Its two words that are being added.
    input logic         [ 31:0] word_i,
    input logic                 adds_i,        // Without this, the block leaves the result alone.

    output logic [255:0] result_o
);

  logic [223:0] state_q;  // a to g
  logic [31:0] hkw_q;
  logic [511:0] window_q;  // The last 16 words, with the newest in the lowest bits.
  hbs::origin_e origin_q;

  // Each half of the result is shifted in, so the word to add to is always its last.
  logic [63:0] addends;
  logic [255:0] shifted;
  always_comb begin
    unique case (origin_q)
      hbs::ORIGIN_GIVEN: addends = given_part_i;
      hbs::ORIGIN_RESULT: addends = {result_o[159:128], result_o[31:0]};
      default:
      addends = {
        hbs_sha256::word_of(hbs_sha256::Initial, {1'b0, beat_i.part}),
        hbs_sha256::word_of(hbs_sha256::Initial, {1'b1, beat_i.part})
      };
    endcase
    shifted = {
      state_q[223:192] + addends[63:32],
      result_o[255:160],
      state_q[95:64] + addends[31:0],
      result_o[127:32]
    };
  end

  logic [255:0] start;
  always_comb begin
    unique case (origin_i)
      hbs::ORIGIN_INITIAL: start = hbs_sha256::Initial;
      hbs::ORIGIN_SKIPPED: start = hbs_sha256::Skipped;
      hbs::ORIGIN_GIVEN: start = given_i;
      default: start = Overlaps ? shifted : result_o;
    endcase
  end

  logic [31:0] expanded, word, h;
  assign expanded = hbs_sha256::sigma1(window_q[63:32]) + window_q[223:192]
                  + hbs_sha256::sigma0(window_q[479:448]) + window_q[511:480];
  assign word = beat_i.takes_word ? word_i : expanded;
  assign h = beat_i.starts ? start[31:0] : state_q[31:0];

  always_ff @(posedge clk_i) begin
    if (enable_i && beat_i.runs) begin
      state_q  <= beat_i.starts ? start[255:32] : hbs_sha256::round_of(state_q, hkw_q);
      hkw_q    <= h + beat_i.k + word;
      window_q <= {window_q[479:0], word};
      if (beat_i.starts) origin_q <= origin_i;
    end
    // The words that a block skips are zero.
    if (enable_i && beat_i.starts) window_q[511:32] <= '0;
    if (enable_i && adds_i) result_o <= shifted;
    if (wipe_i) {state_q, hkw_q, window_q, result_o} <= '0;
  end

endmodule
