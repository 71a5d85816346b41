// Who may use a file on Windows.
#pragma once

#include <array>
#include <cstddef>

#include "hbs/host/os/system_types.hpp"
#include "hbs/host/os/windows/api.hpp"

namespace hbs::inline HBS_ISA::detail {

/// The account that the process runs as.
class current_user {
 public:
  current_user() {
    HANDLE token = nullptr;
    if (!succeeded(::OpenProcessToken(::GetCurrentProcess(), TOKEN_QUERY, &token))) return;
    DWORD size = 0;
    known_ = succeeded(::GetTokenInformation(token, TokenUser, &room_, sizeof room_, &size));
    ::CloseHandle(token);
  }
  current_user(const current_user&) = delete;
  current_user(current_user&&) = delete;
  current_user& operator=(const current_user&) = delete;
  current_user& operator=(current_user&&) = delete;
  ~current_user() = default;

  /// Null, if it could not be found.
  [[nodiscard]] PSID id() const { return known_ ? room_.user.User.Sid : nullptr; }
  [[nodiscard]] bool is(PSID other) const {
    return known_ && other != nullptr && ::EqualSid(id(), other) != FALSE;
  }

 private:
  struct {
    TOKEN_USER user;
    std::array<std::byte, SECURITY_MAX_SID_SIZE> sid;
  } room_{};
  bool known_ = false;
};

/// Returns create(attributes), for something that only the user may open, whatever its folder
/// would pass on. Without such attributes it creates nothing.
template <class Create>
bool for_owner_alone(const Create& create) {
  const current_user user;
  struct {
    ACL list;
    ACCESS_ALLOWED_ACE entry;
    std::array<std::byte, SECURITY_MAX_SID_SIZE> sid;
  } room{};
  SECURITY_DESCRIPTOR security{};
  SECURITY_ATTRIBUTES attributes{sizeof attributes, &security, FALSE};
  return user.id() != nullptr &&
         succeeded(::InitializeAcl(&room.list, sizeof room, ACL_REVISION)) &&
         succeeded(::AddAccessAllowedAce(&room.list, ACL_REVISION, FILE_ALL_ACCESS, user.id())) &&
         succeeded(::InitializeSecurityDescriptor(&security, SECURITY_DESCRIPTOR_REVISION)) &&
         succeeded(::SetSecurityDescriptorOwner(&security, user.id(), FALSE)) &&
         succeeded(::SetSecurityDescriptorDacl(&security, TRUE, &room.list, FALSE)) &&
         succeeded(
             ::SetSecurityDescriptorControl(&security, SE_DACL_PROTECTED, SE_DACL_PROTECTED)) &&
         create(&attributes);
}

/// The system and the administrators can take any file, as root can, and so do not count.
inline bool admits_others(ACL* list, PSID owner) {
  if (list == nullptr) return true;
  for (DWORD i = 0; i < list->AceCount; ++i) {
    void* found = nullptr;
    if (::GetAce(list, i, &found) == FALSE) return true;
    auto* const entry = static_cast<ACCESS_ALLOWED_ACE*>(found);
    if (entry->Header.AceType == ACCESS_DENIED_ACE_TYPE) continue;
    if (entry->Header.AceType != ACCESS_ALLOWED_ACE_TYPE) return true;
    PSID who = &entry->SidStart;
    const bool trusted = (owner != nullptr && ::EqualSid(who, owner) != FALSE) ||
                         ::IsWellKnownSid(who, WinLocalSystemSid) != FALSE ||
                         ::IsWellKnownSid(who, WinBuiltinAdministratorsSid) != FALSE;
    if (!trusted) return true;
  }
  return false;
}

/// Leaves `to` as it is if the file will not say.
inline void read_access(HANDLE file, file_status& to) {
  PSID owner = nullptr;
  ACL* list = nullptr;
  PSECURITY_DESCRIPTOR whole = nullptr;
  if (::GetSecurityInfo(file, SE_FILE_OBJECT,
                        OWNER_SECURITY_INFORMATION | DACL_SECURITY_INFORMATION, &owner, nullptr,
                        &list, nullptr, &whole) != ERROR_SUCCESS) {
    return;
  }
  to.is_ours = current_user().is(owner);
  to.is_open_to_others = admits_others(list, owner);
  ::LocalFree(whole);
}

}  // namespace hbs::inline HBS_ISA::detail
