// A connection to PostgreSQL. Its errors are std::runtime_error, and never quote a password.
#pragma once

#include <libpq-fe.h>

#include <memory>
#include <string>
#include <vector>

namespace witness {

class connection {
 public:
  explicit connection(const std::string& address);
  connection(const connection&) = delete;
  connection(connection&&) = delete;
  connection& operator=(const connection&) = delete;
  connection& operator=(connection&&) = delete;
  ~connection() = default;

  /// Runs one statement to its end. Returns its first row, which is empty if there is none.
  std::vector<std::string> run(const std::string& statement,
                               const std::vector<std::string>& values = {});

  /// Ends the transaction. It fails if the server warns of anything meanwhile, since a warning is
  /// all that a server gives when its wait for a standby is cancelled.
  void commit();

 private:
  std::unique_ptr<PGconn, void (*)(PGconn*)> server_{nullptr, PQfinish};
  std::string warning_;
};

}  // namespace witness
