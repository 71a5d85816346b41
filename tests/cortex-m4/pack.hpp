// Writes cases for the device; see cases.hpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <string>

#include "cases.hpp"
#include "support/data.hpp"

namespace test {

using host_case = basic_case<blob>;

inline host_case case_of(task what, const std::string& name, const hbs::parameters& params) {
  host_case made{what, text(name), blob(sizeof params)};
  std::memcpy(made.params.data(), &params, sizeof params);
  return made;
}

class pack {
 public:
  /// Unless `aligned`, each buffer starts 1, 2 or 3 bytes past a word, in turn.
  void add(host_case c, bool aligned = false) {
    c.name = c.name + text(aligned ? "" : ", unaligned") + blob{0};
    data_.push_back(static_cast<std::uint8_t>(c.what));
    for (const blob* field : c.fields()) {
      const std::size_t offset = aligned ? 0 : 1 + turn_++ % 3;
      const std::size_t padding = (offset - data_.size() - 5) % 4;
      data_ = std::move(data_) + big_endian(field->size(), 4) + big_endian(padding, 1) +
              blob(padding) + *field;
    }
  }

  /// Aligned and unaligned, and if it is valid, also with one bit changed.
  void add_verification(host_case c) {
    add(c, true);
    add(c);
    if (c.what != task::accept) return;
    c.what = task::reject;
    c.name = c.name + text(", tampered");
    c.signature = flipped(c.signature, c.signature.size() / 2);
    add(c);
  }

  [[nodiscard]] blob finished() const { return data_ + blob{static_cast<std::uint8_t>(task::end)}; }

 private:
  blob data_;
  std::size_t turn_ = 0;
};

void pack_verification_vectors(pack& out, const std::filesystem::path& folder);
void pack_signing_vectors(pack& out, const std::filesystem::path& folder);

}  // namespace test
