// Asks for a secret on the terminal.

#include <termios.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "system.hpp"

namespace cli {
namespace {

/// Turns a terminal's echo off for its lifetime, and on again if a signal ends the process.
class silenced_terminal {
 public:
  silenced_terminal(int terminal, const ::termios& usual) {
    saved = {terminal, usual};
    for (std::size_t i = 0; i < endings.size(); ++i) {
      before_.at(i) = std::signal(endings.at(i), end_by);
      if (before_.at(i) == SIG_IGN) static_cast<void>(std::signal(endings.at(i), SIG_IGN));
    }
    ::termios quiet = usual;
    quiet.c_lflag &= ~::tcflag_t{ECHO};
    ::tcsetattr(terminal, TCSADRAIN, &quiet);
  }
  silenced_terminal(const silenced_terminal&) = delete;
  silenced_terminal(silenced_terminal&&) = delete;
  silenced_terminal& operator=(const silenced_terminal&) = delete;
  silenced_terminal& operator=(silenced_terminal&&) = delete;
  ~silenced_terminal() {
    restore();
    for (std::size_t i = 0; i < endings.size(); ++i)
      static_cast<void>(std::signal(endings.at(i), before_.at(i)));
  }

 private:
  struct settings {
    int terminal;
    ::termios usual;
  };

  static constexpr std::array endings{SIGINT, SIGTERM, SIGHUP, SIGQUIT};
  static inline settings saved;

  static void restore() { ::tcsetattr(saved.terminal, TCSANOW, &saved.usual); }

  static void end_by(int signal) {
    restore();
    static_cast<void>(std::signal(signal, SIG_DFL));
    static_cast<void>(std::raise(signal));
  }

  std::array<void (*)(int), endings.size()> before_{};
};

}  // namespace

bool ask_in_secret(const std::string& prompt, hbs::function_ref<void(const descriptor&)> read) {
  const descriptor terminal("/dev/tty", O_RDWR | O_NOCTTY, 0);
  ::termios usual{};
  if (!terminal || ::tcgetattr(terminal.get(), &usual) != 0) return false;
  const silenced_terminal quiet(terminal.get(), usual);
  if (!terminal.write(hbs::bytes_of(prompt))) return false;
  read(terminal);
  return terminal.write(hbs::bytes_of("\n"));
}

}  // namespace cli
