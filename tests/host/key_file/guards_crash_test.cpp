// Every fault at every step of the log, of encrypted keygen, and of a new passphrase or witness.

#include <numeric>
#include <sstream>

#include "hbs/passphrase.hpp"
#include "support/catch.hpp"
#include "support/data.hpp"
#include "support/fault_search.hpp"

namespace test::guards_crash_test {
namespace {

using signer = hbs::file_signer<quick_scheme, hbs::small_profile>;
const char* const key_name = "keys/key";
const char* const log_name = "keys/key.log";
constexpr std::array places{"state/old", "state/new"};

/// Salts and nonces are constant, so that equal histories give equal disks.
void make_libsodium_repeat_itself() {
  static ::randombytes_implementation constant{};
  constant.implementation_name = [] { return "constant"; };
  constant.random = [] { return std::uint32_t{9}; };
  constant.buf = [](void* out, std::size_t size) { std::memset(out, 9, size); };
  ::randombytes_set_implementation(&constant);
}

/// The empty passphrase stands for a key that is not encrypted.
std::shared_ptr<hbs::key_cipher> cipher_for(const std::string& passphrase) {
  if (passphrase.empty()) return nullptr;
  return std::make_shared<hbs::passphrase_cipher>(passphrase, hbs::passphrase_costs{1, 8});
}

hbs::key_options options_for(const char* place, const std::string& passphrase = "") {
  return {.witness_folder = simulated_disk::path(place),
          .on_warning = nullptr,
          .cipher = cipher_for(passphrase),
          .require_witness = place == places[1],
          .keeps_log = true};
}

auto counting_from(std::uint8_t first) {
  return [first](hbs::byte_span out) {
    std::iota(out.begin(), out.end(), first);
    return true;
  };
}

bool is_alive() { return !simulated_disk::get().killed; }
std::string key_path() { return simulated_disk::path(key_name); }

struct world {
  disk_state disk;
  bool has_key = false;
  std::set<std::string> passphrases;  ///< The key must open with one of these.
  std::set<std::uint64_t> spent;
  std::set<std::uint64_t> logged;  ///< Those whose signatures were released.
  std::set<file_image> backups;
  bool is_moving = false;  ///< A move of its witness was cut short.

  void keygen(const char* place, const std::string& passphrase, std::uint8_t seed) {
    passphrases = {passphrase};
    const auto made = hbs::create_key_file<quick_scheme, hbs::small_profile>(
        key_path(), quick_scheme::params, options_for(place, passphrase), {}, counting_from(seed));
    has_key = has_key || (made && is_alive());
  }

  [[nodiscard]] hbs::host_result<hbs::opened_key> open() const {
    hbs::host_error last{hbs::status::wrong_passphrase,
                         "the key opens with none of its passphrases"};
    for (const char* place : places) {
      for (const std::string& passphrase : passphrases) {
        auto key = hbs::key_file::open(key_path(), options_for(place, passphrase));
        if (key && key->store.header().is_encrypted == passphrase.empty()) continue;
        if (key && key->store.has_witness() && !key->refusal) return key;
        if (!key) last = key.error();
      }
    }
    return last;
  }

  void spend(hbs::index_range range) {
    for (; is_alive() && range.size() != 0; ++range.next) {
      if (!spent.insert(range.next).second) throw violation("an index came again");
    }
  }

  hbs::host_error sign() {
    auto key = open();
    auto opened = key ? signer::open(*std::move(key)) : key.error();
    const auto log = opened ? hbs::key_log::open(key_path()) : opened.error();
    const auto made = log ? opened->sign({}) : log.error();
    if (!made) return made.error();
    spend({made->index, made->index + 1});
    hbs::host_error failed = log->append("index " + std::to_string(made->index) + ".\n");
    if (!failed && is_alive()) logged.insert(made->index);
    return failed;
  }

  void change_passphrase(const std::string& to) {
    auto key = open();
    if (!key) return;
    passphrases.insert(to);
    if (!hbs::change_passphrase(*std::move(key), *cipher_for(to)) && is_alive()) passphrases = {to};
  }

  /// As an operator would: the old witness is called lost only once it refuses the key.
  void move_witness(std::uint8_t round) {
    hbs::key_options old = options_for(places[1]);
    auto key = hbs::key_file::open_state(key_path(), old);
    if (key && key->refusal() && is_moving) {
      old.use_witness = false;
      key = hbs::key_file::open_state(key_path(), old);
    }
    if (!key) return;
    is_moving = true;
    const auto moved =
        hbs::move_witness(*std::move(key), options_for(places[0]), counting_from(round));
    is_moving = !moved || !is_alive();
  }

  void drain() {
    for (const char* place : places) {
      auto key = hbs::key_file::open_state(key_path(), options_for(place));
      if (key && !key->has_witness() && !key->header().requires_witness) continue;
      if (const auto all = key ? key->commit(32) : key.error().code) spend(*all);
    }
  }

  void check_log() const {
    std::set<std::string> lines;
    std::istringstream text(disk.logs.contains(log_name) ? disk.logs.at(log_name).shown : "");
    for (std::string line; std::getline(text, line);)
      lines.insert(line.substr(line.rfind('\0') + 1));
    for (const std::uint64_t index : logged) {
      if (!lines.contains("index " + std::to_string(index) + "."))
        throw violation("a released signature is not in the log");
    }
  }

