// The driver of the hardware verifier. It needs no more than <hbs/verify.hpp> does.
#pragma once

#include "hbs/base/verdict.hpp"
#include "hbs/engine/parameters.hpp"
#include "hbs/fpga/registers.hpp"

namespace hbs::inline HBS_ISA::fpga {

/// Verifies a signature on the hardware core, and returns the core's verdict. The key and the
/// signature are raw bytes, and the core checks their form.
///
/// It returns `verdict::wrong_key_type` unless `scheme` is XMSS, LMS or HSS. It returns
/// `verdict::hash_failed` if there is no verifier on the bus, or if the core stops answering.
template <register_bus Bus>
verdict verify(Bus&& bus, family scheme, byte_view public_key, byte_view message,
               byte_view signature) {
  namespace apb = detail::apb;
  // A core is never silent for this many of its cycles, and a read takes at least two.
  constexpr std::uint32_t patience = 1U << 20U;
  if (scheme != family::xmss && scheme != family::lms && scheme != family::hss)
    return verdict::wrong_key_type;
  if (!apb::is_core(bus.read(apb::info), false)) return verdict::hash_failed;
  const std::uint32_t start_lms = scheme == family::hss ? 2 : 1;
  bus.write(apb::command, scheme == family::xmss ? 0 : start_lms);
  // If that write was lost, the core still shows its verdict on an earlier signature.
  if ((bus.read(apb::flags) & apb::ready) != 0) return verdict::hash_failed;
  for (std::uint32_t silence = 0; silence < patience; ++silence) {
    const std::uint32_t flags = bus.read(apb::flags);
    if ((flags & apb::wants_input) != 0) {
      if ((flags & apb::wants_message) != 0) {
        if (apb::send_word(bus, message)) silence = 0;
      } else if (apb::send_word(bus,
                                (flags & apb::wants_signature) != 0 ? signature : public_key)) {
        silence = 0;
      }
    } else if ((flags & apb::ready) != 0) {
      return static_cast<verdict>(bus.read(apb::answer));
    }
  }
  return verdict::hash_failed;
}

}  // namespace hbs::inline HBS_ISA::fpga
