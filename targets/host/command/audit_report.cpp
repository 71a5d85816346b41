#include "audit_report.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "json.hpp"

namespace cli {
namespace {

struct problem_names {
  const char* in_json;
  const char* in_text;
};

constexpr std::array<problem_names, 5> names_of_problems{
    {{"unverified", "unverified"},
     {"invalid", "INVALID"},
     {"unreadable", ""},
     {"not_logged", "NOT LOGGED"},
     {"logged_otherwise", "LOGGED FOR ANOTHER FILE"}}};

const problem_names& names_of(audit_problem problem) {
  return names_of_problems.at(static_cast<std::size_t>(problem));
}

void print_finding(const hbs::reuse_finding& finding) {
  const std::string number = to_string(finding.key);
  const std::string count = std::to_string(finding.signatures.size());
  print(std::string(finding.verified ? "REUSE: " : "REUSE (unverified): ") +
        (finding.signs_messages ? "index " + number + " signed " + count + " different digests"
                                : "one-time key " + number + " of level " +
                                      std::to_string(finding.key.levels.size() - 1) + " signed " +
                                      count + " different lower trees or randomizers"));
  for (const std::vector<std::string>& names : finding.signatures) {
    print("  " + names.front() +
          (names.size() > 1 ? " and " + std::to_string(names.size() - 1) + " more" : ""));
  }
}

void print_reuse_in(const logged_signatures& logs) {
  for (const auto& [index, files] : logs.all()) {
    if (files.size() < 2) continue;
    print("REUSE (in the logs): index " + std::to_string(index) + " signed " +
          std::to_string(files.size()) + " different files");
    for (const auto& file : files) print("  " + file.name + ", with the SHA-256 " + file.sha256);
  }
}

/// An index is a string, since it can have 200 bits.
json index_in_json(const std::optional<hbs::signature_index>& index) {
  return index ? json(to_string(*index)) : json();
}

json reuse_in_json(const std::vector<hbs::reuse_finding>& findings, const logged_signatures& logs) {
  json all = json::array();
  for (const hbs::reuse_finding& finding : findings) {
    json names = json::array();
    for (const auto& alike : finding.signatures) {
      for (const std::string& name : alike) names.push_back(valid_text(name));
    }
    all.push_back({{"index", index_in_json(finding.key)},
                   {"level", finding.key.levels.size() - 1},
                   {"evidence", finding.verified ? "verified" : "unverified"},
                   {"names", std::move(names)}});
  }
  for (const auto& [index, files] : logs.all()) {
    if (files.size() < 2) continue;
    json names = json::array();
    for (const auto& file : files) names.push_back(file.name);
    all.push_back(
        {{"index", std::to_string(index)}, {"evidence", "logs"}, {"names", std::move(names)}});
  }
  return all;
}

}  // namespace

void audit_report::add(const std::string& signature, audit_problem problem,
                       const std::string& reason) {
  notes_.push_back({signature, problem, reason});
  if (problem == audit_problem::unreadable) {
    complain(reason);
  } else if (!args_->json) {
    print(signature + ": " + names_of(problem).in_text + ": " + reason);
  }
}

exit_status audit_report::finish(const hbs::reuse_audit& all, const logged_signatures& logs) const {
  using enum audit_problem;
  const std::vector<hbs::reuse_finding> findings = all.findings();
  const bool has_reuse =
      !findings.empty() ||
      std::ranges::any_of(logs.all(), [](const auto& entry) { return entry.second.size() > 1; });
  const bool is_unaccounted = count(not_logged) + count(logged_otherwise) != 0;
  const bool is_too_lax = args_->strict && count(unverified) != 0;
  exit_status outcome =
      count(invalid) != 0 || is_too_lax ? exit_status::invalid_signature : exit_status::done;
  if (count(unreadable) != 0) outcome = exit_status::bad_input;
  if (has_reuse || is_unaccounted) outcome = exit_status::invalid_signature;

  if (args_->json) {
    print_json(all, findings, logs, outcome);
  } else {
    for (const hbs::reuse_finding& finding : findings) print_finding(finding);
    print_reuse_in(logs);
    print_summary(all);
    if (!has_reuse && all.highest()) print("no one-time key signed twice among these");
    if (!args_->logs.empty() && !is_unaccounted && verified_ != 0)
      print("the logs have every verified signature");
  }
  if (verified_ == 0 && count(unverified) != 0)
    warn("no signature was verified, so nothing shows that these are by this key");
  if (is_unaccounted)
    complain("unless a log is missing from this audit, someone else has signed with this key");
  if (is_too_lax) complain("--strict does not accept a signature that could not be verified");
  return outcome;
}

std::size_t audit_report::count(audit_problem problem) const {
  return static_cast<std::size_t>(std::ranges::count(notes_, problem, &note::problem));
}

void audit_report::print_summary(const hbs::reuse_audit& all) const {
  using enum audit_problem;
  std::string counts = "signatures: " + std::to_string(verified_) + " verified";
  for (const auto& [problem, label] : {std::pair{not_logged, " of them not logged"},
                                       {logged_otherwise, " of them logged for another file"},
                                       {unverified, " unverified (only FILE.sig beside FILE is)"},
                                       {invalid, " invalid"},
                                       {unreadable, " unreadable"}}) {
    if (count(problem) != 0) counts += "; " + std::to_string(count(problem)) + label;
  }
  print(counts);
  const auto& highest = all.highest();
  const auto& proven = all.highest_verified();
  if (highest)
    print("highest index: " + to_string(*highest) + (highest == proven ? "" : " (unverified)"));
  if (proven && highest != proven) print("highest verified index: " + to_string(*proven));
}

void audit_report::print_json(const hbs::reuse_audit& all,
                              const std::vector<hbs::reuse_finding>& findings,
                              const logged_signatures& logs, exit_status outcome) const {
  json report{{"ok", outcome == exit_status::done}, {"verified", verified_}};
  for (std::size_t i = 0; i < names_of_problems.size(); ++i)
    report[names_of_problems.at(i).in_json] = count(static_cast<audit_problem>(i));
  report["damaged_log_lines"] = logs.damaged_lines();
  report["highest_index"] = index_in_json(all.highest());
  report["highest_verified_index"] = index_in_json(all.highest_verified());
  report["reuse"] = reuse_in_json(findings, logs);
  json& problems = report["problems"] = json::array();
  for (const note& one : notes_) {
    problems.push_back({{"name", valid_text(one.signature)},
                        {"problem", names_of(one.problem).in_json},
                        {"reason", valid_text(one.reason)}});
  }
  print_verbatim(line_of(report));
}

}  // namespace cli
