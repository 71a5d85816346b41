// The digests of a file: for the log, and as the message of --prehash.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "hbs/verify.hpp"

namespace cli {

class input_file;

enum class digest_kind : std::uint8_t { sha256, sha384, sha512 };
inline constexpr std::array digest_kinds{digest_kind::sha256, digest_kind::sha384,
                                         digest_kind::sha512};
const char* to_string(digest_kind kind);

using digest = std::vector<std::uint8_t>;

class digester {
 public:
  explicit digester(digest_kind kind);
  void update(hbs::byte_view piece);
  digest finish();

 private:
  digest_kind kind_;
  hbs::hash_context<hbs::sha256> narrow_;
  hbs::hash_context<hbs::sha512> wide_;
};

/// What the log says of a file.
struct file_facts {
  std::uint64_t size = 0;
  std::string sha256;  ///< In lower-case hex.

  friend bool operator==(const file_facts&, const file_facts&) = default;
};

/// Takes the facts of a file from its pieces.
class file_meter {
 public:
  void update(hbs::byte_view piece);
  file_facts finish();

 private:
  std::uint64_t size_ = 0;
  digester hash_{digest_kind::sha256};
};

std::string sha256_of(hbs::byte_view data);
digest digest_of(input_file& file, digest_kind kind);

}  // namespace cli
