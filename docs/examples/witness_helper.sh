#!/usr/bin/env bash
# Installed as hbs-witness-vault, this keeps the witnesses of vault:///FOLDER in that folder.
set -euo pipefail
read -r address
read -r name
cd "${address#vault://}"
exec 9>>.lock
flock 9
record=
if [[ -e $name ]]; then record=$(<"$name"); fi
if [[ $1 == read ]]; then echo "ok $record" && exit; fi
read -r before
read -r after
if [[ $record != "$before" ]]; then echo changed && exit; fi
echo "$after" >"$name.new"
sync "$name.new"
mv "$name.new" "$name"
sync .
echo stored
