// Verification and signing with keys in files, for Linux and Windows.
#pragma once

#include "hbs/hbs.hpp"
#include "hbs/host/audit.hpp"
#include "hbs/host/file_signer.hpp"
#include "hbs/host/key_file/change_key.hpp"
#include "hbs/host/key_file/key_file.hpp"
#include "hbs/host/key_file/key_log.hpp"
#include "hbs/host/key_file/new_key.hpp"
#include "hbs/host/random.hpp"
#include "hbs/host/threads.hpp"
#include "hbs/host/witness/witness_program.hpp"

#if defined(__linux__)
#include "hbs/host/os/linux/check_store.hpp"
#endif
