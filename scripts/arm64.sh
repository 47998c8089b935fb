#!/usr/bin/env bash
# Runs the C player's tests on arm64, under qemu-user, and checks that it prints the same digits there as here.
source "$(dirname "$0")/setup.sh"
need_packages make qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# With no -std, gcc fuses products with sums wherever the source lets it, as a game's own build would.
make -s -C players/c BUILD="$work" CC=aarch64-linux-gnu-gcc STANDARD= LDFLAGS=-static "$work/drive"
printf '#!/bin/sh\nexec qemu-aarch64 "%s/drive"\n' "$work" >"$work/twin"
chmod +x "$work/twin"
CUELINE_C_TWIN=$work/twin go test -count=1 ./players -run 'Cases|Random|Rollbacks|Prediction|BadFiles|Mutated|Results'
