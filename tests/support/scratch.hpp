// A folder that lasts for one test.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <stdexcept>
#include <string>
#include <system_error>

#include "support/data.hpp"

namespace test {

class scratch {
 public:
  /// In `place` if that is there, and otherwise among the temporary files.
  explicit scratch(const std::filesystem::path& place = {})
      : folder_(canonical(is_directory(place) ? place : std::filesystem::temp_directory_path()) /
                "hbs-test-XXXXXX") {
    if (::mkdtemp(folder_.data()) == nullptr) throw std::runtime_error("cannot make " + folder_);
  }
  scratch(const scratch&) = delete;
  scratch(scratch&&) = delete;
  scratch& operator=(const scratch&) = delete;
  scratch& operator=(scratch&&) = delete;
  ~scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }

  std::string operator/(const std::string& name) const { return folder_ + "/" + name; }
  [[nodiscard]] bool has(const std::string& name) const {
    return std::filesystem::exists(*this / name);
  }

  [[nodiscard]] std::ptrdiff_t count() const {
    return std::distance(std::filesystem::directory_iterator(folder_), {});
  }

  [[nodiscard]] blob read(const std::string& name) const {
    blob contents(static_cast<std::size_t>(std::filesystem::file_size(*this / name)));
    std::ifstream(*this / name, std::ios::binary)
        .read(reinterpret_cast<char*>(contents.data()), std::ssize(contents));
    return contents;
  }

  /// Keeps the file's identity, as `cp` does.
  void write(const std::string& name, view contents) const {
    std::ofstream(*this / name, std::ios::binary)
        .write(reinterpret_cast<const char*>(contents.data()), std::ssize(contents));
  }

 private:
  std::string folder_;
};

}  // namespace test
