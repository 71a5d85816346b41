// Another program, with pipes on its standard input and output.
#pragma once

#include <sys/resource.h>
#include <sys/types.h>

#include <cstdio>
#include <memory>
#include <string>
#include <vector>

namespace bench {

class process {
 public:
  /// `settings`, each NAME=VALUE, are its whole environment.
  explicit process(std::vector<std::string> arguments, std::vector<std::string> settings = {});
  process(const process&) = delete;
  process& operator=(const process&) = delete;
  ~process();

  /// Writes a line, and reads one.
  std::string ask(const std::string& request);

  /// Waits for it to end, and throws unless it succeeded.
  ::rusage finish();

 private:
  using stream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

  bool reap(::rusage& usage);

  std::string name_;
  stream to_{nullptr, std::fclose};
  stream from_{nullptr, std::fclose};
  ::pid_t id_ = 0;
};

}  // namespace bench
