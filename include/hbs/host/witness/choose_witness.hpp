// Finds the kind of witness that a key's options ask for.
#pragma once

#include "hbs/host/witness/folder_witness.hpp"
#include "hbs/host/witness/service_witness.hpp"

namespace hbs::inline HBS_ISA::detail {

inline void warn_of_ignored_setting(const key_options& options, const std::filesystem::path& key) {
  const bool uses_default =
      options.use_witness && !options.remote_witness && options.witness_folder.empty();
  if (!uses_default || !state_home_is_ignored()) return;
  warn(options, warning_kind::setting_ignored, key,
       "XDG_STATE_HOME is ignored, since it is not an absolute path, so the witness is in " +
           default_witness_folder().string());
}

/// Gives the witness that the options ask for, or null if they ask for none. The root in
/// `public_part` need not be known yet.
inline host_result<std::unique_ptr<witness>> witness_for(const key_context& key,
                                                         const parameters& params,
                                                         const public_key& public_part) {
  std::unique_ptr<witness> chosen;
  if (!key.options.use_witness) return chosen;
  const std::size_t n = params.trees[0].n;
  const byte_view key_id = is_lms(params.scheme)
                               ? public_part.raw().last(lms_id_size + n).first(lms_id_size)
                               : public_part.raw().last(n);
  const std::filesystem::path& named = key.options.witness_folder;
  const std::filesystem::path folder =
      absolute_path(named.empty() ? default_witness_folder() : named);
  if (!folder.empty())
    chosen = std::make_unique<folder_witness>(folder, params, key_id, key.part.part);
  if (const auto& service = key.options.remote_witness)
    chosen = std::make_unique<service_witness>(service, params, key_id, std::move(chosen));
  if (chosen) return chosen;
  return host_error{status::witness_failed,
                    "there is no folder for the witness: set XDG_STATE_HOME, or name one"};
}

}  // namespace hbs::inline HBS_ISA::detail
