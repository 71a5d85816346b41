// The lane kernels that each hash has on x86, most preferred first.
#pragma once

#include "hbs/hash/arch/keccak_lanes.hpp"
#include "hbs/hash/arch/sha2_lanes.hpp"
#include "hbs/hash/arch/x86/avx2_streams.hpp"
#include "hbs/hash/arch/x86/avx512_conveyor.hpp"
#include "hbs/hash/arch/x86/avx512_keccak.hpp"
#include "hbs/hash/arch/x86/avx512_sha2.hpp"
#include "hbs/hash/arch/x86/sha_ni_lanes.hpp"
#include "hbs/hash/arch/x86/targets.hpp"
#include "hbs/hash/hasher.hpp"

namespace hbs::inline HBS_ISA::detail {

template <class Spec>
struct sha2_lanes;

// A kernel's fewest jobs is where one pass of it beats the next choice.
template <>
struct sha2_lanes<sha256_spec> {
  using word = std::uint32_t;
  struct leading_avx512 : avx512 {
    static constexpr cpu_features needs = cpu_avx512 | cpu_avx512_leads;
  };
  using avx512_pair =
      sha2_kernel<sha256_spec, leading_avx512, paired<vector<word, 16>>, 22, avx512_rounds>;
  using avx512_single =
      sha2_kernel<sha256_spec, leading_avx512, vector<word, 16>, 5, avx512_rounds>;
  using avx2_single = sha2_kernel<sha256_spec, avx2, vector<word, 8>, 2, resumable_rounds<avx2>>;
  using choice = lane_choice<conveyor_lanes<avx512_pair>, conveyor_lanes<avx512_single>,
                             sha_ni_lanes, vector_lanes<avx2_single>>;
};

template <>
struct sha2_lanes<sha512_spec> {
  using word = std::uint64_t;
  using avx512_single = sha2_kernel<sha512_spec, avx512, vector<word, 8>, 2, avx512_rounds>;
  using avx2_single = sha2_kernel<sha512_spec, avx2, vector<word, 4>, 2>;
  using choice = lane_choice<vector_lanes<avx512_single>, vector_lanes<avx2_single>>;
};

template <std::size_t Rate>
struct shake_lanes {
  using avx512_single = shake_kernel<Rate, avx512, 8, avx512_permutation>;
  using avx2_single = shake_kernel<Rate, avx2, 4>;
  using choice = lane_choice<vector_lanes<avx512_single>, vector_lanes<avx2_single>>;
};

}  // namespace hbs::inline HBS_ISA::detail
