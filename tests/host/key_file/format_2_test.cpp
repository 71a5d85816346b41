// Files of format version 2. Every later release must open them, and sign where they left off.

#include "hbs/passphrase.hpp"
#include "support/memory_witness.hpp"
#include "support/old_files.hpp"

namespace test::format_2_test {
namespace {

old_files& unlocked(old_files& files) {
  files.options.cipher = std::make_shared<hbs::passphrase_cipher>("fixture");
  return files;
}

}  // namespace

TEST_CASE("encrypted keys of format 2 need their passphrase and sign where they left off") {
  old_files files("format-2");
  CHECK(hbs::key_file::open(files.folder / "sealed.key", files.options).error().code ==
        hbs::status::passphrase_needed);
  unlocked(files).check<stored_key::scheme>("sealed", {37, 924});
  files.check<stored_key::scheme>("part", {924, 1024});
}

TEST_CASE("a key of format 2 still requires its witness") {
  old_files files("format-2");
  files.check<stored_key::scheme>("guarded", {3, 1024});
  files.options.use_witness = false;
  const auto key = hbs::key_file::open(files.folder / "guarded.key", files.options);
  CHECK((key ? key->refusal : key.error()).code == hbs::status::witness_required);
}

TEST_CASE("a remote record of format 2 admits its key and refuses a stale copy") {
  old_files files("format-2");
  const auto service = std::make_shared<memory_witness>();
  for (const auto& entry : std::filesystem::directory_iterator(files.folder / "records")) {
    const blob record = files.folder.read("records" / entry.path().filename());
    service->all[entry.path().filename()].assign(record.begin(), record.end());
  }
  files.options.remote_witness = service;
  const auto stale = hbs::key_file::open(files.folder / "stale.key", files.options);
  REQUIRE(stale);
  CHECK(stale->refusal.code == hbs::status::stale_copy);
  files.check<stored_key::scheme>("remote", {5, 1024});
}

TEST_CASE("an unfinished key of format 2 resumes") {
  old_files files("format-2");
  unlocked(files).check_that_the_tall_key_resumes();
}

}  // namespace test::format_2_test
