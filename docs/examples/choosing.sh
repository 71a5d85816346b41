#!/usr/bin/env bash
set -euo pipefail

hbs params                                                           # every set, with its sizes
hbs keygen small.key --params lms_sha256_m24_h10_w8
hbs keygen many.key --params lms_sha256_m32_h15_w4,lms_sha256_m32_h10_w4  # 2^25 signatures
