#pragma once

#include <cstdint>
#include <fstream>
#include <iostream>
#include <span>
#include <string>

/// Says so if it cannot.
inline bool write_file(const std::string& path, std::span<const std::uint8_t> contents) {
  std::ofstream file(path, std::ios::binary);
  file.write(reinterpret_cast<const char*>(contents.data()), std::ssize(contents));
  if (!file.flush()) std::cerr << "cannot write " << path << '\n';
  return file.good();
}

/// Explains a result that has no value, and gives an exit status.
template <class Result>
int fail(const Result& result) {
  std::cerr << to_string(result) << '\n';
  return 1;
}
