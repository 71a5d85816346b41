// The node file. In each cycle it reads a word of one node, and may write that word of another.
//
// In flip-flops, a node is a shift register of eight words that shows only its first. So a node must
// be gone through whole and in order, and one that is read takes `data_i` in place of what it gave.
module hbs_nodes #(
    parameter int Nodes  = 8,
    parameter bit LutRam = 0,
    parameter bit Wipes  = 0
) (
    input  logic clk_i,
    input  logic wipe_i,
    output logic wiping_o,  // Meanwhile `data_i` must be zero.

    input  logic                     reads_i,
    input  logic [hbs::NodeBits-1:0] from_i,
    input  logic                     writes_i,
    input  logic [hbs::NodeBits-1:0] to_i,
    input  logic [              2:0] word_i,
    input  logic [             31:0] data_i,
    output logic [             31:0] data_o
);

  localparam int Bits = $clog2(Nodes);
  logic [Bits-1:0] from, to;
  assign from = from_i[Bits-1:0];
  assign to   = to_i[Bits-1:0];

  logic unused;
  assign unused = ^{from_i, to_i, word_i, reads_i};

  // The words have no reset, which would cost a gate for each bit in a chip. A wipe writes over them.
  localparam int SweepBits = LutRam ? Bits + 3 : 3;
  logic [SweepBits-1:0] sweep_q;
  always_ff @(posedge clk_i) begin
    if (wiping_o) {wiping_o, sweep_q} <= {wiping_o, sweep_q} + 1'b1;
    if (wipe_i) {wiping_o, sweep_q} <= {1'b1, SweepBits'(0)};
    if (!Wipes) wiping_o <= 1'b0;
  end

  if (LutRam) begin : g_ram
    logic [31:0] words_q[8 << Bits];
    always_ff @(posedge clk_i) begin
      if (wiping_o || writes_i) words_q[wiping_o?sweep_q : {to, word_i}] <= data_i;
    end
    assign data_o = words_q[{from, word_i}];

  end else begin : g_flip_flops
    logic [(32<<Bits)-1:0] firsts;

    for (genvar i = 0; i < Nodes; i++) begin : g_node
      logic [255:0] words_q;
      always_ff @(posedge clk_i) begin
        if (wiping_o || reads_i && from == i || writes_i && to == i)
          words_q <= {words_q[223:0], data_i};
      end
      assign firsts[32*i+:32] = words_q[255:224];
    end
    for (genvar i = Nodes; i < 1 << Bits; i++) begin : g_absent
      assign firsts[32*i+:32] = '0;
    end
    assign data_o = firsts[{from, 5'b0}+:32];
  end

endmodule
