// What the fuzzing targets share.
#pragma once

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <utility>
#include <vector>

#include "hbs/hbs.hpp"
#include "support/data.hpp"

namespace fuzz {

using test::blob;
using test::view;
using test::operator+;  // NOLINT(misc-unused-using-decls): the targets use it

/// Lane kernels take minutes to compile under sanitizers, and parse nothing.
using profile = hbs::small_profile;

struct target {
  const char* name;
  void (*run)(view input);
  std::vector<blob> (*seeds)();
};

target lms_target();
target xmss_target();
target files_target();
target importers_target();
target state_target();
target cache_target();
target guards_target();
target cose_target();
target cms_target();
target x509_target();
target names_target();

inline void expect(bool holds, const char* what) {
  if (holds) return;
  static_cast<void>(std::fprintf(stderr, "hbs: it must hold that %s\n", what));
  std::abort();
}

/// Cuts an input into buffers of their exact size, so that ASan sees a read past any of them.
class cutter {
 public:
  explicit cutter(view input) : rest_(input) {}

  blob take(std::size_t size) {
    const view taken = rest_.first(std::min(size, rest_.size()));
    rest_ = rest_.subspan(taken.size());
    return test::to_blob(taken);
  }

  std::uint64_t number(std::size_t size) {
    const blob digits = take(size);
    return test::number_at(digits, 0, digits.size());
  }

  blob rest() { return take(rest_.size()); }

 private:
  view rest_;
};

struct sample {
  hbs::public_key key;
  blob seed;
  blob stored_key;
  blob signature;
};

/// From the library's own signer, at index 5.
sample signed_by(const std::string& name, view message, std::optional<hbs::family> scheme = {});

}  // namespace fuzz
