#!/usr/bin/env bash
# Compares Cueline with its peers on a million keys. Name groups to run only those:
# sampling, files, editing, characters, focus, window, scaling, shapes, exports, live, casting, check, variant-exports, players.
source "$(dirname "$0")/setup.sh"
need_peers
need_virtual_display
need_packages make xauth time
go run ./internal/dev/bench "$@"
