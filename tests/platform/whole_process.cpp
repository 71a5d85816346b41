// Tests that need a process to themselves, and no library but the C and C++ ones.
// usage: whole_process CASE

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <iostream>
#include <new>
#include <string_view>

#include "hbs/host.hpp"
#include "support/scratch.hpp"

namespace {

using scheme = hbs::hss<hbs::lms_sha256_m32_h10_w2>;

/// The allocation that brings this to zero fails.
std::atomic<long> allocations_left{-1};

template <class Result>
bool worked(const Result& outcome) {
  if (!outcome) std::cerr << to_string(outcome) << '\n';
  return static_cast<bool>(outcome);
}

struct key_in_a_folder {
  key_in_a_folder() {
    const hbs::worker_threads threads(2);
    worked(hbs::create_key_file<scheme>(folder / "key", options, {.parallel = threads}));
  }

  test::scratch folder;
  hbs::key_options options{.witness_folder = folder / "witnesses"};
};

bool signs_with_a_key_file() {
  const key_in_a_folder key;
  auto opened = hbs::key_file::open(key.folder / "key", key.options);
  if (!worked(opened) || !worked(hbs::split_key_file(*opened, key.folder / "part", 24)))
    return false;
  for (const std::uint64_t index : {1000U, 1001U}) {
    auto signer = hbs::file_signer<scheme>::open(key.folder / "part", key.options);
    if (!worked(signer)) return false;
    const auto made = signer->sign(hbs::bytes_of("image"));
    if (!worked(made) || made->index != index) return false;
    if (hbs::verify<scheme>(opened->key.public_key(), hbs::bytes_of("image"), made->bytes) !=
        hbs::verdict::valid)
      return false;
    std::cout << "signed and verified at index " << index << '\n';
  }
  return true;
}

/// No thread may be left with a task once the call has ended, however it ended.
bool runs_out_of_memory_between_threads() {
  static std::atomic<unsigned> begun;
  unsigned thrown = 0;
  for (long allowed = 1; allowed <= 4; ++allowed) {
    begun = 0;
    allocations_left = allowed;
    try {
      hbs::worker_threads(8)(8, [](unsigned /*task*/) { ++begun; });
    } catch (const std::bad_alloc&) {
      ++thrown;
      ::usleep(100000);
      if (begun != 0) return false;
    }
    allocations_left = -1;
  }
  return thrown != 0;
}

/// How a child ends that opens a key, and then touches a mapping of its own past its file's end.
int ending_after_a_bus_error(void (*handler)(int)) {
  const test::scratch shared;
  const ::pid_t child = ::fork();
  if (child == 0) {
    ::alarm(60);
    static_cast<void>(std::signal(SIGBUS, handler));
    const hbs::key_options options{.use_witness = false};
    if (!worked(hbs::create_key_file<scheme>(shared / "key", options))) ::_exit(1);
    const auto signer = hbs::file_signer<scheme>::open(shared / "key", options);
    const void* const empty =
        ::mmap(nullptr, 1, PROT_READ, MAP_SHARED, ::memfd_create("empty", 0), 0);
    ::_exit(*static_cast<const volatile char*>(empty));
  }
  int ending = 0;
  ::waitpid(child, &ending, 0);
  return ending;
}

bool keeps_other_bus_errors() {
  const int plain = ending_after_a_bus_error(SIG_DFL);
  const int handled = ending_after_a_bus_error([](int /*signal*/) { ::_exit(42); });
  return WIFSIGNALED(plain) && WTERMSIG(plain) == SIGBUS && WIFEXITED(handled) &&
         WEXITSTATUS(handled) == 42;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the library's are reserved
[[gnu::noinline]] void* operator new(std::size_t size) {
  void* const memory = --allocations_left == 0 ? nullptr : std::malloc(size + 1);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
  std::free(memory);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

int main(int argc, char** argv) {
  const std::string_view name = argc == 2 ? argv[1] : "";
  if (name == "signs_with_a_key_file") return signs_with_a_key_file() ? 0 : 1;
  if (name == "runs_out_of_memory_between_threads")
    return runs_out_of_memory_between_threads() ? 0 : 1;
  if (name == "keeps_other_bus_errors") return keeps_other_bus_errors() ? 0 : 1;
  return 2;
}
