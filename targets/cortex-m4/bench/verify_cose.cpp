// The mean and the slowest of 64 verifications of a COSE_Sign1.

#include "firmware.hpp"
#include "samples.hpp"
#include "verifier_of_cose.hpp"

int main() {
  const auto& given = bench::samples_as<samples::for_cose<hbs::HBS_SET>>();
  bench::tally all;
  for (const auto& sample : given.signed_messages) {
    cose_verification job{given.public_key, sample.cose, {}, hbs::verdict::invalid, {}};
    all.add(board_measure(bench_verify, &job));
    if (job.answer != hbs::verdict::valid || !hbs::detail::equal(job.payload, sample.text))
      return 1;
  }
  all.print(all.cycles / given.signed_messages.size());

  auto changed = given.signed_messages[0].cose;
  changed[samples::cose_payload_at] ^= 1U;
  cose_verification job{given.public_key, changed, {}, hbs::verdict::valid, {}};
  bench_verify(&job);
  return job.answer == hbs::verdict::invalid && job.payload.empty() ? 0 : 1;
}
