#!/usr/bin/env bash
# Builds both programs into bin/ and starts the editor, on FILE if one is given.
started_in=$PWD
source "$(dirname "$0")/setup.sh"
[[ -x bin/cueline-editor ]] || echo "The first build takes a few minutes." >&2
scripts/install.sh .
editor=$PWD/bin/cueline-editor
cd "$started_in"
exec "$editor" "$@"
