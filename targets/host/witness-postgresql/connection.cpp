#include "connection.hpp"

#include <array>
#include <stdexcept>
#include <string_view>

namespace witness {
namespace {

constexpr const char* how_to_escape =
    "In a password, write @ / ? & and % as %40 %2F %3F %26 and %25, or keep it in ~/.pgpass";

/// A character that should have been escaped puts a piece of the password into another field, and
/// libpq's errors quote those fields.
bool may_have_spilled(const std::string& address) {
  const std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)> fields(
      PQconninfoParse(address.c_str(), nullptr), PQconninfoFree);
  if (!fields)
    throw std::runtime_error(std::string("libpq cannot read the address. ") + how_to_escape);
  for (const PQconninfoOption* field = fields.get(); field->keyword != nullptr; ++field) {
    const std::string_view name = field->keyword;
    const std::string_view value = field->val != nullptr ? field->val : "";
    if (name.ends_with("password")) continue;
    if (value.find("password=") != std::string_view::npos) return true;
    if (name != "user" && value.find('@') != std::string_view::npos) return true;
  }
  return false;
}

std::string message_of(const PGresult* result, const PGconn* server) {
  const char* const primary = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
  return primary != nullptr ? primary : PQerrorMessage(server);
}

}  // namespace

connection::connection(const std::string& address) {
  const bool is_doubtful = may_have_spilled(address);
  // What the address says comes last, and so wins.
  const std::array<const char*, 4> names{"connect_timeout", "fallback_application_name", "dbname",
                                         nullptr};
  const std::array<const char*, 4> values{"4", "hbs", address.c_str(), nullptr};
  server_.reset(PQconnectdbParams(names.data(), values.data(), 1));
  if (PQstatus(server_.get()) != CONNECTION_OK) {
    throw std::runtime_error(is_doubtful ? std::string("cannot connect. ") + how_to_escape
                                         : PQerrorMessage(server_.get()));
  }
  const auto note = [](void* self, const PGresult* notice) {
    auto& owner = *static_cast<connection*>(self);
    const char* const severity = PQresultErrorField(notice, PG_DIAG_SEVERITY_NONLOCALIZED);
    if (severity == nullptr || std::string_view(severity) == "WARNING")
      owner.warning_ = message_of(notice, owner.server_.get());
  };
  PQsetNoticeReceiver(server_.get(), note, this);
}

std::vector<std::string> connection::run(const std::string& statement,
                                         const std::vector<std::string>& values) {
  std::vector<const char*> texts;
  texts.reserve(values.size());
  for (const std::string& value : values) texts.push_back(value.c_str());
  const std::unique_ptr<PGresult, void (*)(PGresult*)> result(
      PQexecParams(server_.get(), statement.c_str(), static_cast<int>(texts.size()), nullptr,
                   texts.data(), nullptr, nullptr, 0),
      PQclear);
  const ExecStatusType outcome = PQresultStatus(result.get());
  if (outcome != PGRES_COMMAND_OK && outcome != PGRES_TUPLES_OK)
    throw std::runtime_error(message_of(result.get(), server_.get()));
  std::vector<std::string> row;
  for (int i = 0; PQntuples(result.get()) != 0 && i < PQnfields(result.get()); ++i)
    row.emplace_back(PQgetvalue(result.get(), 0, i));
  return row;
}

void connection::commit() {
  warning_.clear();
  run("COMMIT");
  if (!warning_.empty()) throw std::runtime_error("the commit may not last: " + warning_);
}

}  // namespace witness
