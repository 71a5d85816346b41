// The command line of hbs_fpga.

#include "support/catch.hpp"
#include "support/plain.hpp"
#include "support/shell.hpp"

namespace test::simulator_test {

TEST_CASE("the simulator's exit status is the core's verdict") {
  const scratch in;
  const auto run = [&](const std::string& words) { return shell(in, "'" HBS_FPGA "' " + words); };
  in.write("message", text("an image"));
  for (const auto& [set, scheme, seed_size] :
       {std::tuple{"xmss_sha2_10_256", "xmss", 96U}, {"lms_sha256_m32_h5_w4", "hss", 48U}}) {
    const auto made =
        plain::sign(set, blob(seed_size), 3, text("an image"), plain::paths::invented);
    in.write("key", made.public_key);
    in.write("signature", made.signature);
    for (const char* cores : {"1", "4"}) {
      const std::string verify = std::string("verify --scheme ") + scheme + " --cores " + cores;
      const finished good = run(verify + " key message signature");
      CHECK((good.status == 0 && good.out.starts_with("cycles=")));
      const finished bad = run(verify + " key key signature");
      CHECK((bad.status == 1 && bad.said("does not match")));
    }
  }
  for (const char* words :
       {"verify --scheme hss key none signature", "verify --scheme hss key . signature",
        "verify --scheme hss --cores 2 key message signature",
        "sign --seed key --out made message"}) {
    INFO(words);
    CHECK(run(words).status == 2);
  }
}

}  // namespace test::simulator_test
