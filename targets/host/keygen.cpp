#include <string>

#include "commands.hpp"
#include "engine.hpp"

namespace cli {
namespace {

hbs::parameters chosen_parameters(const arguments& args) {
  const char* usual = "LMS_SHA256_M32_H15/LMOTS_SHA256_N32_W4";
  if (args.scheme == hbs::family::xmss) usual = "XMSS-SHA2_16_256";
  if (args.scheme == hbs::family::xmssmt) usual = "XMSSMT-SHA2_20/2_256";
  const std::string name = args.params.value_or(usual);
  const auto found = hbs::find_parameters(name, args.scheme);
  const hbs::status fit =
      found ? hbs::detail::check_parameters<hbs::any_scheme>(*found) : found.error();
  if (fit == hbs::status::ok) return *found;
  const bool unknown = fit == hbs::status::unknown_parameters;
  throw failure("--params '" + name + "': " + to_string(fit) +
                (unknown ? "; `hbs params` lists them" : ""));
}

}  // namespace

exit_status keygen(const arguments& args) {
  const hbs::parameters set = chosen_parameters(args);
  const std::string public_path = args.key + ".pub";
  if (args.key == "-") throw failure("a private key must be a file, since signing changes it");
  for (const std::string& path : {args.key, public_path}) {
    if (hbs::detail::name_is_taken(path)) {
      throw failure(path + " already exists, and keygen never overwrites a key");
    }
  }
  static_cast<void>(value_of(hbs::detail::new_file::beside(args.key, 0600)));
  auto public_file = value_of(hbs::detail::new_file::beside(public_path, 0666));

  progress_meter progress("Generating the key");
  const hbs::worker_threads threads(args.threads);
  const hbs::public_key key = create_key(args.key, set, {progress, threads});

  const auto format = set.scheme == hbs::family::lms ? hbs::key_format::raw : hbs::key_format::pem;
  hbs::host_error failed = public_file.write(hbs::write_public_key(key, format)->view());
  if (!failed) failed = public_file.publish();
  if (failed)
    throw failure(failed.message + "; the key is whole, and `hbs pubkey` can write this again");
  print(args.key + ": " + hbs::name_of(set).c_str() + ", " + std::to_string(set.capacity()) +
        " signatures; the public key is " + public_path);
  return exit_status::done;
}

}  // namespace cli
