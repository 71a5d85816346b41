// Checks the type codes and lengths of LMS (RFC 8554 algorithms 6 and 6a), and the upper levels of
// HSS (section 6.3). What remains is one LMS signature on the message, under a key that is trusted.
// A comment such as "6a step 1" names an algorithm and its step.
#pragma once

#include <optional>

#include "hbs/engine/checker.hpp"
#include "hbs/lms/codes.hpp"

namespace hbs::inline HBS_ISA::detail {

/// The checker of each level, from the top. If there are fewer checkers than levels, the last one
/// serves the rest. So `any_scheme` lists only one.
template <class... Checkers>
struct checker_list {};

/// Says which keys the caller accepts.
template <class T>
concept accepted_levels = requires(const T levels, unsigned number, lms_codes codes) {
  typename T::checkers;
  typename T::bottom_checker;
  T::max_n;
  // Whether there is one level, whose shape and codes are the constants shapes[0] and codes[0].
  T::single;
  levels.is_hss;
  { levels.has_count(number) } -> std::same_as<bool>;
  // The shape of a level, if that level may have these codes.
  { levels.shape(number, codes) } -> std::same_as<std::optional<tree_shape>>;
};

/// Accepts any registered levels, or only those of `exactly`.
template <class Checker>
struct registered_levels {
  using checkers = checker_list<Checker>;
  using bottom_checker = Checker;
  static constexpr std::size_t max_n = longest_node(lms_hashes);
  static constexpr bool single = false;

  [[nodiscard]] bool has_count(std::uint32_t count) const {
    return count >= 1 && count <= max_hss_levels &&
           (exactly == nullptr || count == exactly->levels);
  }

  [[nodiscard]] std::optional<tree_shape> shape(unsigned level, lms_codes codes) const {
    const auto found = registered_lms(codes);
    return exactly == nullptr || found == exactly->trees[level] ? found : std::nullopt;
  }

  bool is_hss;
  const parameters* exactly;
};

/// A signature_parser for LMS and HSS.
template <accepted_levels Levels>
class lms_parser {
 public:
  using checker = typename Levels::bottom_checker;

  template <class Reader>
  HBS_INLINE parsed_signature parse(const Levels& levels, byte_view key, Reader& in) {
    if (key.size() < 12) return {verdict::wrong_key_length};  // 6 step 1
    std::uint32_t count = 1;
    if (levels.is_hss) {  // Section 6.3: Nspk + 1 must be L.
      count = load_be<std::uint32_t>(key.data());
      key = key.subspan(4);
      if (!levels.has_count(count)) return {verdict::wrong_level_count};
      if (in.remaining() < 4) return {verdict::wrong_signature_length};
      if (in.u32() != count - 1) return {verdict::wrong_level_count};
    }
    if constexpr (Levels::single) {
      // The same steps as below, but on constants, and without a copy of the key.
      constexpr tree_shape shape = Levels::shapes[0];
      constexpr lms_codes codes = Levels::codes[0];
      constexpr std::size_t key_size = lms_key_size(shape.n);
      constexpr std::size_t size = lms_signature_size(shape);
      if (codes_in(key.data()) != codes) return {verdict::wrong_key_type};
      if (key.size() != key_size) return {verdict::wrong_key_length};
      if (in.remaining() != size) return {verdict::wrong_signature_length};
      return {undecided, {shape}, key};
    } else {
      const std::optional<tree_shape> top = levels.shape(0, codes_in(key.data()));
      if (!top) return {verdict::wrong_key_type};                                  // 6 steps 2a-2c
      if (key.size() != lms_key_size(top->n)) return {verdict::wrong_key_length};  // 6 step 2d
      trusted_.shape = *top;
      copy(key, trusted_.encoded);
      for (unsigned level = 1; level < count; ++level) {  // The loop of section 6.3
        const verdict problem = follow_link(levels, level, in);
        if (problem != undecided) return {problem};
      }
      // 6a steps 1, 2d and 2i
      if (in.remaining() != lms_signature_size(trusted_.shape))
        return {verdict::wrong_signature_length};
      return {undecided, {trusted_.shape}, trusted_.view()};
    }
  }

 private:
  /// An LMS public key out of a signature, read once and held where it cannot change.
  struct held_key {
    bytes<lms_key_size(Levels::max_n)> encoded;
    tree_shape shape;

    [[nodiscard]] byte_view view() const { return byte_view(encoded).first(lms_key_size(shape.n)); }
  };

  /// Checks that the trusted key signed the key of `level`, which then takes its place. That key
  /// follows its signature, so it is read first.
  template <class Reader>
  HBS_NOINLINE verdict follow_link(const Levels& levels, unsigned level, Reader& in) {
    const std::size_t start = in.offset();
    held_key child;
    in.seek(start + lms_signature_size(trusted_.shape));
    if (in.remaining() < 8) return verdict::wrong_signature_length;
    in.read(byte_span(child.encoded).first(8));
    const std::optional<tree_shape> shape = levels.shape(level, codes_in(child.encoded.data()));
    if (!shape) return verdict::wrong_signature_type;
    child.shape = *shape;
    const byte_span rest = byte_span(child.encoded).subspan(8, lms_id_size + shape->n);
    if (in.remaining() < rest.size()) return verdict::wrong_signature_length;
    in.read(rest);

    const std::size_t end = in.offset();
    in.seek(start);
    // It is volatile and tested twice, so that skipping one instruction cannot adopt a forged key.
    const volatile verdict link = check_link(typename Levels::checkers{}, level - 1, child, in);
    in.seek(end);
    if (link != verdict::valid) return link;
    if (link != verdict::valid) return verdict::invalid;
    trusted_ = child;
    return undecided;
  }

  /// Runs the checker of `level` on its signature of `child`.
  template <class... Checkers, class Reader>
  verdict check_link(checker_list<Checkers...> /*checkers*/, unsigned level, const held_key& child,
                     Reader& in) const {
    const auto check = [&]<class Checker>(checker_list<Checker> /*one*/) {
      byte_view message = child.view();
      return run_checker<Checker>({trusted_.shape}, trusted_.view(), in, message);
    };
    const auto chosen = lesser<unsigned>(level, sizeof...(Checkers) - 1);
    verdict answer = verdict::invalid;
    unsigned at = 0;
    ((answer = at++ == chosen ? check(checker_list<Checkers>{}) : answer), ...);
    return answer;
  }

  held_key trusted_;
};

}  // namespace hbs::inline HBS_ISA::detail
