// Builds firmware from a few lines of assembly language, so that tests need no machine code.
#pragma once

#include <stdexcept>
#include <string>

#include "firmware.hpp"
#include "support/shell.hpp"

namespace test {

/// Where the given lines start: a flash line of its own, after the vector table.
inline constexpr std::uint32_t code_start = 0x08000010;

/// `exit 0`, `exit 1` and `print label` are semihosting calls. `registers r4` points r4 at DWT.
inline constexpr const char* prelude = R"(
  .syntax unified; .cpu cortex-m4; .fpu fpv4-sp-d16; .thumb
  .macro constant r, value; movw \r, #:lower16:\value; movt \r, #:upper16:\value; .endm
  .macro exit status; movs r0, #0x18; constant r1, (0x20026 - 3 * \status); bkpt 0xAB; .endm
  .macro print text; movs r0, #4; constant r1, \text; bkpt 0xAB; .endm
  .macro registers r; constant \r, 0xE0001000; .endm
  .word 0x20001000, start, 0, 0
  .global start; .thumb_func
start:
)";

/// Leaves firmware.elf in the folder.
inline void build_elf(const scratch& folder, const std::string& lines) {
  const std::string source = prelude + lines + "\ncode_end: .size start, code_end - start\n";
  folder.write("firmware.s", blob(source.begin(), source.end()));
  const finished built = shell(folder, "'" HBS_ARM_GCC
                                       "' -nostdlib -Wl,-Ttext=0x08000000,-n,-e,start "
                                       "firmware.s -o firmware.elf");
  if (built.status != 0) throw std::runtime_error(built.err);
}

inline m4::firmware assemble(const std::string& lines) {
  const scratch folder;
  build_elf(folder, lines);
  return m4::parse_elf(folder.read("firmware.elf"));
}

}  // namespace test
