// The types and constants that the modules share. docs/reference/hardware.md describes the design.
package hbs;

  // ---- The ports ----

  // The stream from which a core wants its next word.
  typedef enum logic [1:0] {
    FROM_KEY,
    FROM_SIGNATURE,
    FROM_MESSAGE
  } source_e;

  typedef enum logic [1:0] {
    SCHEME_XMSS,
    SCHEME_LMS,
    SCHEME_HSS
  } scheme_e;

  // The numbers are those of hbs::verdict, except that of VALID.
  typedef enum logic [3:0] {
    INVALID                = 0,
    WRONG_KEY_LENGTH       = 1,
    WRONG_KEY_TYPE         = 2,
    WRONG_SIGNATURE_LENGTH = 3,
    WRONG_SIGNATURE_TYPE   = 4,
    WRONG_LEVEL_COUNT      = 5,
    INDEX_OUT_OF_RANGE     = 6,
    VALID                  = 15
  } verdict_e;

  typedef enum logic [1:0] {
    COMMAND_NONE,
    COMMAND_LOAD,
    COMMAND_SIGN,
    COMMAND_SKIP
  } command_e;

  // The type code of an XMSS set with SHA-256. Other sets get the library's code for private use.
  function automatic logic [31:0] xmss_type(input int height, input int w);
    xmss_type = 32'hE040_6020 | (w == 16 ? 3 : 1) << 9 | height;
    if (w == 16 && height == 10) xmss_type = 1;
    if (w == 16 && height == 16) xmss_type = 2;
    if (w == 16 && height == 20) xmss_type = 3;
  endfunction

  // The most nodes that an L-tree holds when it is folded depth first.
  function automatic int l_tree_nodes(input int w);
    l_tree_nodes = w == 16 ? 7 : 8;
  endfunction

  // ---- Instructions ----

  // The engine keeps a stack of 32-byte nodes, and below it a few nodes that have names.
  localparam int NodeBits = 7;
  localparam logic [NodeBits-1:0] RootNode = 0;
  localparam logic [NodeBits-1:0] SecretSeedNode = 1;
  localparam logic [NodeBits-1:0] PrfKeyNode = 2;
  localparam logic [NodeBits-1:0] PublicSeedNode = 3;
  // verilator lint_off UNUSEDPARAM
  localparam logic [NodeBits-1:0] LeafNode = 4;
  localparam logic [NodeBits-1:0] FirstPathNode = 5;
  // verilator lint_on UNUSEDPARAM

  // It is wide enough for the number of any node in an LMS tree of height 25.
  localparam int IndexBits = 26;

  // What an instruction pushes before it does anything else.
  typedef enum logic [1:0] {
    PUSH_NOTHING,
    PUSH_INPUT,
    PUSH_NODE
  } push_e;

  // An operation works on the top of the stack. A hash replaces the top with its result.
  typedef enum logic [4:0] {
    OP_NONE,
    OP_STORE,             // Copies the top to a node that has a name.
    OP_EMIT,              // Sends the top to the output.
    OP_COMPARE,           // Compares the top, which has just been hashed, with the root.
    OP_SEED,              // Keeps the state of SHA-256 after the first block of PRF(top, ...).
    OP_RANDOMIZE,         // Pushes r = PRF(SK_PRF, index).
    OP_DERIVE,            // Pushes the start of a chain, by PRF_keygen.
    OP_DIGEST,            // Gives out the words of H_msg, with r on top.
    OP_STEP,              // One step of a chain.
    OP_PARENT,            // RAND_HASH of the two nodes on top.
    OP_PARENT_END,        // With four cores, a parent's last block is an instruction of its own.
    OP_LMS_DIGEST,        // Gives out the words of Q, with C on top.
    OP_LMS_STEP,
    OP_LMS_ABSORB_FIRST,  // These two add a pair of chain ends to the hash of the one-time key.
    OP_LMS_ABSORB,
    OP_LMS_FINISH_W4,     // These two end that hash. W4 has an odd chain left to add.
    OP_LMS_FINISH_W8,
    OP_LMS_LEAF,
    OP_LMS_PARENT
  } op_e;

  // The type of an address: RFC 8391, section 2.5. A chain's is zero.
  localparam logic [1:0] LTreeAddress = 1;
  localparam logic [1:0] TreeAddress = 2;

  typedef struct packed {
    logic [1:0]           kind;
    logic [IndexBits-1:0] index;  // The leaf. In the main tree, it is the parent that is hashed.
    logic [7:0]           major;  // The chain, or the children's height.
    logic [7:0]           minor;  // The step in a chain, or the parent in an L-tree.
  } address_t;

  typedef struct packed {
    push_e               push;
    op_e                 op;
    logic [NodeBits-1:0] source;   // For PUSH_NODE.
    logic [NodeBits-1:0] target;   // For OP_STORE.
    logic                drops;    // The stack ends one node shorter.
    logic                swapped;  // The top is the left child.
    address_t            address;
  } instruction_t;

  // ---- Inside the engine ----

  // An instruction is a few phases. A move copies eight words, and a block is one compression.
  typedef enum logic [4:0] {
    IDLE,
    MOVE_FLUSH,  // Puts the last result into the top node.
    MOVE_PUSH,
    MOVE_STORE,
    MOVE_EMIT,
    MOVE_COMPARE,
    MOVE_DIGEST,
    MOVE_KEEP,   // Makes the last result the midstate.
    BLOCK_MASK,
    BLOCK_RIGHT_MASK,
    BLOCK_KEY,
    BLOCK_PREFIX,
    BLOCK_STEP,
    BLOCK_PAIR,
    BLOCK_PADDING,
    BLOCK_DERIVE,
    BLOCK_INDEX,
    BLOCK_ROOT,
    BLOCK_MESSAGE,
    BLOCK_WAIT,  // Only the cores that work ahead have a block.
    BLOCK_LMS_HEAD,
    BLOCK_LMS_TAIL
  } phase_e;

  // The state with which a block starts.
  typedef enum logic [1:0] {
    ORIGIN_INITIAL,
    ORIGIN_SKIPPED,  // The initial state, after seven rounds on words that are zero.
    ORIGIN_GIVEN,
    ORIGIN_RESULT
  } origin_e;

  // Where a block is. All cores run in step, so they share this.
  typedef struct packed {
    logic        runs;
    logic        starts;
    logic        takes_word;  // The next word of the block comes in, and is not expanded.
    logic [31:0] k;           // The round constant that goes with it.
    logic [1:0]  part;        // Of each half of the result, the word that is being added up.
  } beat_t;

  // How the bus enters the block. LMS's headers leave its nodes two or three bytes off the words.
  typedef enum logic [1:0] {
    FEED_NOTHING,
    FEED_ALIGNED,
    FEED_AFTER_2,
    FEED_AFTER_3
  } feed_e;

  // What the datapath does in one cycle. The bus is the XOR of all that is read.
  typedef struct packed {
    origin_e             origin;
    logic [2:0]          word;  // Within the nodes and the result.
    logic                reads_result;
    logic                reads_node;
    logic                reads_input;
    logic                reads_message;
    logic [NodeBits-1:0] from;
    logic                writes_node;
    logic [NodeBits-1:0] to;
    logic                emits;
    logic                compares;
    logic                gives_digest;
    logic                keeps_midstate;
    feed_e               feed;
    logic                carries;       // The last two bytes on the bus wait for the next word.
    logic [1:0]          length_words;  // Bit 1 is set at word 14 of a block, and bit 0 at word 15.
    logic [1:0]          masks;         // Bit 0 applies the first mask, and bit 1 the second.
    logic [31:0]         literal;       // It is XORed into the block.
  } control_t;

endpackage
