#!/usr/bin/env bash
# Runs every test. Arguments go to `go test`, as in: scripts/test.sh -race
source "$(dirname "$0")/setup.sh"
need_peers
need_virtual_display
need_browser
need_packages git make gettext xz-utils sox ffmpeg gltfpack acl x11-xkb-utils
need_packages fonts-wqy-microhei fonts-dejavu-core # Chinese and Arabic
need_packages godot3-server # runs the manual's example for Godot
npm test --prefix players/js
# With no cached results, since tests run programs that the cache does not know of.
go list ./... | grep -v '/tests$' | xargs go test -count=1 -timeout 40m "$@"
# The real window has the machine to itself: on a busy one, a double click arrives as two clicks.
go test -count=1 -timeout 40m "$@" ./tests
