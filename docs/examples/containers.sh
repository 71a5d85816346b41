#!/usr/bin/env bash
set -euo pipefail
head -c 5000 /dev/urandom >firmware.bin
hbs keygen root.key --params lms_sha256_m32_h10_w8
hbs keygen release.key

hbs sign release.key firmware.bin --format cose  # detached, in firmware.bin.sig
hbs verify release.key.pub firmware.bin

hbs sign release.key firmware.bin --format cose --attach -o update.cose
hbs verify release.key.pub --attached update.cose -o checked.bin
cmp firmware.bin checked.bin

hbs cert root.key --subject 'CN=Firmware Root,O=Example\, Inc.,C=DE' --days 10950 -o root.pem
hbs cert release.key --subject 'CN=Releases,O=Example\, Inc.,C=DE' --request -o release.csr
hbs cert root.key --issue release.csr --cert root.pem --days 3650 -o release.pem
hbs sign release.key firmware.bin --format cms --cert release.pem -o firmware.bin.p7s

hbs verify root.key.pub --attached release.pem
hbs verify release.pem firmware.bin firmware.bin.p7s

hbs audit release.key.pub . --log release.key.log | grep 'signatures: 4 verified'
hbs pubkey release.key --format raw -o release.raw
verify_containers release.raw update.cose firmware.bin.p7s firmware.bin >payload.bin
cmp firmware.bin payload.bin
echo >>firmware.bin
if verify_containers release.raw update.cose firmware.bin.p7s firmware.bin >payload.bin; then exit 1; fi
