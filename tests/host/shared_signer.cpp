// Threads share signers, under ThreadSanitizer. It has no test framework, to compile quickly.

#include <array>
#include <cstdint>
#include <mutex>
#include <set>
#include <thread>
#include <vector>

#include "hbs/host.hpp"
#include "support/scratch.hpp"

int main() try {
  using scheme = hbs::hss<hbs::lms_sha256_m24_h10_w1>;
  using signer_type = hbs::file_signer<scheme, hbs::small_profile>;
  const test::scratch folder;
  const hbs::key_options options{.witness_folder = folder / "witness", .on_warning = {}};
  const hbs::worker_threads builders(3);
  const auto key = hbs::create_key_file<scheme, hbs::small_profile>(folder / "key", scheme::params,
                                                                    options, {{}, builders});
  std::array signers{signer_type::open(folder / "key", options),
                     signer_type::open(folder / "key", options)};
  if (!key || !signers[0] || !signers[1]) return 1;

  std::mutex mutex;
  std::set<std::uint64_t> indexes;
  std::vector<std::jthread> threads(6);
  for (std::size_t i = 0; i < threads.size(); ++i) {
    threads[i] = std::jthread([&, i] {
      signer_type& signer = *signers[i % 2];
      for (int round = 0; round < 10 && signer.remaining() != 0; ++round) {
        const auto made = signer.sign({}, {.reserve = 1 + i});
        if (!made || hbs::verify<scheme, hbs::small_profile>(signer.public_key().raw(), {},
                                                             made->bytes) != hbs::verdict::valid)
          return;
        const std::scoped_lock turn(mutex);
        indexes.insert(made->index);
      }
    });
  }
  threads.clear();
  return indexes.size() == 60 ? 0 : 1;
} catch (const std::exception&) {
  return 1;
}
