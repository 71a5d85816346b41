// Builds the tree, and keeps the authentication path up to date, as the library's bds<2> does.
//
// For each level it keeps the path's node, and the next right node. A treehash instance makes that
// right node a leaf at a time. The instances share the engine's stack, on which their unfinished
// nodes all have different heights. The tree is built with the same stack, and the nodes for any
// first index are kept as they go by.
//
// Only an odd index moves right nodes into the path, and starts instances to replace them. As in the
// library, their first update comes at the next index. So an odd index makes its updates before it
// changes the path. An even index changes the path first, since its leaf is on top of the stack.
module hbs_traversal #(
    parameter int Height = 10
) (
    input logic clk_i,
    input logic rst_i,

    input  logic              builds_i,
    input  logic              advances_i,  // At an even index, its leaf must be on the stack.
    input  logic [Height-1:0] index_i,
    input  logic [Height-1:0] next_i,
    output logic              done_o,

    output logic              wants_leaf_o,
    output logic [Height-1:0] leaf_o,
    input  logic              has_leaf_i,

    output hbs::instruction_t instruction_o,
    input  logic              taken_i
);

  localparam int Updates = (Height - 1) / 2;

  typedef enum logic [3:0] {
    IDLE,
    LEAF,
    KEEP_LEAF,
    KEEP_PATH,
    KEEP_RIGHT,
    FOLD,
    START,
    CLIMB,
    REFILL,
    UPDATE,
    CHOOSE,
    DONE
  } state_e;

  state_e state_d, state_q;
  logic [4:0] level_q;
  logic [Height-1:0] position_q;  // Of the top node, within its row.
  logic [3:0] updates_q;

  // Each of these has a bit for each level.
  logic [Height-1:0] here, below_q;
  logic [Height-1:0] unfinished_q, started_q;  // The instances.
  logic [Height-1:0] pending_q;  // The heights of the nodes that wait on the stack.
  assign here = {below_q[Height-2:0], 1'b1} & ~below_q;

  // The first leaf under this level's next right node, if the tree has one.
  logic [Height-1:0] right, signing;
  logic is_past_end, is_root, is_complete, is_chosen;
  assign signing = state_q == CHOOSE ? index_i : next_i;
  assign {is_past_end, right} = {1'b0, signing & ~below_q | here} + {here, 1'b0};
  assign is_root = below_q[Height-1];
  assign is_complete = builds_i ? is_root : (started_q & here) != '0;
  // An instance may start only if no lower node waits, so the one with the lowest tail goes first.
  assign is_chosen = (started_q & here) != '0 || (unfinished_q & here) != '0 && (pending_q & below_q) == '0;

  logic [hbs::NodeBits-1:0] path_node, right_node;
  assign path_node  = hbs::FirstPathNode + hbs::NodeBits'(level_q);
  assign right_node = hbs::FirstPathNode + hbs::NodeBits'(Height) + hbs::NodeBits'(level_q);

  hbs::instruction_t i;
  logic rises;
  always_comb begin
    i = '0;
    {i.source, i.target} = {path_node, path_node};
    i.address.kind = hbs::TreeAddress;
    i.address.index = hbs::IndexBits'(position_q[Height-1:1]);
    i.address.major = 8'(level_q);
    rises = 1'b0;
    state_d = state_q;
    unique case (state_q)
      IDLE:
      if (builds_i) state_d = LEAF;
      else if (advances_i) state_d = index_i[0] ? UPDATE : START;
      LEAF: if (has_leaf_i) state_d = builds_i ? KEEP_LEAF : FOLD;
      KEEP_LEAF: begin
        if (leaf_o == next_i) i.op = hbs::OP_STORE;
        {i.target, state_d} = {hbs::LeafNode, KEEP_PATH};
      end
      KEEP_PATH: begin
        if ((leaf_o ^ next_i) == (here | (leaf_o ^ next_i) & below_q) && !is_root) i.op = hbs::OP_STORE;
        state_d = KEEP_RIGHT;
      end
      KEEP_RIGHT: begin
        if ((leaf_o & ~below_q) == right && !is_past_end && !is_root) i.op = hbs::OP_STORE;
        {i.target, state_d} = {right_node, FOLD};
      end
      FOLD:
      if (is_complete) begin
        {i.op, i.target, i.drops} = {hbs::OP_STORE, builds_i ? hbs::RootNode : right_node, 1'b1};
        state_d = builds_i ? DONE : UPDATE;
      end else if (position_q[0]) begin
        {i.op, i.drops, rises} = {hbs::OP_PARENT, 2'b11};
        state_d = builds_i ? KEEP_PATH : FOLD;
      end else begin
        state_d = builds_i ? LEAF : UPDATE;
      end
      // The leaf of an odd index is the path's lowest node at the index before it.
      START: begin
        i.push = hbs::PUSH_NODE;
        if (position_q[0]) i.source = hbs::LeafNode;
        else {i.op, i.target, i.drops} = {hbs::OP_STORE, hbs::LeafNode, 1'b1};
        state_d = CLIMB;
      end
      CLIMB:
      if (position_q[0]) begin
        {i.push, i.op, i.swapped, i.drops, state_d} = {hbs::PUSH_NODE, hbs::OP_PARENT, 2'b11, REFILL};
      end else begin
        {i.op, i.drops, state_d} = {hbs::OP_STORE, 1'b1, index_i[0] ? DONE : UPDATE};
      end
      REFILL: begin
        {i.push, i.source, i.op, i.drops} = {hbs::PUSH_NODE, right_node, hbs::OP_STORE, 1'b1};
        {rises, state_d} = {1'b1, CLIMB};
      end
      UPDATE:
      if (updates_q != 0 && unfinished_q != '0) state_d = CHOOSE;
      else state_d = index_i[0] ? START : DONE;
      CHOOSE: {rises, state_d} = {!is_chosen, is_chosen ? LEAF : CHOOSE};
      default: state_d = IDLE;
    endcase
    instruction_o = i;
  end

  assign wants_leaf_o = state_q == LEAF;
  assign done_o = state_q == DONE;

  always_ff @(posedge clk_i) begin
    if (taken_i || {i.push, i.op} == '0) begin
      state_q <= state_d;
      if (rises) begin
        level_q <= level_q + 1'b1;
        below_q <= below_q | here;
        position_q <= position_q >> 1;
      end
      if (state_q == IDLE || state_q == LEAF || state_q == UPDATE) {level_q, below_q} <= '0;
      unique case (state_q)
        IDLE: {leaf_o, position_q, updates_q} <= {Height'(0), index_i, 4'(Updates)};
        LEAF: position_q <= leaf_o;
        UPDATE: position_q <= index_i;
        FOLD:
        if (is_complete) begin
          unfinished_q <= unfinished_q & ~here;
          started_q <= started_q & ~here;
        end else begin
          pending_q <= pending_q ^ here;
          if (!position_q[0]) leaf_o <= leaf_o + 1'b1;
        end
        REFILL: if (!is_past_end) unfinished_q <= unfinished_q | here;
        CHOOSE:
        if (is_chosen) begin
          leaf_o <= right | pending_q & below_q;
          started_q <= started_q | here;
          updates_q <= updates_q - 1'b1;
        end
        default: ;
      endcase
    end
    if (rst_i) {state_q, unfinished_q, started_q, pending_q} <= {IDLE, (3 * Height)'(0)};
  end

endmodule
