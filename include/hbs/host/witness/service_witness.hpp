// A witness that a witness_service keeps, such as a database.
//
// It takes no lock. Instead, each change replaces the record only if that is still what was read.
// So of two copies of a key that read the same range, only one can store its commit, and the other
// signs nothing. All the parts of a key share one record, so a new part is compared with the others
// in the same step that adds it.
#pragma once

#include "hbs/encoding/fingerprint.hpp"
#include "hbs/host/witness/service_record.hpp"
#include "hbs/host/witness/witness.hpp"

namespace hbs::inline HBS_ISA::detail {

class service_witness final : public witness {
  using entry = service_record::entry;

 public:
  /// `local` may be null. It is the witness that the key would have without the service, and is
  /// asked only while the service has none.
  service_witness(std::shared_ptr<witness_service> service, const parameters& params,
                  byte_view key_id, std::unique_ptr<witness> local)
      : service_(std::move(service)),
        name_(in_hex(key_id)),
        key_{service_record::format_version, params, {}},
        local_(std::move(local)) {}

  [[nodiscard]] std::filesystem::path place() const override { return service_->place(); }
  /// Says what the last request found, and asks nothing.
  [[nodiscard]] bool exists() const override { return !is_missing_; }
  void name_key(const public_key& key) override {
    key_.fingerprint = fingerprint<small_profile>(key);
    if (local_) local_->name_key(key);
  }

  host_result<std::unique_ptr<held_witness>> hold(const key_context& key,
                                                  witness_use /*use*/) override {
    auto record = fetch(key);
    if (!record) return record.error();
    if (is_missing_) return std::unique_ptr<held_witness>();
    return std::unique_ptr<held_witness>(std::make_unique<reading>(*this, key, *std::move(record)));
  }

  host_result<allowance> ask_others(const key_context& key, index_range range) override {
    const auto record = fetch(key);
    return record ? ask(key, *record, range) : record.error();
  }

  /// Stores the record as it is, which fails wherever `create` would.
  host_error prepare(const key_context& key) override {
    auto record = fetch(key);
    if (!record) return record.error();
    if (is_missing_ && record->parts.size() >= service_record::max_parts) {
      return failed("already knows " + std::to_string(service_record::max_parts) +
                    " parts of this key, which is the most that it can");
    }
    const std::string text = record->text(name_);
    return service_->replace(name_, text, text).error();
  }

  host_result<std::string> create(const key_context& key, index_range range) override {
    auto record = fetch(key);
    if (!record) return record.error();
    const host_error refused = update(key, *record, [&](service_record& next) {
      if (next.find(key.part.part) != nullptr) return host_error{};
      const auto left = ask(key, next, range);
      if (!left) return left.error();
      for (entry& other : next.parts) {
        if (intersect(left->range, other.range).size() != 0)
          other.range = kept_below(other.range, as_witnessed(key, key.part.first));
      }
      next.key = key_;
      next.parts.push_back({as_witnessed(key, left->range), left->range});
      return host_error{};
    });
    if (refused) return refused;
    is_missing_ = false;
    return local_ && local_->exists() ? another_witness_at(local_->place()) : std::string();
  }

 private:
  /// The record as it was read.
  struct reading final : held_witness {
    reading(service_witness& of, const key_context& for_key, service_record found)
        : owner(&of), key(&for_key), record(std::move(found)) {
      allows = {record.find(key->part.part)->range, of.place(), of.place()};
    }

    host_error store(index_range smaller) override {
      return owner->update(*key, record, [&](service_record& next) {
        entry* const own = next.find(key->part.part);
        if (own != nullptr && own->range == allows.range) {
          own->range = smaller;
          return host_error{};
        }
        return host_error{status::stale_copy,
                          key->path.string() +
                              ": another copy of the key has just used the witness " +
                              allows.witness.string() +
                              ", so this one is stale and has signed nothing. Keep only one copy"};
      });
    }

    void warn_of_storage(const key_options& /*options*/) const override {}

    service_witness* owner;
    const key_context* key;
    service_record record;
  };

  [[nodiscard]] host_error failed(const std::string& what,
                                  status code = status::witness_failed) const {
    return {code, "the witness " + service_->place() + " " + what};
  }

  host_result<service_record> fetch(const key_context& key) {
    const auto text = service_->read(name_);
    if (!text) return text.error();
    auto record = service_record::parse(name_, *text);
    if (!record) return failed("has a damaged record under the name " + name_);
    is_missing_ = record->find(key.part.part) == nullptr;
    if (record->parts.empty()) return *std::move(record);
    const auto mismatch = [&](const std::string& whose) {
      return failed("is that of " + whose +
                        ". If that key was made by mistake and has never signed, delete it and "
                        "the record named " +
                        name_,
                    status::witness_mismatch);
    };
    if (record->key.params != key_.params) return mismatch(key_of_another_set(record->key.params));
    if (key_.fingerprint != bytes<32>{} && record->key.fingerprint != key_.fingerprint)
      return mismatch(key_of_another_seed);
    return *std::move(record);
  }

  host_result<allowance> ask(const key_context& key, const service_record& record,
                             index_range range) {
    allowance left{range, {}, {}};
    for (const entry& other : record.parts) {
      const index_range leaves = left_by(other.part, other.range, key.part);
      if (other.part.part != key.part.part && !left.range.is_inside(leaves))
        left = {intersect(left.range, leaves), place(), place(), true};
    }
    if (!is_missing_ || !local_ || !local_->exists()) return left;
    const auto held = local_->hold(key, witness_use::look);
    if (!held) return held.error();
    if (!*held || left.range.is_inside((*held)->allows.range)) return left;
    allowance tighter = (*held)->allows;
    tighter.range = intersect(left.range, tighter.range);
    return tighter;
  }

  /// Stores `record` as `change` leaves it. If another signer was faster, it starts again from that
  /// signer's record.
  host_error update(const key_context& key, service_record record,
                    function_ref<host_error(service_record&)> change) {
    for (unsigned attempt = 0; attempt < 100; ++attempt) {
      const std::string before = record.text(name_);
      if (host_error refused = change(record)) return refused;
      const auto outcome = service_->replace(name_, before, record.text(name_));
      if (!outcome) return outcome.error();
      if (*outcome == witness_service::outcome::stored) return {};
      auto newer = fetch(key);
      if (!newer) return newer.error();
      record = *std::move(newer);
    }
    return failed("changed each of the 100 times that it was to be written");
  }

  std::shared_ptr<witness_service> service_;
  std::string name_;
  service_record::head key_;
  std::unique_ptr<witness> local_;
  bool is_missing_ = false;
};

}  // namespace hbs::inline HBS_ISA::detail
