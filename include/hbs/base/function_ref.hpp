// A callback that needs no heap.
#pragma once

#include <concepts>
#include <type_traits>

namespace hbs {

template <class Signature>
class function_ref;

/// Refers to a callable object, which must outlive it. It may be empty.
template <class Result, class... Args>
class function_ref<Result(Args...)> {
 public:
  constexpr function_ref() = default;

  template <class Callable>
    requires(!std::same_as<std::remove_cvref_t<Callable>, function_ref> &&
             std::is_invocable_r_v<Result, Callable&, Args...>)
  // NOLINTNEXTLINE(cppcoreguidelines-missing-std-forward): only its address is kept
  function_ref(Callable&& callable)
      : object_(&callable), call_([](const void* object, Args... args) -> Result {
          using pointer = std::remove_reference_t<Callable>*;
          return (*static_cast<pointer>(const_cast<void*>(object)))(args...);
        }) {}

  Result operator()(Args... args) const { return call_(object_, args...); }
  explicit operator bool() const { return call_ != nullptr; }

 private:
  const void* object_ = nullptr;
  Result (*call_)(const void*, Args...) = nullptr;
};

}  // namespace hbs
