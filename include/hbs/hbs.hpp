// Verification and signing. It needs Boost.PFR, but no heap, exceptions or operating system.
// <hbs/host.hpp> adds key files.
#pragma once

#include "hbs/sign/check_store.hpp"
#include "hbs/sign/flash_signer.hpp"
#include "hbs/sign/foreign_key.hpp"
#include "hbs/sign/key_record.hpp"
#include "hbs/sign/keygen.hpp"
#include "hbs/sign/signer.hpp"
#include "hbs/sign/store.hpp"
#include "hbs/sign/witnessed_store.hpp"
#include "hbs/traversal/bds.hpp"
#include "hbs/traversal/cached.hpp"
#include "hbs/traversal/recompute.hpp"
#include "hbs/verify.hpp"
