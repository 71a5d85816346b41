// The outside known answers, read where they lie.
#pragma once

#include <filesystem>
#include <vector>

#include "support/catch.hpp"
#include "support/rsp.hpp"

namespace test {

inline std::filesystem::path vectors_folder() { return HBS_VECTORS_DIR; }
inline std::filesystem::path samples_folder() { return vectors_folder() / "../samples"; }

/// If not, the test is reported as skipped.
inline bool have_vectors() {
  if (std::filesystem::is_directory(vectors_folder())) return true;
  skip("the public known answers are not here; docs/contributing.md says where they come from");
  return false;
}

/// The records of one file, or of every file in a folder, under the vectors' folder.
inline std::vector<record> read_records(const std::filesystem::path& name) {
  return read_rsp(vectors_folder() / name);
}

}  // namespace test
