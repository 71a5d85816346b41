// Verifies an image in software and through the core, and prints the cycles of each.

#include "board.h"
#include "hbs/fpga/verify.hpp"
#include "job.hpp"

namespace {

template <class Verify>
bool is_valid_and_timed(Verify verify) {
  struct call {
    Verify verify;
    hbs::verdict answer;
  } made{verify, hbs::verdict::invalid};
  const board_cost cost = board_measure(
      [](void* at) { static_cast<call*>(at)->answer = static_cast<call*>(at)->verify(); }, &made);
  board_print(",");
  board_print_number(cost.cycles);
  return made.answer == hbs::verdict::valid;
}

template <class Scheme>
bool compare(const char* name, hbs::byte_view image, const fpga::signed_by<Scheme>& by) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the core's registers
  const hbs::fpga::mapped_bus core{reinterpret_cast<volatile std::uint32_t*>(fpga::core_address)};
  const auto in_hardware = [&](hbs::byte_view message) {
    return hbs::fpga::verify(core, Scheme::params.scheme, by.public_key, message, by.signature);
  };
  board_print(name);
  const bool are_valid =
      is_valid_and_timed([&] { return hbs::verify<Scheme>(by.public_key, image, by.signature); }) &&
      is_valid_and_timed([&] { return in_hardware(image); });
  board_print("\n");
  return are_valid && in_hardware(image.subspan(1)) == hbs::verdict::invalid;
}

}  // namespace

int main() {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): in flash
  const auto& given = *reinterpret_cast<const fpga::job*>(fpga::job_address);
  board_print("set,software,core\n");
  return compare("LMS W4", given.image, given.lms) && compare("XMSS", given.image, given.xmss) ? 0
                                                                                               : 1;
}