  void judge() const {
    check_log();
    if (!disk.files.contains(key_name)) {
      if (has_key) throw violation("the key was published, and is gone");
      return;
    }
    if (!disk.logs.contains(log_name)) throw violation("the key has no log");
    world now = *this;
    simulated_disk::get().load(disk);
    if (is_moving && !now.open()) now.move_witness(99);
    if (const hbs::host_error refused = now.sign()) throw violation(refused.message);
    now.drain();
    now.disk = simulated_disk::save();
    for (const file_image& backup : backups) {
      now.disk.files[key_name] = backup;
      simulated_disk::get().load(now.disk);
      now.drain();
    }
  }

  friend auto operator<=>(const world&, const world&) = default;
};

using explorer = fault_search<world>;
const auto sign = [](world& now) { static_cast<void>(now.sign()); };

world used_key(explorer& search, const char* place, const std::string& passphrase) {
  return search.plainly({}, [&](world& now) {
    now.keygen(place, passphrase, 1);
    sign(now);
  });
}

/// The plan must pass, and must fail without any one of `needed`.
void check_plan(hbs::function_ref<void(explorer&)> plan, const std::vector<std::string>& needed) {
  make_libsodium_repeat_itself();
  explorer whole;
  const std::string unharmed = whole.violation_in(plan);
  INFO(unharmed);
  REQUIRE(unharmed.empty());
  WARN(whole.runs << " runs reached " << whole.judged.size() << " states");
  for (const std::string& sync : needed) {
    INFO(sync);
    CHECK(whole.syncs.contains(sync));
    CHECK(!explorer().violation_in(plan, sync).empty());
  }
}

}  // namespace

TEST_CASE("no two disk faults lose the log's line of a signature that was released") {
  const auto plan = [](explorer& search) {
    world touched = used_key(search, places[0], "");
    for (const world& hurt : search.outcomes(touched, sign)) search.outcomes(hurt, sign);
    // The operator has just started a new log, whose name is not yet durable.
    touched.disk.logs[log_name] = {};
    touched.disk.unsynced_names.insert(log_name);
    touched.logged.clear();
    const world signs = search.plainly(touched, sign);
    for (const disk_state& cut : signs.disk.after_power_cuts()) {
      world end = signs;
      end.disk = cut;
      end.check_log();
    }
  };
  check_plan(plan, {"sync the log"});
  CHECK(!explorer().violation_in(plan, "sync folder 'keys'").empty());
}

TEST_CASE("no two disk faults in an encrypted keygen lose the key or write its secret") {
  const auto keygen = [](world& now) { now.keygen(places[1], "first", 100); };
  const auto plan = [&](explorer& search) {
    for (const world& hurt : search.outcomes({}, keygen)) search.outcomes(hurt, keygen);
  };
  check_plan(plan, {"sync the key before it has a name", "sync folder 'keys' after a link"});
  blob secret(16);
  counting_from(100)(secret);
  CHECK_FALSE(simulated_disk::ever_held(secret));
  explorer().plainly({}, [](world& now) { now.keygen(places[1], "", 100); });
  CHECK(simulated_disk::ever_held(secret));
}

TEST_CASE("after two disk faults a key opens with its old passphrase or its new one") {
  const auto plan = [](explorer& search) {
    for (const char* old : {"", "old"}) {
      const world start = used_key(search, places[0], old);
      for (const world& hurt :
           search.outcomes(start, [](world& now) { now.change_passphrase("new"); })) {
        search.outcomes(hurt, [](world& now) { now.change_passphrase("newer"); });
        if (*old == '\0') search.outcomes(hurt, sign);
      }
    }
  };
  check_plan(plan, {"sync the key after 1 of its writes", "sync the key after 2 of its writes"});
}

TEST_CASE("a header that the disk can neither give nor repair is an error") {
  make_libsodium_repeat_itself();
  explorer search;
  world start = used_key(search, places[0], "old");
  start.disk.files.at(key_name)[3] = start.disk.files.at(key_name)[1];
  const auto errors_of = [&](hbs::function_ref<hbs::host_error()> run) {
    std::string errors;
    const auto collect = [&](world& /*now*/) { errors += run().message; };
    search.plainly(start, collect);
    for (std::size_t step = simulated_disk::get().steps.size(); step != 0; --step)
      search.plainly(start, collect, step, disk_fault::fails_undone);
    return errors;
  };
  const auto open = [] { return hbs::key_file::open_state(key_path(), options_for(places[0])); };
  CHECK(errors_of([&] { return open().error(); }).find("read the header") != std::string::npos);
  const std::string of_commits = errors_of([&] {
    auto key = open();
    return key ? key->advance(1).error() : key.error();
  });
  CHECK(of_commits.find("store the header") != std::string::npos);
}

TEST_CASE("no disk fault in the move of a witness lets an old copy of the key sign again") {
  const auto plan = [](explorer& search) {
    world start = used_key(search, places[1], "");
    start.backups.insert(start.disk.files.at(key_name));
    search.outcomes(start, [](world& now) { now.move_witness(1); });
  };
  check_plan(plan, {"sync the witness before it has a name"});
}

}  // namespace test::guards_crash_test
