// Runs programs as a user would.
#pragma once

#include <sys/wait.h>

#include <cstdlib>
#include <string>

#include "support/scratch.hpp"

namespace test {

struct finished {
  int status;
  std::string out;
  std::string err;

  [[nodiscard]] bool said(const std::string& words) const {
    return (out + err).find(words) != std::string::npos;
  }
};

/// Runs a line of sh in a folder.
inline finished shell(const scratch& in, const std::string& line) {
  const scratch streams;
  const std::string whole = "cd '" + in / "" + "' && (" + line + ") </dev/null >'" +
                            streams / "out" + "' 2>'" + streams / "err" + "'";
  // NOLINTNEXTLINE(concurrency-mt-unsafe,bugprone-command-processor): one thread, our own lines
  const int raw = std::system(whole.c_str());
  const blob out = streams.read("out");
  const blob err = streams.read("err");
  return {
      WIFEXITED(raw) ? WEXITSTATUS(raw) : -1, {out.begin(), out.end()}, {err.begin(), err.end()}};
}

}  // namespace test
