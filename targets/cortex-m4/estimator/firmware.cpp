#include "firmware.hpp"

#include <cxxabi.h>

#include <charconv>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <iterator>
#include <memory>
#include <sstream>
#include <stdexcept>

namespace m4 {
namespace {

std::string demangled(const std::string& name) {
  if (!name.starts_with("_Z")) return name;
  const std::unique_ptr<char, decltype(&std::free)> text(
      abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), &std::free);
  return text ? text.get() : name;
}

}  // namespace

std::uint32_t firmware::address_of(const std::string& text) const {
  if (const std::size_t plus = text.find('+'); plus != std::string::npos)
    return address_of(text.substr(0, plus)) + address_of(text.substr(plus + 1));
  for (const symbol& each : symbols) {
    if (each.name == text) return each.address;
  }
  const bool is_hex = text.starts_with("0x") || text.starts_with("0X");
  const char* const end = text.data() + text.size();
  std::uint32_t address = 0;
  const auto parsed =
      std::from_chars(text.data() + (is_hex ? 2 : 0), end, address, is_hex ? 16 : 10);
  if (parsed.ec != std::errc{} || parsed.ptr != end) {
    throw std::runtime_error("'" + text + "' is neither a 32-bit address nor a symbol");
  }
  return address;
}

std::string firmware::describe(std::uint32_t address) const {
  for (const symbol& each : symbols) {
    const std::uint32_t offset = address - each.address;
    if (offset >= each.size) continue;
    return hex(address) + " in " + demangled(each.name) + "+" + hex(offset, 1);
  }
  return hex(address);
}

void firmware::load(const std::string& request) {
  const std::size_t at = request.rfind('@');
  if (at == std::string::npos) throw std::runtime_error("'" + request + "' is not FILE@ADDRESS");
  segments.push_back({address_of(request.substr(at + 1)), read_file(request.substr(0, at))});
}

blob read_file(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file || !std::filesystem::is_regular_file(path)) {
    throw std::runtime_error("cannot read " + path);
  }
  return {std::istreambuf_iterator<char>(file), {}};
}

void write_file(const std::string& path, const blob& contents) {
  std::ofstream file(path, std::ios::binary);
  file.write(reinterpret_cast<const char*>(contents.data()), std::ssize(contents));
  if (!file.flush()) throw std::runtime_error("cannot write " + path);
}

std::string hex(std::uint32_t value, int digits) {
  std::ostringstream text;
  text << "0x" << std::hex << std::setfill('0') << std::setw(digits) << value;
  return text.str();
}

}  // namespace m4
