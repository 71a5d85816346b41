#!/usr/bin/env bash
# The forced command of a signer, for /usr/local/bin/hbs-signer. Its argument names the job's key in
# authorized_keys. The job asks for "sign SHA256 NAME", and sends the file on standard input.
set -euo pipefail
export LC_ALL=C
request='^sign ([0-9a-f]{64}) ([A-Za-z0-9._+-]{1,200})$'
if [[ ! ${SSH_ORIGINAL_COMMAND:-} =~ $request ]]; then
  echo "hbs-signer: the only request is: sign SHA256 NAME" >&2
  exit 2
fi
ulimit -f $((4 * 1024 * 1024)) # A stream is kept in TMPDIR until it is whole: 4 GiB at most.
timeout 1h cat | hbs sign "$HBS_KEY" - -o - \
  --expect-sha256 "${BASH_REMATCH[1]}" --name="$1/${BASH_REMATCH[2]}" \
  --passphrase-file "$HBS_PASSPHRASE_FILE" --witness "$HBS_WITNESS" --min-remaining 100
