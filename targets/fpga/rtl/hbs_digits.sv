// Holds a message's digest, and gives its Winternitz digits and then those of its checksum.
module hbs_digits #(
    parameter int W = 16
) (
    input logic clk_i,
    input logic wipe_i,
    input logic wide_i,  // The digits have 8 bits, whatever W is.

    input logic        digest_valid_i,
    input logic [31:0] digest_i,

    input  logic [7:0] chain_i,
    input  logic       next_i,    // This chain is done. Chains must come in order.
    output logic [7:0] digit_o,
    output logic [7:0] largest_o,
    output logic       is_last_o
);

  localparam int Bits = $clog2(W);
  localparam int ChecksumDigits = W == 16 ? 3 : 5;
  localparam int PlaceBits = $clog2(32 / Bits);

  logic [255:0] words_q;
  logic [ 12:0] checksum_q;
  logic [ 31:0] word;
  logic is_checksum, ends_word;

  always_comb begin
    if (wide_i) begin
      is_checksum = chain_i[5];
      word = is_checksum ? 32'(checksum_q) << 16 : words_q[255:224];
      digit_o = word[{~chain_i[1:0], 3'b0}+:8];
      ends_word = &chain_i[1:0];
    end else begin
      is_checksum = chain_i[PlaceBits+3];
      word = is_checksum ? 32'(checksum_q) << (32 - Bits * ChecksumDigits) : words_q[255:224];
      digit_o = 8'(word[{~chain_i[PlaceBits-1:0], $clog2(Bits)'(0)}+:Bits]);
      ends_word = &chain_i[PlaceBits-1:0];
    end
  end
  assign largest_o = wide_i ? 255 : 8'(W - 1);
  assign is_last_o = chain_i == (wide_i ? 33 : 8'(256 / Bits + ChecksumDigits - 1));

  always_ff @(posedge clk_i) begin
    if (digest_valid_i || next_i && ends_word) words_q <= {words_q[223:0], digest_i};
    if (digest_valid_i || next_i && is_last_o) checksum_q <= '0;
    else if (next_i && !is_checksum) checksum_q <= checksum_q + {5'b0, largest_o ^ digit_o};
    if (wipe_i) {words_q, checksum_q} <= '0;
  end

endmodule
