// A word of the block that follows the key in PRF(SEED, ADRS): RFC 8391, sections 2.5 and 5.1.
module hbs_address (
    input  hbs::address_t        address_i,
    input  logic          [ 1:0] key_and_mask_i,
    input  logic          [ 3:0] word_i,
    output logic          [31:0] data_o
);

  logic in_tree;
  assign in_tree = address_i.kind == hbs::TreeAddress;

  always_comb begin
    unique case (word_i)
      3: data_o = 32'(address_i.kind);
      4: data_o = in_tree ? '0 : 32'(address_i.index);
      5: data_o = 32'(address_i.major);
      6: data_o = in_tree ? 32'(address_i.index) : 32'(address_i.minor);
      7: data_o = 32'(key_and_mask_i);
      8: data_o = 32'h8000_0000;
      15: data_o = 8 * 96;
      default: data_o = '0;
    endcase
  end

endmodule
