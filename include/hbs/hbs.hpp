// Verification and signing. It needs Boost.PFR, but no heap, exceptions or operating system.
// <hbs/host.hpp> adds key files.
#pragma once

#include "hbs/key/foreign_key.hpp"
#include "hbs/key/key_record.hpp"
#include "hbs/key/keygen.hpp"
#include "hbs/key/read_foreign_key.hpp"
#include "hbs/sign/flash_signer.hpp"
#include "hbs/sign/signer.hpp"
#include "hbs/store/check_store.hpp"
#include "hbs/store/store.hpp"
#include "hbs/store/witnessed_store.hpp"
#include "hbs/traversal/bds.hpp"
#include "hbs/traversal/cached.hpp"
#include "hbs/traversal/recompute.hpp"
#include "hbs/verify.hpp"
