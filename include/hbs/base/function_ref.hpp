// Callbacks that need no heap.
#pragma once

#include <concepts>
#include <type_traits>

#include "hbs/base/attributes.hpp"

namespace hbs {

/// A callback that owns nothing. See function_ref<Result(Args...)>.
template <class Signature>
class function_ref;

/// A callback that owns nothing. It refers to a function, or to a callable object such as a lambda,
/// which must outlive it. It is empty when it is made from a null pointer or from an empty
/// `std::function`.
template <class Result, class... Args>
class function_ref<Result(Args...)> {
 public:
  /// Makes an empty callback.
  HBS_PER_ISA constexpr function_ref() = default;

  /// Refers to a function. A null pointer gives an empty callback.
  HBS_PER_ISA function_ref(Result (*function)(Args...)) : target_{.function = function} {
    if (function != nullptr)
      call_ = [](target to, Args... args) -> Result { return to.function(args...); };
  }

  /// Refers to a callable object, without copying it. If `Result` is `bool`, the object must return
  /// exactly `bool`, or the call does not compile.
  template <class Callable>
    requires(std::is_class_v<std::remove_cvref_t<Callable>> &&
             !std::derived_from<std::remove_cvref_t<Callable>, function_ref> &&
             std::is_invocable_r_v<Result, Callable&, Args...>)
  // NOLINTNEXTLINE(bugprone-forwarding-reference-overload): constrained
  HBS_PER_ISA function_ref(Callable&& callable HBS_LIFETIME_BOUND)
      : target_{.object = &callable}, call_([](target to, Args... args) -> Result {
          using pointer = std::remove_reference_t<Callable>*;
          // NOLINTNEXTLINE(bugprone-casting-through-void): back to the type that it had
          return (*static_cast<pointer>(const_cast<void*>(to.object)))(args...);
        }) {
    // A C function's -1 would be true, and a generator that failed would give a key of zeros.
    static_assert(
        !std::same_as<Result, bool> || std::same_as<std::invoke_result_t<Callable&, Args...>, bool>,
        "hbs: this callback must return bool, which is true if it worked");
    if constexpr (requires { callable.operator bool() && callable == nullptr; }) {
      if (!callable) call_ = nullptr;
    }
  }

  /// Calls the function or object. The callback must not be empty.
  HBS_PER_ISA Result operator()(Args... args) const { return call_(target_, args...); }
  /// Returns false if the callback is empty.
  HBS_PER_ISA explicit operator bool() const { return call_ != nullptr; }

 private:
  union target {
    const void* object;
    Result (*function)(Args...);
  };

  target target_{};
  Result (*call_)(target, Args...) = nullptr;
};

namespace shared_detail {

/// A function_ref for a struct of options. It refuses a temporary, which would die first.
template <class Signature>
class stored_function_ref : public function_ref<Signature> {
 public:
  HBS_PER_ISA constexpr stored_function_ref() = default;

  template <class Callable>
    requires(!std::same_as<std::remove_const_t<Callable>, stored_function_ref> &&
             std::constructible_from<function_ref<Signature>, Callable&>)
  HBS_PER_ISA stored_function_ref(Callable& callable) : function_ref<Signature>(callable) {}

  template <class Callable>
    requires(!std::same_as<Callable, stored_function_ref> && std::is_class_v<Callable>)
  stored_function_ref(const Callable&& temporary) = delete;
};

}  // namespace shared_detail
}  // namespace hbs
