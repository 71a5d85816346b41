// Compares the kernels in use with the small profile, which is always portable code.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <string_view>

#include "hbs/hash/sha2.hpp"
#include "hbs/hash/shake.hpp"

namespace test {

/// More than two blocks of every hash.
inline constexpr std::size_t longest_message = 350;

template <class Hash, std::size_t N, class Profile>
hbs::bytes<N> digest(hbs::byte_view first, hbs::byte_view second) {
  hbs::hash_context<Hash, Profile> context;
  context.update(first);
  context.update(second);
  hbs::bytes<N> out;
  context.finish(out);
  return out;
}

/// Each lane hashes a node of its own and then the message; the lanes past `jobs` stay zero.
template <class Hash, std::size_t N, class Lanes>
bool lanes_agree(std::size_t jobs, hbs::byte_view message) {
  using wide_node = typename Lanes::template node<N>;
  std::array<hbs::bytes<N>, Lanes::width> nodes{};
  wide_node wide{};
  for (std::size_t lane = 0; lane < jobs && lane < Lanes::width; ++lane) {
    nodes[lane] = digest<Hash, N, hbs::small_profile>(
        message, hbs::bytes<1>{static_cast<std::uint8_t>(lane)});
    wide.set(lane, nodes[lane]);
  }
  typename wide_node::stream stream;
  stream.absorb(wide);
  stream.update(message);
  stream.finish(wide);
  for (std::size_t lane = 0; lane < Lanes::width; ++lane) {
    hbs::bytes<N> got;
    wide.get(lane, got);
    if (got != digest<Hash, N, hbs::small_profile>(nodes[lane], message)) return false;
  }
  return true;
}

template <class Hash, std::size_t N>
bool digests_agree() {
  using context = hbs::hash_context<Hash, hbs::fast_profile>;
  hbs::bytes<1 + longest_message> text;
  for (std::size_t i = 0; i < text.size(); ++i) text[i] = static_cast<std::uint8_t>(i * i / 3 + i);
  for (std::size_t length = 0; length <= longest_message; ++length) {
    // From an odd address, since no kernel may count on alignment.
    const auto message = hbs::byte_view(text).subspan(1, length);
    bool same = digest<Hash, N, hbs::fast_profile>(message, {}) ==
                digest<Hash, N, hbs::small_profile>(message, {});
    if constexpr (hbs::detail::has_lanes<context>) {
      for (const std::size_t jobs : {1U, 2U, 3U, 4U, 16U, 32U}) {
        context::lanes::dispatch(jobs, [&]<class Lanes>(Lanes) {
          same = same && lanes_agree<Hash, N, Lanes>(jobs, message);
        });
      }
    }
    if (!same) {
      std::printf("a digest of %zu bytes differs\n", length);
      return false;
    }
  }
  return true;
}

inline bool digests_agree(std::string_view suite) {
  if (suite == "sha256") return digests_agree<hbs::sha256, 32>();
#if !defined(HBS_ONE_SUITE)
  if (suite == "sha256_192") return digests_agree<hbs::sha256, 24>();
  if (suite == "sha512") return digests_agree<hbs::sha512, 64>();
  if (suite == "shake") {
    return digests_agree<hbs::shake128, 32>() && digests_agree<hbs::shake256, 32>();
  }
#endif
  return false;
}

}  // namespace test
