#include <string>

#include "choice.hpp"
#include "commands.hpp"
#include "file_name.hpp"
#include "output.hpp"
#include "passphrase.hpp"

namespace cli {
namespace {

const char* usual_set(std::optional<hbs::family> scheme) {
  if (scheme == hbs::family::xmss) return "XMSS-SHA2_16_256";
  if (scheme == hbs::family::xmssmt) return "XMSSMT-SHA2_20/2_256";
  return "LMS_SHA256_M32_H15/LMOTS_SHA256_N32_W4";
}

}  // namespace

exit_status keygen(const keygen_arguments& args) {
  const hbs::parameters set =
      signing_parameters(args.params.value_or(usual_set(args.scheme)), args.scheme);
  new_key_files files(args.key, args.guard);
  const hbs::key_options options = options_for_new_key(args);
  progress_meter progress("Generating the key");
  const hbs::worker_threads threads(args.threads);
  files.write_public_key(
      value_of(hbs::create_key_file(as_path(args.key), set, options, {progress, threads})));
  print(args.key + ": " + hbs::name_of(set).c_str() + ", " + std::to_string(set.capacity()) +
        " signatures; the public key is " + args.key + ".pub");
  files.name_witness();
  return exit_status::done;
}

}  // namespace cli
