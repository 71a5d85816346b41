// hbs-witness-postgresql: keeps the records of witnesses in a table. docs/guides/witnesses.md has
// the protocol, and the hazard that each check here guards against.

#include <unistd.h>

#include <exception>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>

#include "connection.hpp"

namespace witness {
namespace {

/// Names the cluster and its timeline. A failover, a recovery to a point in time, and a dump that
/// is loaded into another cluster all change it.
std::string history() {
  return "((pg_control_system()).system_identifier || '/' || "
         "left(pg_walfile_name(pg_current_wal_lsn()), 8))";
}

/// One transaction, on a server that has been checked. Every setting is local to it, so it also
/// works through a pool that shares sessions.
class table {
 public:
  explicit table(const std::string& address) : server_(address) {
    server_.run("BEGIN ISOLATION LEVEL READ COMMITTED");
    const auto found = server_.run(
        "SELECT current_setting('fsync'), current_setting('full_page_writes'), "
        "pg_is_in_recovery(), "
        "set_config('synchronous_commit', 'on', true), "
        "set_config('client_min_messages', 'warning', true), "
        "set_config('lock_timeout', '5s', true), "
        // A signer that vanishes must not keep its row locked.
        "set_config('idle_in_transaction_session_timeout', '10s', true)");
    require(found.at(0) == "on", "the server has fsync off, so a crash could take back a commit");
    require(found.at(1) == "on",
            "the server has full_page_writes off, so a crash could damage a record");
    require(found.at(2) == "f", "the server is a standby, or is still recovering");
  }

  std::string read(const std::string& name) {
    if (!exists()) return {};
    const auto row = server_.run(
        "SELECT record, history = " + history() + " FROM hbs_witness WHERE name = $1", {name});
    require(
        row.empty() || row.at(1) == "t",
        "the database has been restored, moved or failed over since this key last used it, and "
        "may have forgotten signatures. Make sure that the old server is stopped and that only "
        "the newest copy of each key is left. Then run: UPDATE hbs_witness SET history = DEFAULT");
    return row.empty() ? "" : row.front();
  }

  /// Returns false if the record is not `before`.
  bool replace(const std::string& name, const std::string& before, const std::string& after) {
    if (before.empty() && !exists()) create();
    if (read(name) != before) return false;
    // Each statement looks at the row again, once it has waited for any other writer.
    const auto stored =
        before.empty()
            ? server_.run(
                  "INSERT INTO hbs_witness (name, record) SELECT $1, $2 WHERE $2 <> '' "
                  "ON CONFLICT DO NOTHING RETURNING 1",
                  {name, after})
            : server_.run(
                  "UPDATE hbs_witness SET record = $2 WHERE name = $1 AND record = $3 RETURNING 1",
                  {name, after, before});
    server_.commit();
    return !stored.empty() || (before.empty() && after.empty());
  }

 private:
  static void require(bool holds, const char* otherwise) {
    if (!holds) throw std::runtime_error(otherwise);
  }

  bool exists() {
    const auto found = server_.run(
        "SELECT relpersistence = 'p' FROM pg_class WHERE oid = to_regclass('hbs_witness')");
    require(found.empty() || found.front() == "t",
            "the table hbs_witness is unlogged or temporary, so a crash would empty it");
    return !found.empty();
  }

  void create() {
    server_.run("SELECT pg_advisory_xact_lock(hashtext('hbs_witness'))");
    server_.run(
        "CREATE TABLE IF NOT EXISTS hbs_witness (name text PRIMARY KEY, record text NOT NULL, "
        "history text NOT NULL DEFAULT " +
        history() + ")");
  }

  connection server_;
};

std::string next_line() {
  std::string line;
  // A request that was cut short must not be taken for one with a shorter record.
  if (!std::getline(std::cin, line) || std::cin.eof())
    throw std::runtime_error("the request is cut short");
  return line;
}

std::string answer(std::string_view verb) {
  const std::string address = next_line();
  const std::string name = next_line();
  if (verb == "read") return "ok " + table(address).read(name);
  const std::string before = next_line();
  const std::string after = next_line();
  return table(address).replace(name, before, after) ? "stored" : "changed";
}

std::string on_one_line(const std::string& message) {
  std::istringstream words(message);
  std::string line;
  for (std::string word; words >> word;) line += " " + word;
  return line;
}

}  // namespace
}  // namespace witness

int main(int argc, char** argv) try {
  const std::string_view verb = argc == 2 ? argv[1] : "";
  if (verb != "read" && verb != "replace") {
    std::cerr << "hbs starts this program for --witness postgresql://...\n"
                 "usage: hbs-witness-postgresql read|replace, with the request on standard input\n";
    return 2;
  }
  ::alarm(60);  // In case hbs is killed while this waits.
  std::cout << witness::answer(verb) << '\n';
  return 0;
} catch (const std::exception& error) {
  std::cout << "error" << witness::on_one_line(error.what()) << '\n';
  return 1;
}
