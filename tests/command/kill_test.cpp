#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "support/desk.hpp"
#include "support/plain.hpp"

namespace test::kill_test {
namespace {

/// Starts `hbs sign` on new files, each of which holds its own name.
class signers {
 public:
  explicit signers(const desk& at) : at_(&at) {}

  ::pid_t start(const char* key, std::uint64_t files) {
    const std::string program = HBS_COMMAND_DIR "/hbs";
    std::vector<std::string> words{program, "sign", "--witness", at_->folder / "state/hbs",
                                   at_->folder / key};
    for (; files > 0; --files) {
      const std::string name = "f" + std::to_string(++started_);
      at_->folder.write(name, text(name));
      words.push_back(at_->folder / name);
    }
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
    const ::pid_t child = ::fork();
    if (child == 0) {
      const int nowhere = ::open("/dev/null", O_WRONLY);
      if (nowhere < 0) ::_exit(127);
      ::dup2(nowhere, STDOUT_FILENO);
      ::dup2(nowhere, STDERR_FILENO);
      ::execv(arguments[0], arguments.data());
      ::_exit(127);
    }
    REQUIRE(child > 0);
    return child;
  }

 private:
  const desk* at_;
  unsigned started_ = 0;
};

/// Returns how many there are.
std::size_t check_signatures(const desk& d, unsigned lower_height) {
  const blob key = d.folder.read("raw");
  std::map<std::uint64_t, std::string> indexes;
  for (const auto& entry : std::filesystem::directory_iterator(d.folder / "")) {
    if (entry.path().extension() != ".sig") continue;
    const std::string name = entry.path().stem();
    const blob signature = d.folder.read(name + ".sig");
    INFO(name);
    REQUIRE(plain::verify_hss(key, text(name), signature));
    const std::size_t bottom = signature.size() - (12 + 32 * (1 + 67 + lower_height));
    REQUIRE(
        indexes
            .emplace(number_at(signature, 4) << lower_height | number_at(signature, bottom), name)
            .second);
  }
  return indexes.size();
}

/// Eight processes sign, and now and then one of them is killed. One that ends is replaced.
void sign_and_kill(unsigned kills) {
  const desk d("--params lms_sha256_m32_h15_w4,lms_sha256_m32_h5_w4");
  d.succeeds("ln -s key soft; ln key hard; hbs pubkey key --format raw -o raw");
  seeded random;
  signers from(d);
  const auto start = [&] {
    return from.start(std::array{"key", "soft", "hard"}[random.below(3)], 1 + random.below(3));
  };
  std::array<::pid_t, 8> running{};
  for (::pid_t& child : running) child = start();
  unsigned killed = 0;
  while (killed < kills) {
    ::usleep(static_cast<::useconds_t>(random.below(20000)));
    const ::pid_t victim = running[random.below(running.size())];
    ::kill(victim, SIGKILL);
    for (::pid_t& child : running) {
      int ending = 0;
      if (::waitpid(child, &ending, child == victim ? 0 : WNOHANG) == 0) continue;
      killed += WIFSIGNALED(ending) ? 1 : 0;
      REQUIRE((ending == 0 || (WIFSIGNALED(ending) && WTERMSIG(ending) == SIGKILL)));
      child = start();
    }
  }
  for (const ::pid_t child : running) {
    int ending = -1;
    ::waitpid(child, &ending, 0);
    CHECK(ending == 0);
  }
  const std::size_t signatures = check_signatures(d, 5);
  CHECK(signatures >= running.size());
  d.succeeds("hbs audit key.pub *.sig", std::to_string(signatures) + " verified");
  WARN(killed << " kills left " << signatures << " signatures; "
              << d.run("hbs status key --json").out);
}

}  // namespace

TEST_CASE("killed signers leave whole signatures and repeat no index") { sign_and_kill(150); }

TEST_CASE("2000 kills repeat no index", "[.][soak]") { sign_and_kill(2000); }

}  // namespace test::kill_test
