// Signs the files of one run in order, and reads them on every core.
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <optional>
#include <span>
#include <vector>

#include "batch.hpp"
#include "outbox.hpp"

namespace cli {

/// Throws if the file is not the one that --expect-sha256 names.
void check_expected(const sign_arguments& args, const file_facts& found);

/// Signs in rounds, each of which shares one commit and one sync of its signatures. A round is as
/// long as all before it, so a run that stops loses no more indexes than it has used, or than the
/// first round has.
class batch_signer {
 public:
  /// `args` and `form` must outlive it.
  batch_signer(hbs::opened_key key, const sign_arguments& args, const wrapping& form,
               bool is_logged);

  /// It stops at the first file that fails. All before that one are then in the outbox.
  void sign_all(std::vector<signing_job>& jobs, outbox& out);

 private:
  /// A file on its way to the outbox.
  struct draft {
    signing_job* job = nullptr;
    hbs::byte_view attached;
    hbs::byte_vector start;    ///< What COSE signs before the file.
    hbs::byte_vector summary;  ///< What is signed in place of the file, if anything is.
    hbs::hashed_message hashed;
    file_facts facts;
    hbs::file_signature made{};
    std::uint64_t remaining = 0;
    hbs::byte_vector output;
    std::exception_ptr error;
  };

  [[nodiscard]] std::size_t side_by_side(std::span<const signing_job> jobs) const;
  void sign_together(std::span<signing_job> jobs, std::uint64_t reserve, outbox& out);

  // The steps of one file. Only `sign` spends an index, and the other two run on any thread.
  void read(draft& file, std::optional<std::size_t> later) const;
  void sign(draft& file, std::uint64_t reserve, bool opens_output);
  void read_again(draft& file) const;

  hbs::sign_options options_for(std::uint64_t reserve);
  [[nodiscard]] bool signs_a_summary() const;
  hbs::byte_vector summarise(input_file& message, file_facts& facts) const;

  hbs::file_signer<> signer_;
  const sign_arguments* args_;
  const wrapping* form_;
  bool needs_facts_;
  progress_meter rebuilding_{"Rebuilding the cache"};
  hbs::worker_threads threads_;
};

}  // namespace cli
