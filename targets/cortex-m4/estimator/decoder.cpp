#include "decoder.hpp"

#include <capstone/capstone.h>

#include <algorithm>
#include <initializer_list>
#include <stdexcept>

#include "firmware.hpp"

namespace m4 {
namespace {

/// Owns what Capstone allocates for a run of instructions.
class listing {
 public:
  listing(csh handle, std::span<const std::uint8_t> code, std::uint32_t address)
      : count_(cs_disasm(handle, code.data(), code.size(), address, 0, &first_)) {}
  listing(const listing&) = delete;
  listing& operator=(const listing&) = delete;
  ~listing() { cs_free(first_, count_); }

  [[nodiscard]] std::span<const cs_insn> all() const { return {first_, count_}; }

 private:
  cs_insn* first_ = nullptr;
  std::size_t count_;
};

bool is(const cs_insn& raw, std::initializer_list<arm_insn> ids) {
  return std::ranges::find(ids, static_cast<arm_insn>(raw.id)) != ids.end();
}

std::span<const cs_arm_op> operands(const cs_insn& raw) {
  return {raw.detail->arm.operands, raw.detail->arm.op_count};
}

bool names(const cs_arm_op& operand, arm_reg which) {
  return operand.type == ARM_OP_REG && operand.reg == static_cast<int>(which);
}

operation kind_of(const cs_insn& raw) {
  using enum operation;
  if (is(raw, {ARM_INS_CMP, ARM_INS_CMN, ARM_INS_TST, ARM_INS_TEQ})) return compare;
  if (is(raw, {ARM_INS_LDR, ARM_INS_LDRH, ARM_INS_LDRSH, ARM_INS_LDRB, ARM_INS_LDRSB})) return load;
  if (is(raw, {ARM_INS_LDREX, ARM_INS_VLDR})) return load;
  if (is(raw, {ARM_INS_STR, ARM_INS_STRH, ARM_INS_STRB})) return store;
  if (is(raw, {ARM_INS_STREX})) return store_exclusive;
  if (is(raw, {ARM_INS_LDRD, ARM_INS_STRD, ARM_INS_VSTR})) return burst;
  if (is(raw, {ARM_INS_PUSH, ARM_INS_POP, ARM_INS_VPUSH, ARM_INS_VPOP})) return burst;
  if (is(raw, {ARM_INS_LDM, ARM_INS_STM, ARM_INS_LDMDB, ARM_INS_STMDB})) return multiple;
  if (is(raw, {ARM_INS_VLDMIA, ARM_INS_VSTMIA, ARM_INS_VLDMDB, ARM_INS_VSTMDB})) return multiple;
  if (is(raw, {ARM_INS_B, ARM_INS_BL, ARM_INS_CBZ, ARM_INS_CBNZ})) return branch;
  if (is(raw, {ARM_INS_BX, ARM_INS_BLX})) return branch_to_register;
  if (is(raw, {ARM_INS_TBB, ARM_INS_TBH})) return table_branch;
  if (is(raw, {ARM_INS_IT})) return if_then;
  if (is(raw, {ARM_INS_UDIV, ARM_INS_SDIV})) return divide;
  if (is(raw, {ARM_INS_VDIV, ARM_INS_VSQRT})) return float_divide;
  if (is(raw, {ARM_INS_VMLA, ARM_INS_VMLS, ARM_INS_VFMA, ARM_INS_VFMS})) return float_accumulate;
  if (is(raw, {ARM_INS_VMOV})) return operands(raw).size() > 2 ? float_move_pair : float_move;
  return compute;
}

std::uint32_t words_in(std::span<const cs_arm_op> list) {
  std::uint32_t words = 0;
  for (const cs_arm_op& operand : list) {
    if (operand.type != ARM_OP_REG) continue;
    const bool is_double = operand.reg >= ARM_REG_D0 && operand.reg <= ARM_REG_D31;
    words += is_double ? 2U : 1U;
  }
  return words;
}

std::optional<memory_operand> memory_of(const cs_insn& raw) {
  for (const cs_arm_op& operand : operands(raw)) {
    if (operand.type != ARM_OP_MEM) continue;
    return memory_operand{.base = static_cast<register_id>(operand.mem.base),
                          .index = static_cast<register_id>(operand.mem.index),
                          .literal = operand.mem.base == ARM_REG_PC,
                          .writes_back = raw.detail->arm.writeback};
  }
  return std::nullopt;
}

/// Only changes by a constant: any other shows in SP when the next block starts.
std::int32_t stack_growth_of(const cs_insn& raw, const instruction& decoded) {
  const auto list_size = static_cast<std::int32_t>(4 * decoded.words);
  if (is(raw, {ARM_INS_PUSH, ARM_INS_VPUSH})) return list_size;
  if (is(raw, {ARM_INS_POP, ARM_INS_VPOP})) return -list_size;

  const std::span<const cs_arm_op> list = operands(raw);
  if (list.size() < 2) return 0;
  const cs_arm_op& last = list.back();
  if (decoded.memory && decoded.memory->writes_back && decoded.memory->base == ARM_REG_SP) {
    return last.type == ARM_OP_MEM ? -last.mem.disp : -last.imm;
  }
  const bool from_sp_to_sp = names(list[0], ARM_REG_SP) && names(list[list.size() - 2], ARM_REG_SP);
  if (!from_sp_to_sp || last.type != ARM_OP_IMM) return 0;
  if (is(raw, {ARM_INS_SUB, ARM_INS_SUBW})) return last.imm;
  return is(raw, {ARM_INS_ADD, ARM_INS_ADDW}) ? -last.imm : 0;
}

instruction reduce(const cs_insn& raw) {
  const std::span<const cs_arm_op> list = operands(raw);
  instruction decoded;
  decoded.address = static_cast<std::uint32_t>(raw.address);
  decoded.size = raw.size;
  decoded.kind = kind_of(raw);
  if (!list.empty() && list[0].type == ARM_OP_REG) {
    decoded.first = static_cast<register_id>(list[0].reg);
  }
  decoded.memory = memory_of(raw);
  decoded.words = words_in(decoded.kind == operation::multiple ? list.subspan(1) : list);
  decoded.stack_growth = stack_growth_of(raw, decoded);
  decoded.may_move_sp =
      decoded.stack_growth != 0 || is(raw, {ARM_INS_MSR}) ||
      std::ranges::any_of(list, [](const cs_arm_op& each) { return names(each, ARM_REG_SP); });
  const bool has_list = decoded.kind == operation::multiple || decoded.kind == operation::burst;
  decoded.writes_pc = !list.empty() && names(has_list ? list.back() : list.front(), ARM_REG_PC);
  decoded.conditional = raw.detail->arm.cc != ARM_CC_AL || is(raw, {ARM_INS_CBZ, ARM_INS_CBNZ});
  return decoded;
}

}  // namespace

decoder::decoder() {
  // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): the modes are flags
  const auto mode = static_cast<cs_mode>(CS_MODE_THUMB | CS_MODE_MCLASS);
  if (cs_open(CS_ARCH_ARM, mode, &handle_) != CS_ERR_OK) {
    throw std::runtime_error("this Capstone cannot decode Thumb");
  }
  cs_option(handle_, CS_OPT_DETAIL, CS_OPT_ON);
}

decoder::~decoder() { cs_close(&handle_); }

std::vector<instruction> decoder::decode(std::span<const std::uint8_t> code,
                                         std::uint32_t address) const {
  const listing found(handle_, code, address);
  std::vector<instruction> decoded;
  std::uint32_t covered = 0;
  for (const cs_insn& raw : found.all()) {
    decoded.push_back(reduce(raw));
    covered += raw.size;
  }
  if (covered != code.size()) throw std::runtime_error("cannot decode " + hex(address + covered));
  return decoded;
}

std::string decoder::text(std::span<const std::uint8_t> code, std::uint32_t address) const {
  const listing found(handle_, code, address);
  if (found.all().empty()) return "an unknown instruction";
  const cs_insn& raw = found.all().front();
  return std::string(raw.mnemonic) + (raw.op_str[0] == '\0' ? "" : " ") + raw.op_str;
}

}  // namespace m4
