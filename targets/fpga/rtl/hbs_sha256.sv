// The constants and functions of SHA-256: FIPS 180-4, sections 4.1.2, 4.2.2 and 5.3.3.
package hbs_sha256;

  // In a state, as in a node, word 0 is the most significant.
  localparam logic [255:0] Initial =
      256'h6a09e667_bb67ae85_3c6ef372_a54ff53a_510e527f_9b05688c_1f83d9ab_5be0cd19;

  localparam logic [2047:0] K = {
    256'h428a2f98_71374491_b5c0fbcf_e9b5dba5_3956c25b_59f111f1_923f82a4_ab1c5ed5,
    256'hd807aa98_12835b01_243185be_550c7dc3_72be5d74_80deb1fe_9bdc06a7_c19bf174,
    256'he49b69c1_efbe4786_0fc19dc6_240ca1cc_2de92c6f_4a7484aa_5cb0a9dc_76f988da,
    256'h983e5152_a831c66d_b00327c8_bf597fc7_c6e00bf3_d5a79147_06ca6351_14292967,
    256'h27b70a85_2e1b2138_4d2c6dfc_53380d13_650a7354_766a0abb_81c2c92e_92722c85,
    256'ha2bfe8a1_a81a664b_c24b8b70_c76c51a3_d192e819_d6990624_f40e3585_106aa070,
    256'h19a4c116_1e376c08_2748774c_34b0bcb5_391c0cb3_4ed8aa4a_5b9cca4f_682e6ff3,
    256'h748f82ee_78a5636f_84c87814_8cc70208_90befffa_a4506ceb_bef9a3f7_c67178f2
  };

  function automatic logic [31:0] round_constant(input logic [5:0] round);
    round_constant = K[{~round, 5'b0}+:32];
  endfunction

  function automatic logic [31:0] word_of(input logic [255:0] words, input logic [2:0] number);
    word_of = words[{~number, 5'b0}+:32];
  endfunction

  function automatic logic [31:0] rotate(input logic [31:0] x, input int by);
    rotate = x >> by | x << (32 - by);
  endfunction

  function automatic logic [31:0] sigma0(input logic [31:0] x);
    sigma0 = rotate(x, 7) ^ rotate(x, 18) ^ x >> 3;
  endfunction

  function automatic logic [31:0] sigma1(input logic [31:0] x);
    sigma1 = rotate(x, 17) ^ rotate(x, 19) ^ x >> 10;
  endfunction

  // Takes a to g, and the sum of h, the round's constant and its word. Returns the next a to g.
  function automatic logic [223:0] round_of(input logic [223:0] state, input logic [31:0] hkw);
    logic [31:0] a, b, c, d, e, f, g, t1, t2;
    a = state[223:192];
    b = state[191:160];
    c = state[159:128];
    d = state[127:96];
    e = state[95:64];
    f = state[63:32];
    g = state[31:0];
    t1 = hkw + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + (e & f | ~e & g);
    t2 = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + (a & b | a & c | b & c);
    round_of = {t1 + t2, a, b, c, d + t1, e, f};
  endfunction

  // Every keyed hash of XMSS starts with seven words that are zero.
  localparam int SkippedRounds = 7;

  function automatic logic [255:0] after_zeros(input int rounds);
    logic [255:0] state;
    state = Initial;
    for (int round = 0; round < rounds; round++) begin
      state = {round_of(state[255:32], state[31:0] + round_constant(6'(round))), state[63:32]};
    end
    after_zeros = state;
  endfunction

  localparam logic [255:0] Skipped = after_zeros(SkippedRounds);

endpackage
