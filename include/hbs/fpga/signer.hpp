// The driver of the hardware signer.
#pragma once

#include "hbs/fpga/registers.hpp"
#include "hbs/sign/signer.hpp"

namespace hbs::inline HBS_ISA::fpga {

/// Wipes a core that an earlier program left with a key. No `signer` may still be using the core.
template <register_bus Bus>
void wipe(Bus&& bus) {
  bus.write(detail::apb::command, detail::apb::wipe);
}

/// Signs with the key in a core, from one thread at a time. `Scheme` is the core's XMSS set. The
/// core is wiped when this ends, and after any failure that is not the caller's.
template <signature_scheme Scheme, state_store Store, register_bus Bus,
          profile Profile = default_profile>
class signer {
  static_assert(Scheme::params.scheme == family::xmss, "hbs: the core signs with XMSS alone");
  static constexpr tree_shape shape = Scheme::params.trees[0];

 public:
  /// Gives the core the seed, which is SK_SEED || SK_PRF || PUB_SEED. The core builds the whole
  /// tree, and is then ready for the store's next index. The store must be this key's own. A core
  /// that holds a key gives status::already_exists, since another signer may be using it.
  static result<signer> load(Bus bus, byte_view seed, Store store) {
    if (seed.size() != seed_size(Scheme::params)) return status::wrong_seed_length;
    const index_range left = store.range();
    if (left.size() == 0) return status::exhausted;
    if (left.end > Scheme::params.capacity()) return status::key_damaged;
    const std::uint32_t info = bus.read(detail::apb::info);
    if (!detail::apb::is_core(info, true)) return status::hash_failed;
    if ((info >> 8U & 0xFFFFU) != (std::uint32_t{shape.height} << 8U | 1U << shape.digit_bits))
      return status::wrong_parameters;
    if ((bus.read(detail::apb::flags) & detail::apb::has_key) != 0) return status::already_exists;
    signer made(std::move(bus), std::move(store));
    if (const status built = made.build(seed, left.next); built != status::ok) return built;
    return made;
  }

  /// The same for a key that the library made. The core must arrive at the same public key.
  static result<signer> load(Bus bus, const private_key& key, Store store) {
    if (key.params() != Scheme::params) return status::wrong_parameters;
    if (!detail::may_belong_to(store, key)) return status::wrong_store;
    result<signer> made =
        load(std::move(bus), detail::key_access::of(key).seed(), std::move(store));
    if (made && made->public_key() != key.public_key()) return status::fault_detected;
    return made;
  }

  signer(const signer&) = delete;
  signer& operator=(const signer&) = delete;
  signer(signer&& other) noexcept
      : bus_(std::move(other.bus_)),
        store_(std::move(other.store_)),
        public_key_(other.public_key_),
        is_alive_(std::exchange(other.is_alive_, false)) {}
  signer& operator=(signer&&) = delete;
  ~signer() { wipe_core(); }

  [[nodiscard]] hbs::public_key public_key() const { return {family::xmss, public_key_}; }
  [[nodiscard]] const Store& store() const HBS_LIFETIME_BOUND { return store_; }
  [[nodiscard]] std::uint64_t remaining() const { return store_.range().size(); }

  /// Writes `Scheme::signature_size` bytes to `out`, and verifies them in software. After a failure
  /// `out` holds no part of a signature. If others have taken indexes from the store, the core
  /// first skips them, which takes about as long as signing with them.
  result<signature_info> sign(byte_view message, byte_span out) {
    if (!is_alive_) return status::signer_dead;
    if (out.size() < Scheme::signature_size) return status::buffer_too_small;
    if (const status owned = store_.owns(); owned != status::ok) return end_with(owned);
    const result<index_range> taken = store_.commit(1);
    if (taken.error() == status::exhausted) return status::exhausted;
    if (!taken) return end_with(taken.error() == status::ok ? status::store_failed : taken.error());
    if (taken->size() == 0 || taken->end > Scheme::params.capacity())
      return end_with(status::key_damaged);

    const byte_span signature = out.first(Scheme::signature_size);
    const auto discard = [&] { detail::wipe(signature.data(), signature.size()); };
    detail::on_exception unwinding(discard);
    const status made = sign_with(static_cast<std::uint32_t>(taken->next), message, signature);
    unwinding.dismiss();
    if (made == status::ok) return signature_info{taken->next, signature.size(), false};
    discard();
    return end_with(made);
  }

