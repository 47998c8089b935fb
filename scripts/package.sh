#!/usr/bin/env bash
# Builds into FOLDER, by default dist/: a Linux desktop package of both programs, a zip of both for Windows,
# and the cueline command for Linux, macOS and Windows. TARGETS chooses among the last two, as in TARGETS="zip linux/arm64".
dist=${1:-$(dirname "$0")/../dist}
mkdir -p "$dist"
dist=$(cd "$dist" && pwd)
source "$(dirname "$0")/setup.sh"
need_packages xz-utils

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
GOBIN=$work go install fyne.io/tools/cmd/fyne@v1.7.4
scripts/install.sh "$work"
# fyne wants its metadata beside main, and raises the build number in it, so it gets copies.
mkdir "$work/assets" "$work/unpacked"
cp assets/icon.png "$work/assets"
cp FyneApp.toml cmd/editor/main.go "$work"
(cd "$work" && XZ_OPT=-0 ./fyne package --os linux --executable bin/cueline-editor)
# It packs one program. The command goes in beside the editor, and into the Makefile's rules for it.
tar -xf "$work/Cueline.tar.xz" -C "$work/unpacked"
package=$(dirname "$(find "$work/unpacked" -name Makefile)")
cp "$work/bin/cueline" "$(dirname "$(find "$package" -type f -name cueline-editor)")"
sed -i -E '/^\t(install|-rm) .*bin\/\$\(Exec\)/{p;s/\$\(Exec\)/cueline/g}' "$package/Makefile"
scripts/notices.sh ./cmd/... linux >"$package/NOTICES.txt"
XZ_OPT=-1 tar -cJf "$dist/Cueline.tar.xz" --transform 's/^\./Cueline/' -C "$package" .

for target in ${TARGETS:-linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 zip}; do
	if [[ $target == zip ]]; then
		scripts/package-windows.sh "$dist"
	else
		(
			export GOOS=${target%/*} GOARCH=${target#*/}
			CGO_ENABLED=0 go build -trimpath -o "$dist/cueline-$GOOS-$GOARCH$(go env GOEXE)" ./cmd/cueline
		)
	fi
done
scripts/notices.sh ./cmd/cueline linux darwin windows >"$dist/cueline-NOTICES.txt"
ls "$dist"
