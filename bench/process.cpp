#include "process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <utility>

#include "support.hpp"

namespace bench {
namespace {

std::vector<char*> pointers_to(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  for (std::size_t i = 0; i < strings.size(); ++i) pointers[i] = strings[i].data();
  return pointers;
}

std::array<int, 2> new_pipe() {
  std::array<int, 2> ends{};
  require(::pipe2(ends.data(), O_CLOEXEC) == 0, "cannot make a pipe");
  return ends;
}

}  // namespace

process::process(std::vector<std::string> arguments, std::vector<std::string> settings)
    : name_(arguments.at(0)) {
  // Writing to a program that has died would otherwise end this one without a word.
  std::signal(SIGPIPE, SIG_IGN);
  const auto [its_input, to] = new_pipe();
  const auto [from, its_output] = new_pipe();
  to_.reset(::fdopen(to, "w"));
  from_.reset(::fdopen(from, "r"));
  require(to_ && from_, "cannot open a pipe");

  ::posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawn_file_actions_adddup2(&actions, its_input, STDIN_FILENO);
  ::posix_spawn_file_actions_adddup2(&actions, its_output, STDOUT_FILENO);
  const int error = ::posix_spawn(&id_, name_.c_str(), &actions, nullptr,
                                  pointers_to(arguments).data(), pointers_to(settings).data());
  ::posix_spawn_file_actions_destroy(&actions);
  ::close(its_input);
  ::close(its_output);
  require(error == 0, "cannot start " + name_);
}

process::~process() {
  ::rusage ignored{};
  if (id_ != 0) reap(ignored);
}

std::string process::ask(const std::string& request) {
  require(std::fprintf(to_.get(), "%s\n", request.c_str()) >= 0 && std::fflush(to_.get()) == 0,
          name_ + " has stopped listening");
  std::string answer;
  for (int c = std::fgetc(from_.get()); c != '\n'; c = std::fgetc(from_.get())) {
    require(c != EOF, name_ + " gave no answer");
    answer += static_cast<char>(c);
  }
  return answer;
}

::rusage process::finish() {
  ::rusage usage{};
  require(reap(usage), name_ + " failed");
  return usage;
}

bool process::reap(::rusage& usage) {
  to_.reset();
  // It may not be able to end until its output is taken.
  while (std::fgetc(from_.get()) != EOF) {
  }
  int status = 0;
  return ::wait4(std::exchange(id_, 0), &status, 0, &usage) > 0 && status == 0;
}

}  // namespace bench
