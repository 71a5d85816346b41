// The assertions, the version, and which types belong to an instruction set.

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <string>
#include <typeinfo>

#include "hbs/host.hpp"
#include "support/catch.hpp"

namespace test::attributes_test {
namespace {

/// Whether a child process that walks a chain of this leaf, in a tree of 32, is stopped by a
/// signal.
bool is_stopped_at(std::uint32_t leaf) {
  const ::pid_t child = ::fork();
  if (child == 0) {
    const ::rlimit no_core{};
    ::setrlimit(RLIMIT_CORE, &no_core);
    for (const int trap : {SIGILL, SIGTRAP, SIGFPE}) static_cast<void>(std::signal(trap, SIG_DFL));
    using tree = hbs::detail::lms_tree<hbs::sha256, 24, hbs::small_profile>;
    const hbs::bytes<16> id{};
    tree::node value{};
    tree(hbs::lms_sha256_m24_h5_w1::params.trees[0], id).walk(leaf, 0, 0, 1, value);
    ::_exit(0);
  }
  int status = 0;
  REQUIRE(::waitpid(child, &status, 0) == child);
  return WIFSIGNALED(status);
}

template <class T>
bool belongs_to_an_instruction_set() {
  return std::string(typeid(T).name()).find("isa_") != std::string::npos;
}

template <class... T>
bool are_shared() {
  return !(belongs_to_an_instruction_set<T>() || ...);
}

}  // namespace

TEST_CASE("an assertion stops the engine at a leaf outside its tree") {
  CHECK_FALSE(is_stopped_at(31));
  CHECK(is_stopped_at(32));
}

TEST_CASE("the version macros give the version of the package") {
  CHECK(std::string(HBS_VERSION_STRING) == HBS_PACKAGE_VERSION);
  CHECK(std::to_string(HBS_VERSION / 10000) + "." + std::to_string(HBS_VERSION / 100 % 100) + "." +
            std::to_string(HBS_VERSION % 100) ==
        HBS_PACKAGE_VERSION);
}

TEST_CASE("value types have the same name under any flags") {
  using namespace hbs;
  CHECK(are_shared<parameters, tree_shape, hash_id, public_key, index_range, signed_message>());
  CHECK(are_shared<result<parameters>, result<signature_info>, host_result<public_key>>());
  CHECK(are_shared<build_options, keygen_options, sign_options, search_options, key_options,
                   store_check_options>());
  CHECK(belongs_to_an_instruction_set<private_key>());
}

}  // namespace test::attributes_test
