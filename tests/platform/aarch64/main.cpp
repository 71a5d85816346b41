// Built for AArch64. Usage: PROGRAM digests|keys SUITE BACKEND
//
// The backend `without_sha2` is `automatic` on a CPU that lacks the SHA-2 instructions.

#include <sys/auxv.h>

#include <string_view>

#include "../../support/digests.hpp"
#include "hbs/hash/backend.hpp"
#include "keys.hpp"

namespace {

unsigned long hidden_capabilities = 0;

bool choose_backend(std::string_view name) {
  if (name == "automatic") return hbs::active_backend() == hbs::backend::arm_sha2;
  if (name == "without_sha2") {
    hidden_capabilities = HWCAP_SHA2;
    return !hbs::use_backend(hbs::backend::arm_sha2) && hbs::active_backend() == hbs::backend::neon;
  }
  for (const hbs::backend backend : hbs::backends) {
    if (name == to_string(backend)) {
      return hbs::use_backend(backend) && hbs::active_backend() == backend;
    }
  }
  return false;
}

}  // namespace

// Every CPU of QEMU 7.2 has the SHA-2 instructions, so the linker puts this before Linux's answer.
// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
extern "C" unsigned long __real_getauxval(unsigned long type);
extern "C" unsigned long __wrap_getauxval(unsigned long type) {
  return __real_getauxval(type) & ~(type == AT_HWCAP ? hidden_capabilities : 0);
}
// NOLINTEND(bugprone-reserved-identifier)

int main(int argc, char** argv) {
  if (argc != 4 || !choose_backend(argv[3])) return 2;
  if (std::string_view(argv[1]) == "keys") return test::print_suite(argv[2]) ? 0 : 1;
  return test::digests_agree(argv[2]) ? 0 : 1;
}
