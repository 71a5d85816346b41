// The mean of 64 verifications, and the slowest that any signature can be.

#include "firmware.hpp"
#include "samples.hpp"
#include "verifier.hpp"

int main() {
  using set = hbs::HBS_SET;
  const auto& given = bench::samples_as<samples::for_verify<set>>();
  bench::tally all;
  for (const auto& sample : given.signed_messages) {
    verification job{given.public_key, sample.text, sample.signature, hbs::verdict::invalid};
    all.add(board_measure(bench_verify, &job));
    if (job.answer != hbs::verdict::valid) return 1;
  }

  // A digest of zeros leaves the most steps. No message is known to have it, so it is put in.
  bench::tally slowest;
  hbs::verdict answer = hbs::verdict::valid;
  slowest.measure([&] {
    const hbs::bytes<set::params.trees[0].n> zeros{};
    const hbs::detail::known_digest digest{zeros};
    answer = hbs::detail::verify_with<hbs::default_profile>(
        set{}, given.public_key, digest,
        hbs::detail::memory_source{given.signed_messages[0].signature});
  });
  all.worst = slowest.worst;
  all.print(all.cycles / given.signed_messages.size());
  return answer == hbs::verdict::invalid ? 0 : 1;
}
