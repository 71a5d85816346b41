// The files of one run of `hbs sign`, tried before any index is spent.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "commands.hpp"
#include "input.hpp"
#include "output.hpp"
#include "wrapping.hpp"

namespace cli {

/// One file to sign. A stream that was opened to try it stays open, since it may open only once.
struct signing_job {
  std::string input;
  std::string output;
  std::unique_ptr<input_file> message;
  std::unique_ptr<output_file> signature;
  bool reads_stream = false;
  bool writes_stream = false;
  std::size_t planned_size = 0;  ///< Of the output. It leaves out a stream that is to be attached.

  /// Each opens its side, unless that is open already.
  input_file& open_message();
  output_file& open_signature(std::size_t size);
};

/// A job for each file, once however often it is named. It refuses whatever can be seen to fail,
/// and any output that would land on an input, on another output or on a file of the key.
std::vector<signing_job> plan_batch(const sign_arguments& args, const hbs::key_file& key,
                                    const std::filesystem::path& log, const wrapping& form);

/// Refuses to sign a file of the key, and any output that would land on an input, on another output
/// or on a file of the key. `others` are inputs that are not signed.
void check_places(const std::vector<std::string>& others, const std::vector<std::string>& inputs,
                  const std::vector<std::string>& outputs, const secret_arguments& args,
                  const hbs::key_file& key, const std::filesystem::path& log);

}  // namespace cli
