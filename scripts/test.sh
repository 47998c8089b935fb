#!/usr/bin/env bash
# Runs every test. Arguments go to `go test`, as in: scripts/test.sh -race
source "$(dirname "$0")/setup.sh"
need_peers
need_virtual_display
need_packages git make xz-utils
go test -timeout 40m "$@" ./...
