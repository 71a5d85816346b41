// Ends a message of any length as SHA-256 requires: FIPS 180-4, section 5.1.1.
module hbs_padder (
    input logic clk_i,
    input logic enable_i,
    input logic restart_i,
    input logic lms_i,

    input logic        reads_i,         // A word of the message, or of its padding, is due.
    input logic [ 1:0] length_words_i,
    input logic [31:0] data_i,
    input logic        last_i,
    input logic [ 1:0] bytes_i,

    output logic        ended_o,   // No more input is needed.
    output logic [31:0] data_o,    // The input, in which a last word has its marker.
    output logic [31:0] length_o,  // Zero, except in the two words that hold the length.
    output logic        closed_o   // This block has room for the length, and so is the last.
);

  // The words before the message: XMSS hashes 128 bytes, and LMS 54.
  localparam logic [58:0] XmssWords = 32;
  localparam logic [58:0] LmsWords = 13;

  logic [58:0] words_q;
  logic [1:0] bytes_q;
  logic marked_q;  // The marker is in the block.

  // An LMS message is two bytes off the words, so its end may reach into the next one.
  logic fills_word;
  assign fills_word = !last_i || lms_i && bytes_i[1];

  always_comb begin
    data_o = data_i;
    for (int i = 0; i < 4; i++) begin
      if (last_i && 2'(i) >= bytes_i) data_o[24-8*i+:8] = {2'(i) == bytes_i, 7'b0};
    end
    length_o = '0;
    if (reads_i && length_words_i[1] && marked_q) length_o = words_q[58:27];
    if (reads_i && length_words_i[0] && closed_o) length_o = {words_q[26:0], bytes_q, 3'b0};
  end

  always_ff @(posedge clk_i) begin
    if (restart_i) begin
      {ended_o, marked_q, closed_o} <= '0;
      words_q <= lms_i ? LmsWords : XmssWords;
    end else if (enable_i && reads_i) begin
      if (!ended_o) begin
        ended_o <= last_i;
        bytes_q <= bytes_i ^ {lms_i, 1'b0};
        if (fills_word) words_q <= words_q + 1'b1;
      end
      marked_q <= ended_o || !fills_word;
      if (length_words_i[1]) closed_o <= marked_q;
    end
  end

endmodule
