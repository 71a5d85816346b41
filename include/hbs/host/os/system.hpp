// All that the host layer asks of an operating system. linux/ and windows/ each have these files,
// with the same names in them. Those in hbs::os are public. A call that fails leaves its reason in
// errno.
//
//   descriptor.hpp   descriptor, uncached_file, lock_file, unlock_file
//   names.hpp        status_of, name_is_taken, create_nameless, create_named, give_name,
//                    replace_name, remove_name, make_folder, sync_folder,
//                    open_lock_file, discard_lock_file
//   paths.hpp        absolute_path, real_path, is_root, user_state_folder, state_home_is_ignored
//   mapping.hpp      mapping
//   file_system.hpp  file_system_of
//   process.hpp      process_id, fork_detector, fill_random, usable_cores, run_on_threads
//   program.hpp      run_program
#pragma once

#if defined(__linux__)
#include "hbs/host/os/linux/descriptor.hpp"
#include "hbs/host/os/linux/file_system.hpp"
#include "hbs/host/os/linux/mapping.hpp"
#include "hbs/host/os/linux/names.hpp"
#include "hbs/host/os/linux/paths.hpp"
#include "hbs/host/os/linux/process.hpp"
#include "hbs/host/os/linux/program.hpp"
#elif defined(_WIN32)
#include "hbs/host/os/windows/descriptor.hpp"
#include "hbs/host/os/windows/file_system.hpp"
#include "hbs/host/os/windows/mapping.hpp"
#include "hbs/host/os/windows/names.hpp"
#include "hbs/host/os/windows/paths.hpp"
#include "hbs/host/os/windows/process.hpp"
#include "hbs/host/os/windows/program.hpp"
#else
#error "hbs: <hbs/host.hpp> needs Linux or Windows; <hbs/hbs.hpp> signs with a store of your own"
#endif
