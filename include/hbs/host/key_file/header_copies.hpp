// Rewrites the header of a key file in place, so that a crash leaves the old one or the new one.
#pragma once

#include "hbs/host/key_file/header_format.hpp"

namespace hbs::inline HBS_ISA::detail {

/// Block 0 and the spare, as the disk has them. To write, the caller must have locked the file and
/// synced it before `read`.
class header_copies {
 public:
  explicit header_copies(state_file& file) : file_(&file) {}

  /// A spare that is absent or unreadable counts as damaged.
  host_error read() {
    if (!file_->uncached().read(first_->data, 0))
      return system_error("read the header of", file_->path(), status::store_failed);
    if (!file_->uncached().read(spare_->data, spare_header_at)) spare_->data = {};
    current_ = &current_header(first_->data, spare_->data);
    if (is_format_1(*current_) || is_format_2(*current_)) return {};
    return error_in(file_->path(), status::key_damaged);
  }

  [[nodiscard]] const header_block& current() const { return *current_; }
  [[nodiscard]] bool differ() const { return !equal(first_->data, spare_->data); }

  /// Makes the other copy equal to the current one.
  host_error repair() {
    const bool first_counts = current_ == &first_->data;
    return first_counts ? write(*first_, spare_header_at) : write(*spare_, 0);
  }

  /// The current copy is written last, once the other can stand in for it.
  host_error replace(header_record& record, const part_record& part) {
    secret<block> next;
    encode_header(record, part, next->data);
    const std::uint32_t last = current_ == &first_->data ? 0 : spare_header_at;
    if (host_error failed = write(*next, spare_header_at - last)) return failed;
    return write(*next, last);
  }

 private:
  host_error write(const block& header, std::uint32_t at) {
    if (file_->uncached().write(header.data, at) && file_->file().sync_data()) return {};
    return system_error("store the header of", file_->path(), status::store_failed);
  }

  secret<block> first_;
  secret<block> spare_;
  state_file* file_;
  const header_block* current_ = nullptr;
};

}  // namespace hbs::inline HBS_ISA::detail
