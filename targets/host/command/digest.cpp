#include "digest.hpp"

#include "input.hpp"

namespace cli {
namespace {

using wide_context = hbs::hash_context<hbs::sha512>;

/// SHA-384 is SHA-512 from another initial value, cut short (FIPS 180-4, section 5.3.4).
wide_context start_of(digest_kind kind) {
  if (kind != digest_kind::sha384) return {};
  return {{{0xCBBB9D5DC1059ED8, 0x629A292A367CD507, 0x9159015A3070DD17, 0x152FECD8F70E5939,
            0x67332667FFC00B31, 0x8EB44A8768581511, 0xDB0C2E0D64F98FA7, 0x47B5481DBEFA4FA4},
           {}},
          0};
}

}  // namespace

const char* to_string(digest_kind kind) {
  return std::array{"sha256", "sha384", "sha512"}.at(static_cast<std::size_t>(kind));
}

digester::digester(digest_kind kind) : kind_(kind), wide_(start_of(kind)) {}

void digester::update(hbs::byte_view piece) {
  if (kind_ == digest_kind::sha256) {
    narrow_.update(piece);
  } else {
    wide_.update(piece);
  }
}

digest digester::finish() {
  digest out(std::array<std::size_t, 3>{32, 48, 64}.at(static_cast<std::size_t>(kind_)));
  if (kind_ == digest_kind::sha256) {
    narrow_.finish(out);
  } else {
    wide_.finish(out);
  }
  return out;
}

void file_meter::update(hbs::byte_view piece) {
  size_ += piece.size();
  hash_.update(piece);
}

file_facts file_meter::finish() { return {size_, hbs::detail::in_hex(hash_.finish())}; }

std::string sha256_of(hbs::byte_view data) {
  file_meter meter;
  meter.update(data);
  return meter.finish().sha256;
}

digest digest_of(input_file& file, digest_kind kind) {
  digester hash(kind);
  file.read_all([&](hbs::byte_view piece) { hash.update(piece); });
  return hash.finish();
}

}  // namespace cli
