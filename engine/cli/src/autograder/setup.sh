#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the image. Add any package that the submissions need.
set -euo pipefail
cd "$(dirname "$0")"

missing=()
need() { command -v "$1" > /dev/null || missing+=("$2"); }
need setpriv util-linux
@NEEDS@if [ "${#missing[@]}" -gt 0 ]; then
    apt-get update -q
    DEBIAN_FRONTEND=noninteractive apt-get install -qy "${missing[@]}"
fi

chmod +x dicecup
if ! ./dicecup --version; then
    echo "This dicecup does not run on Gradescope's image. Put a static x86-64 Linux binary in its place." >&2
    exit 1
fi
