// Windows will not always say where an open file is: not on a share with a folder that may not be
// listed, and not by drive letter on a volume that has none. Wine always does, so the call is made
// to fail here. It is run in a folder that holds a key named `key`.

#define NOMINMAX
#include <windows.h>

#include <iostream>

namespace {

enum class place : unsigned char { on_a_volume_without_a_letter, unknown };
place where = place::on_a_volume_without_a_letter;

DWORD final_path(HANDLE file, wchar_t* out, DWORD size, DWORD form) {
  // Wine cannot open a volume by its GUID, so the answer to that form is the usual path.
  if (where != place::unknown && (form & VOLUME_NAME_GUID) != 0)
    return ::GetFinalPathNameByHandleW(file, out, size, VOLUME_NAME_DOS);
  ::SetLastError(where == place::unknown ? ERROR_ACCESS_DENIED : ERROR_PATH_NOT_FOUND);
  return 0;
}

}  // namespace

#define GetFinalPathNameByHandleW final_path
#include "hbs/host.hpp"

int main() {  // NOLINT(bugprone-exception-escape): that would fail the test
  const hbs::key_options options{.use_witness = false};
  auto key = hbs::key_file::open("key", options);
  const bool commits = key && key->store.commit(1);
  where = place::unknown;
  const hbs::host_error refusal = hbs::key_file::open("key", options).error();
  std::cout << (commits ? "it commits; " : "it cannot commit; ") << refusal.message << '\n';
  return commits && refusal.code == hbs::status::network_file_system ? 0 : 1;
}
