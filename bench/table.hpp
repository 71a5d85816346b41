// The library beside its limit and its peers, all measured in one run.
#pragma once

#include <map>
#include <ostream>
#include <string>
#include <vector>

#include "workload.hpp"

namespace bench {

/// In seconds, for one operation.
using times = std::map<operation, double>;

/// Each time is the best of the run.
struct table_row {
  std::string alias;
  hbs::backend backend;
  block_times block;
  times ours;
  times limits;
  std::map<std::string, times> peers;
};

/// The arguments are [--peers=FOLDER] [--rounds=N] [TEXT]..., where each TEXT selects the rows that
/// have it in "alias/backend".
std::vector<table_row> measure_table(const std::vector<std::string>& arguments);

/// As Markdown.
void print_table(std::ostream& out, const std::vector<table_row>& rows);

}  // namespace bench
