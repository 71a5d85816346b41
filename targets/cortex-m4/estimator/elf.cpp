// Reads the segments and symbols of a 32-bit Arm ELF file.

#include <elf.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <stdexcept>

#include "firmware.hpp"

namespace m4 {
namespace {

static_assert(std::endian::native == std::endian::little, "ELF records are read in place");

using view = std::span<const std::uint8_t>;

view part(view file, std::uint64_t offset, std::uint64_t size) {
  if (offset > file.size() || size > file.size() - offset) {
    throw std::runtime_error("the ELF file is cut short");
  }
  return file.subspan(offset, size);
}

template <class Record>
std::vector<Record> table(view file, std::uint64_t offset, std::uint64_t count) {
  const view raw = part(file, offset, count * sizeof(Record));
  std::vector<Record> records(count);
  if (count != 0) std::memcpy(records.data(), raw.data(), raw.size());
  return records;
}

std::vector<symbol> symbols_in(view file, const Elf32_Ehdr& header) {
  std::vector<symbol> found;
  const auto sections = table<Elf32_Shdr>(file, header.e_shoff, header.e_shnum);
  for (const Elf32_Shdr& section : sections) {
    if (section.sh_type != SHT_SYMTAB || section.sh_link >= sections.size()) continue;
    const Elf32_Shdr& strings = sections[section.sh_link];
    const view names = part(file, strings.sh_offset, strings.sh_size);
    for (const Elf32_Sym& entry :
         table<Elf32_Sym>(file, section.sh_offset, section.sh_size / sizeof(Elf32_Sym))) {
      if (entry.st_name == 0 || entry.st_name >= names.size()) continue;
      const view name = names.subspan(entry.st_name);
      const std::uint32_t thumb_bit = ELF32_ST_TYPE(entry.st_info) == STT_FUNC ? 1 : 0;
      found.push_back(
          {{name.begin(), std::ranges::find(name, 0)}, entry.st_value & ~thumb_bit, entry.st_size});
    }
  }
  return found;
}

}  // namespace

firmware parse_elf(view file) {
  if (file.size() < SELFMAG || std::memcmp(file.data(), ELFMAG, SELFMAG) != 0) {
    throw std::runtime_error("the firmware is not an ELF file");
  }
  const Elf32_Ehdr header = table<Elf32_Ehdr>(file, 0, 1).front();
  if (header.e_ident[EI_CLASS] != ELFCLASS32 || header.e_machine != EM_ARM) {
    throw std::runtime_error("the ELF file is not for 32-bit little-endian Arm");
  }
  firmware program;
  for (const Elf32_Phdr& entry : table<Elf32_Phdr>(file, header.e_phoff, header.e_phnum)) {
    if (entry.p_type != PT_LOAD || entry.p_filesz == 0) continue;
    const view contents = part(file, entry.p_offset, entry.p_filesz);
    program.segments.push_back({entry.p_paddr, {contents.begin(), contents.end()}});
  }
  if (program.segments.empty()) throw std::runtime_error("the ELF file has nothing to load");
  program.vector_table = std::ranges::min_element(program.segments, {}, &segment::address)->address;
  program.symbols = symbols_in(file, header);
  return program;
}

}  // namespace m4
