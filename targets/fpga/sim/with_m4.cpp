// hbs_fpga_m4 FIRMWARE: runs targets/fpga/firmware in the Cortex-M4 estimator, with a verifier on
// its bus. Both have the same clock.

#include <algorithm>
#include <iostream>

#include "../firmware/job.hpp"
#include "apb_bench.hpp"
#include "apb_verifier.h"
#include "estimate.hpp"
#include "library_key.hpp"

namespace fpga {
namespace {

class verifier_on_the_bus final : public m4::peripheral {
 public:
  verifier_on_the_bus() : peripheral(core_address, 32) {}

  std::uint32_t read(std::uint32_t offset, std::uint64_t& cycles) override {
    catch_up(cycles);
    const std::uint32_t value = bus_.read(offset);
    cycles = bus_.core().cycles();
    return value;
  }

  void write(std::uint32_t offset, std::uint32_t value, std::uint64_t& cycles) override {
    catch_up(cycles);
    bus_.write(offset, value);
    cycles = bus_.core().cycles();
  }

 private:
  /// A bridge takes one cycle, before the two of the transfer.
  void catch_up(std::uint64_t cycles) {
    while (bus_.core().cycles() <= cycles) bus_.core().tick();
  }

  apb_bench<apb_verifier> bus_;
};

template <class Scheme>
void sign(view image, signed_by<Scheme>& out) {
  library_key<Scheme> key;
  std::ranges::copy(key.public_key(), out.public_key.begin());
  std::ranges::copy(key.sign(image), out.signature.begin());
}

int run(const std::string& path) {
  const auto made = std::make_unique<job>();
  sign(made->image, made->lms);
  sign(made->image, made->xmss);
  const auto* const start = reinterpret_cast<const std::uint8_t*>(made.get());
  m4::firmware program = m4::parse_elf(m4::read_file(path));
  program.segments.push_back({job_address, {start, start + sizeof(job)}});
  verifier_on_the_bus core;
  const m4::ending end = m4::run_and_estimate(program, 0, std::cout, &core).end;
  if (end.why != m4::ending::cause::exited) throw std::runtime_error(end.fault);
  return end.status;
}

}  // namespace
}  // namespace fpga

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error("usage: hbs_fpga_m4 FIRMWARE");
  return fpga::run(argv[1]);
} catch (const std::exception& error) {
  std::cerr << "hbs_fpga_m4: " << error.what() << '\n';
  return 2;
}
