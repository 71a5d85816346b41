// Runs another program on Linux, and takes its answer.
#pragma once

#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <string>

#include "hbs/host/os/linux/descriptor.hpp"

namespace hbs::inline HBS_ISA::detail {

/// A child process that has one socket as its standard input and output. Unlike a pipe, a socket
/// can be written to without the risk of SIGPIPE. A child that outlives this object is killed.
class child_program {
  using clock = std::chrono::steady_clock;

 public:
  explicit child_program(std::chrono::seconds patience) : deadline_(clock::now() + patience) {}
  child_program(const child_program&) = delete;
  child_program(child_program&&) = delete;
  child_program& operator=(const child_program&) = delete;
  child_program& operator=(child_program&&) = delete;
  ~child_program() {
    if (id_ == 0) return;
    const int reason = errno;
    ::kill(id_, SIGKILL);
    retry_interrupted([&] { return ::waitpid(id_, nullptr, 0); });
    errno = reason;
  }

  bool start(std::string program, std::string argument) {
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) return false;
    socket_ = descriptor::duplicate(ends[0]);
    const descriptor theirs = descriptor::duplicate(ends[1]);
    for (const int end : ends) ::close(end);
    ::posix_spawn_file_actions_t actions;
    if (!socket_ || !theirs || ::posix_spawn_file_actions_init(&actions) != 0) return false;
    const std::array<char*, 3> words{program.data(), argument.data(), nullptr};
    int error = ::posix_spawn_file_actions_adddup2(&actions, theirs.get(), STDIN_FILENO);
    if (error == 0)
      error = ::posix_spawn_file_actions_adddup2(&actions, theirs.get(), STDOUT_FILENO);
    if (error == 0) error = close_the_rest(actions);
    ::pid_t started = 0;
    if (error == 0)
      error = ::posix_spawnp(&started, program.c_str(), &actions, nullptr, words.data(), ::environ);
    ::posix_spawn_file_actions_destroy(&actions);
    if (error == 0) id_ = started;
    errno = error;
    return error == 0;
  }

  /// It is no error if the child stops listening, since its answer may say why.
  [[nodiscard]] bool send(std::string_view input) const {
    while (!input.empty()) {
      if (!wait_for(POLLOUT)) return false;
      const auto sent =
          ::send(socket_.get(), input.data(), input.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
      if (sent < 0 && errno != EAGAIN && errno != EINTR) break;
      if (sent > 0) input.remove_prefix(static_cast<std::size_t>(sent));
    }
    ::shutdown(socket_.get(), SHUT_WR);
    return true;
  }

  [[nodiscard]] bool receive(std::string& output, std::size_t most) const {
    for (std::array<char, 4096> piece; output.size() <= most;) {
      if (!wait_for(POLLIN)) return false;
      const auto size = ::recv(socket_.get(), piece.data(), piece.size(), MSG_DONTWAIT);
      // A reset means that the child ended with some of its input unread.
      if (size == 0 || (size < 0 && errno == ECONNRESET)) return true;
      if (size < 0 && errno != EAGAIN && errno != EINTR) return false;
      if (size > 0) output.append(piece.data(), static_cast<std::size_t>(size));
    }
    errno = EMSGSIZE;
    return false;
  }

  /// Returns whether its exit status is zero.
  std::optional<bool> finish() {
    for (int outcome = 0; milliseconds_left() > 0; ::poll(nullptr, 0, 1)) {
      const ::pid_t ended = ::waitpid(id_, &outcome, WNOHANG);
      if (ended == 0) continue;
      id_ = 0;
      // A process that ignores SIGCHLD never learns the status, and goes by the answer alone.
      return ended < 0 || outcome == 0;
    }
    return std::nullopt;
  }

 private:
  /// Keeps from the child what this process has inherited, such as the descriptor of a passphrase.
  static int close_the_rest(::posix_spawn_file_actions_t& actions) {
    std::error_code failed;
    for (std::filesystem::directory_iterator at("/proc/self/fd", failed), end; !failed && at != end;
         at.increment(failed)) {
      const int number = std::stoi(at->path().filename());
      if (number <= STDERR_FILENO) continue;
      if (const int error = ::posix_spawn_file_actions_addclose(&actions, number)) return error;
    }
    return 0;
  }

  [[nodiscard]] int milliseconds_left() const {
    errno = ETIMEDOUT;
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline_ - clock::now());
    return static_cast<int>(lesser<std::int64_t>(left.count(), 60'000));
  }

  [[nodiscard]] bool wait_for(short event) const {
    for (int left = milliseconds_left(); left > 0; left = milliseconds_left()) {
      ::pollfd watched{socket_.get(), event, 0};
      if (::poll(&watched, 1, left) > 0) return true;
    }
    return false;
  }

  clock::time_point deadline_;
  descriptor socket_;
  ::pid_t id_ = 0;
};

/// Gives a program one argument and `input`, and takes at most `most` bytes of its output. If it
/// has not ended after `patience`, it is killed, and errno is ETIMEDOUT.
inline std::optional<program_outcome> run_program(const std::filesystem::path& program,
                                                  const char* argument, std::string_view input,
                                                  std::size_t most, std::chrono::seconds patience) {
  child_program child(patience);
  std::string output;
  if (!child.start(program.string(), argument) || !child.send(input) ||
      !child.receive(output, most))
    return std::nullopt;
  const std::optional<bool> succeeded = child.finish();
  if (!succeeded) return std::nullopt;
  return program_outcome{std::move(output), *succeeded};
}

}  // namespace hbs::inline HBS_ISA::detail
