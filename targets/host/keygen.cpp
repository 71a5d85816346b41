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
  new_key_files files(args.key);
  progress_meter progress("Generating the key");
  const hbs::worker_threads threads(args.threads);
  files.write_public_key(create_key(args.key, set, args.guard, {progress, threads}));
  print(args.key + ": " + hbs::name_of(set).c_str() + ", " + std::to_string(set.capacity()) +
        " signatures; the public key is " + args.key + ".pub");
  return exit_status::done;
}

}  // namespace cli
