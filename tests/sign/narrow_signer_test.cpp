#include "support/catch.hpp"
#include "support/plain.hpp"
#include "support/shell.hpp"

namespace test::narrow_signer_test {

TEST_CASE("a 32-bit build signs across 2^32 and at 2^60 - 1") {
#if defined(HBS_NARROW_SIGNER)
  const auto signature = [](const std::string& aliases, std::size_t seed_size,
                            std::uint64_t index) {
    blob seed{1, 2, 3};
    seed.resize(seed_size);
    return plain::sign(aliases, seed, index, seed, plain::paths::real).signature;
  };
  const std::string xmssmt = "xmssmt_sha2_60_12_192";
  std::string hss = "lms_sha256_m24_h5_w2";
  for (int i = 1; i < 7; ++i) hss += ",lms_sha256_m24_h5_w2";
  const std::uint64_t edge = 1ULL << 32U;
  const finished run = shell(scratch(), "'" HBS_NARROW_SIGNER "'");
  CHECK(run.status == 0);
  CHECK((text(run.out) == signature(xmssmt, 72, edge - 1) + signature(xmssmt, 72, edge) +
                              signature(xmssmt, 72, (1ULL << 60U) - 1) +
                              signature(hss, 40, edge - 1) + signature(hss, 40, edge)));
#else
  skip("the compiler cannot build for 32 bits");
#endif
}

}  // namespace test::narrow_signer_test
