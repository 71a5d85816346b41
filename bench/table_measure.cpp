// Takes the table's times. A round visits every row, so a burst of noise cannot spoil all of a
// row's passes. Within a row, hbs, the limit and the peers take turns.

#include <sched.h>

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <initializer_list>
#include <iostream>
#include <list>
#include <sstream>

#include "peer.hpp"
#include "support.hpp"
#include "table.hpp"

namespace bench {
namespace {

struct row_plan {
  std::string alias;
  hbs::backend backend;
  std::vector<std::string> peers;

  [[nodiscard]] std::string name() const { return alias + "/" + to_string(backend); }
};

std::vector<row_plan> all_rows() {
  const hbs::backend usual = hbs::backend::automatic;
  std::vector<row_plan> rows{{"lms_sha256_m32_h10_w4", usual, {"lms-signature"}},
                             {"lms_sha256_m32_h10_w8", usual, {"lms-signature"}},
                             {"xmss_sha2_10_256", usual, {"go-xmssmt", "botan"}},
                             {"xmss_shake256_10_256", usual, {"go-xmssmt"}},
                             {"lms_shake_m32_h10_w4", usual, {}},
                             {"lms_sha256_m24_h10_w4", usual, {}},
                             {"xmss_sha2_10_192", usual, {}},
                             {"lms_shake_m24_h10_w4", usual, {}},
                             {"xmss_sha2_10_512", usual, {}}};
  // What a CPU like this one would do without AVX-512.
  if (hbs::available(hbs::backend::avx512) && hbs::available(hbs::backend::sha_ni)) {
    rows.push_back({"lms_sha256_m32_h10_w4", hbs::backend::sha_ni, {"lms-signature"}});
    rows.push_back({"lms_sha256_m32_h10_w8", hbs::backend::sha_ni, {"lms-signature"}});
    rows.push_back({"xmss_sha2_10_256", hbs::backend::sha_ni, {"go-xmssmt"}});
  }
  return rows;
}

struct options {
  explicit options(const std::vector<std::string>& arguments) {
    for (const std::string& argument : arguments) {
      const std::string value = argument.substr(argument.find('=') + 1);
      if (argument.starts_with("--peers=")) {
        peer_folder = value;
      } else if (argument.starts_with("--rounds=")) {
        require(static_cast<bool>(std::istringstream(value) >> rounds) && rounds > 0,
                "--rounds takes a positive number");
      } else {
        require(!argument.starts_with("-"), "the table has no option " + argument);
        filters.push_back(argument);
      }
    }
  }

  [[nodiscard]] bool selects(const row_plan& row) const {
    return filters.empty() || std::ranges::any_of(filters, [&](const std::string& text) {
             return row.name().find(text) != std::string::npos;
           });
  }

  std::string peer_folder;
  int rounds = 3;
  std::vector<std::string> filters;
};

/// The peers inherit this, so none can use a second core, or a quieter one.
void stay_on_this_core() {
  ::cpu_set_t one{};
  const int core = ::sched_getcpu();
  require(core >= 0, "cannot tell which core this is");
  CPU_SET(static_cast<std::size_t>(core), &one);
  require(::sched_setaffinity(0, sizeof one, &one) == 0, "cannot keep to one core");
}

void note(times& best, operation what, double time) {
  keep_best(best.try_emplace(what, never).first->second, time);
}

class contest {
 public:
  contest(const row_plan& plan, const std::string& peer_folder)
      : work_(plan.alias, plan.backend), row_{plan.alias, plan.backend, {}, {}, {}, {}} {
    if (peer_folder.empty()) return;
    for (const std::string& name : plan.peers) {
      peers_.try_emplace(name, std::filesystem::path(peer_folder) / name, plan.alias, work_);
    }
  }

  void round() {
    take_turns({operation::keygen});
    take_turns({operation::sign, operation::checked_sign});
    take_turns({operation::verify, operation::batch_verify});
  }

  [[nodiscard]] table_row result() const {
    table_row row = row_;
    for (const operation what : operations) row.limits[what] = work_.limit(what, row.block);
    return row;
  }

 private:
  /// The peers have only the first of these. Short turns are repeated, on both sides alike.
  void take_turns(std::initializer_list<operation> group) {
    constexpr double enough = 0.2;
    const operation shared = *group.begin();
    for (double spent = 0; spent < enough;) {
      spent += seconds_for([&] {
        for (const operation what : group) {
          note(row_.ours, what, work_.pass(what));
          keep_best(row_.block, work_.time_block());
        }
        for (auto& [name, other] : peers_) note(row_.peers[name], shared, other.pass(shared));
      });
    }
  }

  workload work_;
  table_row row_;
  std::map<std::string, peer> peers_;
};

}  // namespace

std::vector<table_row> measure_table(const std::vector<std::string>& arguments) {
  const options chosen(arguments);
  stay_on_this_core();
  std::list<contest> contests;
  for (const row_plan& plan : all_rows()) {
    if (chosen.selects(plan)) contests.emplace_back(plan, chosen.peer_folder);
  }
  require(!contests.empty(), "no row has such a name");
  for (int round = 1; round <= chosen.rounds; ++round) {
    std::cerr << "round " << round << " of " << chosen.rounds << '\n';
    for (contest& each : contests) each.round();
  }
  std::vector<table_row> rows(contests.size());
  std::ranges::transform(contests, rows.begin(), &contest::result);
  return rows;
}

}  // namespace bench
