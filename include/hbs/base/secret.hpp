// Memory that is wiped after use.
#pragma once

#include "hbs/base/attributes.hpp"
#include "hbs/base/bytes.hpp"

namespace hbs::inline HBS_ISA::detail {

/// Zeroes memory in a way that the optimiser cannot drop.
HBS_INLINE void wipe(void* memory, std::size_t size) {
  if (size == 0) return;
#if defined(__GNUC__)
  std::memset(memory, 0, size);
  __asm__ __volatile__("" : : "r"(memory) : "memory");
#else
  auto* out = static_cast<volatile std::uint8_t*>(memory);
  for (std::size_t i = 0; i < size; ++i) out[i] = 0;
#endif
}

/// Says that something computed from a secret is public, and so may decide a branch or an address.
/// It does nothing, unless a checker such as valgrind's is given as HBS_DECLASSIFY(address, size).
template <class T>
HBS_INLINE void declassify([[maybe_unused]] T* first, [[maybe_unused]] std::size_t count = 1) {
#if defined(HBS_DECLASSIFY)
  HBS_DECLASSIFY(first, count * sizeof(T));
#endif
}

/// Whether a tag or checksum over a secret is right. That much is public, though the tag is not.
HBS_INLINE bool tags_agree(byte_view a, byte_view b) {
  bool same = equal(a, b);
  declassify(&same);
  return same;
}

/// A value that cannot be copied by accident, and is wiped when it dies or is moved from.
template <class T>
  requires std::is_trivially_copyable_v<T>
class secret {
 public:
  secret() = default;
  /// Starts as `T{}`. That calls no implicit constructor, which files with other flags could share.
  explicit secret(std::in_place_t /*tag*/) : value_{} {}
  secret(const secret&) = delete;
  secret& operator=(const secret&) = delete;
  secret(secret&& other) noexcept : value_(other.value_) { other.clear(); }
  secret& operator=(secret&& other) noexcept {
    if (this != &other) {
      value_ = other.value_;
      other.clear();
    }
    return *this;
  }
  ~secret() { clear(); }

  T& operator*() { return value_; }
  const T& operator*() const { return value_; }
  T* operator->() { return &value_; }
  const T* operator->() const { return &value_; }

 private:
  void clear() { wipe(&value_, sizeof value_); }

  T value_;
};

/// Runs `clean_up` if an exception leaves the scope before `dismiss` is called. Where exceptions
/// are turned off, it costs nothing.
template <class CleanUp>
class on_exception {
 public:
  HBS_INLINE explicit on_exception(CleanUp clean_up) : clean_up_(clean_up) {}
  on_exception(const on_exception&) = delete;
  on_exception(on_exception&&) = delete;
  on_exception& operator=(const on_exception&) = delete;
  on_exception& operator=(on_exception&&) = delete;
  HBS_INLINE ~on_exception() {
#if defined(__cpp_exceptions)
    if (armed_) clean_up_();
#endif
  }

  HBS_INLINE void dismiss() { armed_ = false; }

 private:
  CleanUp clean_up_;
  bool armed_ = true;
};

/// Wipes what finished calls left on the stack below the caller: hash blocks, spilled registers.
template <std::size_t Size>
HBS_NOINLINE void wipe_stack() {
  bytes<Size> dead;
  if constexpr (Size <= 2048) {
    wipe(dead.data(), Size);
  } else {
    // For more, memset on x86 turns to a string instruction, which is slow to start. Compilers do
    // that too when they know a bound on the size.
    for (std::size_t at = 0; at < Size; at += 2048) {
      const volatile auto piece = lesser<std::size_t>(2048, Size - at);
      wipe(&dead[at], piece);
    }
  }
}

}  // namespace hbs::inline HBS_ISA::detail