 private:
  /// In reads. A core is silent for less than a million cycles for each leaf that it makes.
  static constexpr std::uint64_t patience_for_a_leaf = 1U << 20U;

  signer(Bus bus, Store store) : bus_(std::move(bus)), store_(std::move(store)) {}

  /// A forked child leaves the core to its parent.
  void wipe_core() {
    if (std::exchange(is_alive_, false) && store_.owns() != status::forked) fpga::wipe(bus_);
  }

  status end_with(status problem) {
    wipe_core();
    return problem;
  }

  status build(byte_view seed, std::uint64_t next) {
    namespace apb = detail::apb;
    fpga::wipe(bus_);  // This also clears an earlier refusal.
    if (!serve({}, {}, 1)) return status::hash_failed;
    bus_.write(apb::index, static_cast<std::uint32_t>(next));
    bus_.write(apb::command, apb::load);
    if (!serve(seed, public_key_, Scheme::params.capacity())) return status::hash_failed;
    private_key key(detail::blank_key{});
    detail::key_material& material = detail::key_access::of(key);
    material.params = Scheme::params;
    detail::copy(seed, material.seed_bytes);
    detail::copy(byte_view(public_key_).subspan(4, shape.n), material.root_bytes);
    if (key.public_key() != public_key()) return status::fault_detected;
    return detail::may_belong_to(store_, key) ? status::ok : status::wrong_store;
  }

  /// The store has already given up `index`.
  status sign_with(std::uint32_t index, byte_view message, byte_span signature) {
    namespace apb = detail::apb;
    const std::uint32_t next = bus_.read(apb::index);
    if (next > index) return status::rolled_back;
    for (std::uint32_t skipped = next; skipped < index; ++skipped) {
      bus_.write(apb::command, apb::skip);
      if (!serve({}, {}, shape.height)) return status::hash_failed;
    }
    bus_.write(apb::command, apb::sign);
    if (bus_.read(apb::index) != index + 1) return status::fault_detected;
    bus_.write(apb::index, index + 1);
    bus_.write(apb::command, apb::stored);
    if (!serve(message, signature, shape.height)) return status::hash_failed;
    const bool is_right =
        detail::load_be<std::uint32_t>(signature.data()) == index &&
        hbs::verify<Scheme, Profile>(public_key_, message, signature) == verdict::valid;
    return is_right ? status::ok : status::fault_detected;
  }

  /// Moves words until the core is ready. Returns whether it did its command, and filled `out`.
  bool serve(byte_view in, byte_span out, std::uint64_t leaves) {
    namespace apb = detail::apb;
    for (std::uint64_t silence = 0; silence < leaves * patience_for_a_leaf; ++silence) {
      const std::uint32_t flags = bus_.read(apb::flags);
      if ((flags & apb::ready) != 0) return (flags & apb::refused) == 0 && out.empty();
      if ((flags & apb::wants_input) != 0) {
        if (apb::send_word(bus_, in)) silence = 0;
      } else if ((flags & apb::has_output) != 0) {
        if (out.empty()) return false;
        detail::store_be(out.data(), bus_.read(apb::output));
        out = out.subspan(4);
      }
    }
    return false;
  }

  Bus bus_;
  Store store_;
  bytes<Scheme::public_key_size> public_key_{};
  bool is_alive_ = true;
};

}  // namespace hbs::inline HBS_ISA::fpga
