// The driver of the hardware signer.
#pragma once

#include "hbs/fpga/registers.hpp"
#include "hbs/sign/signer.hpp"

namespace hbs::inline HBS_ISA::fpga {

/// Wipes the key that an earlier program left in a core. No `fpga::signer` may still be using that
/// core.
template <register_bus Bus>
void wipe(Bus&& bus) {
  bus.write(detail::apb::command, detail::apb::wipe);
}

/// Signs with a key that is loaded into a hardware core. `Scheme` is the XMSS set that the core was
/// built for. Use it from one thread at a time. It can be moved but not copied.
///
/// The core is wiped when the signer is destroyed, and after any failure of the store or the core.
template <signature_scheme Scheme, state_store Store, register_bus Bus,
          profile Profile = default_profile>
class signer {
  static_assert(Scheme::params.scheme == family::xmss, "hbs: the core signs with XMSS alone");
  static constexpr tree_shape shape = Scheme::params.trees[0];

 public:
  /// Gives the core a seed, which is `SK_SEED || SK_PRF || PUB_SEED`. The core builds the whole
  /// tree, and is then ready for the store's next index. The store must be this key's own. It
  /// spends no index, and its errors are:
  ///
  /// - `status::wrong_seed_length`: the seed does not have `seed_size(Scheme::params)` bytes.
  /// - `status::exhausted`: the store has no index left.
  /// - `status::key_damaged`: the store's range ends beyond the set's capacity.
  /// - `status::wrong_store`: the store says that it belongs to another key.
  /// - `status::wrong_parameters`: the core was built for another set.
  /// - `status::already_exists`: the core holds a key, which another signer may be using. If none
  ///   is, call `fpga::wipe` first.
  /// - `status::hash_failed`: there is no signer on the bus, or it refuses or stops answering.
  /// - `status::fault_detected`: the core's public key does not agree with the seed and the set.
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

  /// Loads a key that the library made, with the same errors as for a seed. It also gives
  /// `status::wrong_parameters` for a key of another set or one that was moved from, and
  /// `status::fault_detected` if the core arrives at another public key.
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
  /// Takes over the core and the store. `other` then gives `status::signer_dead`.
  signer(signer&& other) noexcept
      : bus_(std::move(other.bus_)),
        store_(std::move(other.store_)),
        public_key_(other.public_key_),
        is_alive_(std::exchange(other.is_alive_, false)) {}
  signer& operator=(signer&&) = delete;
  /// Wipes the core. In a forked child, it leaves the core to the parent.
  ~signer() { wipe_core(); }

  /// Returns the public key that the core computed.
  [[nodiscard]] hbs::public_key public_key() const { return {family::xmss, public_key_}; }
  /// Returns the store that keeps the key's index.
  [[nodiscard]] const Store& store() const HBS_LIFETIME_BOUND { return store_; }
  /// Returns how many indexes the store had left when it last looked.
  [[nodiscard]] std::uint64_t remaining() const { return store_.range().size(); }

  /// Commits an index, has the core sign `message` with it, and verifies the signature in software.
  /// It writes `Scheme::signature_size` bytes to `out`, which after a failure holds no part of a
  /// signature. If others have taken indexes from the store, the core first skips them, which takes
  /// about as long as signing with them.
  ///
  /// `status::buffer_too_small`, `status::exhausted` and `status::signer_dead` cost no index. Any
  /// other error may cost one, wipes the core, and makes later calls give `status::signer_dead`:
  ///
  /// - The store's own error, or `status::store_failed` if it gave no reason.
  /// - `status::key_damaged`: the store gave no index, or one beyond the key's capacity.
  /// - `status::rolled_back`: the store gave an index that the core has already passed.
  /// - `status::hash_failed`: the core refused, or stopped answering.
  /// - `status::fault_detected`: the core used another index, or its signature is not valid.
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
