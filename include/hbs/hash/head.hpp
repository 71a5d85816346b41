// Keeping the work on the first bytes of a block, and finding it again among an input's parts.
#pragma once

#include "hbs/hash/input.hpp"
#include "hbs/hash/serial.hpp"

namespace hbs::inline HBS_ISA::detail {

template <class Context, std::size_t Size>
concept has_head = requires { typename Context::template head<Size>; };

/// Keeps the work on `Size` bytes for a context that can do it, and otherwise nothing. It is made
/// from a part, and from the midstate before that part if there is one. `mark` gives that same part
/// with the work attached.
template <class Context, std::size_t Size>
struct kept_head {
  HBS_INLINE constexpr explicit kept_head(const auto&... /*parts*/) {}
  template <class Part>
  [[nodiscard]] HBS_INLINE Part mark(const Part& part) const {
    return part;
  }
};

template <class Context, std::size_t Size>
  requires has_head<Context, Size>
struct kept_head<Context, Size> {
  using head = typename Context::template head<Size>;

  kept_head() = default;
  template <class Part>
  HBS_INLINE constexpr explicit kept_head(const Part& part, const auto&... before)
      : work(text_of(part), before.saved.state...) {}
  template <class Part>
  [[nodiscard]] HBS_INLINE shared_head<Part, head> mark(const Part& part) const {
    return {part, &work};
  }

  head work;
};

/// The head with which an input starts, perhaps after a midstate; or `nullptr`.
HBS_INLINE std::nullptr_t head_of(const auto&... /*parts*/) { return nullptr; }

template <class Part, class Head>
HBS_INLINE const Head* head_of(const shared_head<Part, Head>& first, const auto&... /*rest*/) {
  return first.head;
}

template <class Part, class Head, class... Others>
HBS_INLINE const Head* head_of(const joined<shared_head<Part, Head>, Others...>& first,
                               const auto&... /*rest*/) {
  return std::get<0>(first.parts).head;
}

template <class Context, std::size_t Size>
HBS_INLINE auto head_of(const midstate<Context, Size>& /*first*/, const auto&... rest) {
  return head_of(rest...);
}

template <class... Parts>
concept starts_with_head = requires(const Parts&... parts) { *head_of(parts...); };

}  // namespace hbs::inline HBS_ISA::detail
