// Keeps a process alive when a file that it has mapped is cut short, or cannot be read.
//
// Touching such a page raises SIGBUS. The handler here puts a page of zeros in its place, which
// suits the only file that is mapped: a cache, in which nothing is believed. Any other SIGBUS goes
// to the handler that was there before.
#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <memory>

#include "hbs/base/bytes.hpp"

namespace hbs::inline HBS_ISA::detail {

class bus_errors {
  /// These are used again and never freed, so that the handler can read them without a lock.
  struct region {
    std::atomic<bool> taken{true};
    std::atomic<std::uintptr_t> start{0};
    std::atomic<std::size_t> size{0};
    region* next = nullptr;
  };

  struct release {
    void operator()(region* watched) const {
      watched->size = 0;
      watched->taken = false;
    }
  };

 public:
  using watch = std::unique_ptr<region, release>;

  /// The memory is watched for as long as the result lives.
  static watch survive_in(byte_span memory) {
    [[maybe_unused]] static const bool installed = install();
    region* found = regions;
    while (found != nullptr && found->taken.exchange(true)) found = found->next;
    if (found == nullptr) {
      found = new region;
      found->next = regions;
      while (!regions.compare_exchange_weak(found->next, found)) continue;
    }
    found->start = reinterpret_cast<std::uintptr_t>(memory.data());
    found->size = memory.size();
    return watch(found);
  }

 private:
  static bool install() {
    page_size = static_cast<std::size_t>(::sysconf(_SC_PAGESIZE));
    struct ::sigaction own{};
    own.sa_sigaction = handle;
    own.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART;
    return ::sigaction(SIGBUS, &own, &earlier) == 0;
  }

  static bool replace_page(void* fault) {
    const auto address = reinterpret_cast<std::uintptr_t>(fault);
    const region* at = regions;
    while (at != nullptr && address - at->start >= at->size) at = at->next;
    if (at == nullptr) return false;
    const int reason = errno;
    void* const page = static_cast<std::uint8_t*>(fault) - address % page_size;
    const bool replaced = ::mmap(page, page_size, PROT_READ | PROT_WRITE,
                                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) == page;
    errno = reason;
    return replaced;
  }

  static void handle(int number, ::siginfo_t* info, void* context) {
    const bool is_fault = info->si_code > 0;  // Otherwise a process sent it.
    if (is_fault && replace_page(info->si_addr)) return;
    if (earlier.sa_handler == SIG_IGN && !is_fault) return;
    if (earlier.sa_handler == SIG_IGN || earlier.sa_handler == SIG_DFL) {
      static_cast<void>(std::signal(number, SIG_DFL));
      static_cast<void>(std::raise(number));
    } else if ((earlier.sa_flags & SA_SIGINFO) != 0) {
      earlier.sa_sigaction(number, info, context);
    } else {
      earlier.sa_handler(number);
    }
  }

  static inline std::atomic<region*> regions{nullptr};
  static inline std::size_t page_size = 0;
  static inline struct ::sigaction earlier{};
};

}  // namespace hbs::inline HBS_ISA::detail
