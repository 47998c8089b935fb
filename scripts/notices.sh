#!/usr/bin/env bash
# Prints the notices of everything that is built into PACKAGES on those systems, from the module cache.
# Usage: scripts/notices.sh PACKAGES SYSTEM..., as in: scripts/notices.sh ./cmd/... windows
source "$(dirname "$0")/setup.sh"
packages=$1
systems=("${@:2}")

heading() { printf '\n%s\n%s\n\n' "================================================================================" "$1"; }

# notice TITLE FILE
notice() {
	heading "$1"
	cat "$2"
}

# licence_files FOLDER lists those of a module, with its fonts' and C libraries', and without those of its tests and examples.
licence_files() {
	find "$1" -type d '(' -name testdata -o -name 'example*' -o -name cmd ')' -prune -o -type f -not -name '*.go' \
		'(' -iname '*licen[sc]e*' -o -iname 'copying*' -o -iname 'notice*' -o -name PATENTS ')' -printf '%P\n' | LC_ALL=C sort
}

# other_notices MODULE FOLDER prints those that a module keeps under other names, or inside its files.
other_notices() {
	local file
	case $1 in
	golang.org/x/image) notice "The Go fonts, in $1" "$2/font/gofont/ttfs/README" ;;
	fyne.io/fyne/v2)
		heading "Noto Sans, in $1, under theme/font/LICENSE.txt"
		strings -e b "$2/theme/font/NotoSans-Regular.ttf" | grep -oE 'Copyright [0-9]{4} [^.]*\.' | sort -u
		;;
	github.com/go-gl/glfw/*)
		[[ ${systems[*]} == *linux* ]] || return 0
		for file in "$2"/glfw/deps/wayland/*.xml; do
			heading "The Wayland protocol ${file##*/}, in $1"
			sed -n '/<copyright>/,/<\/copyright>/{s/<\/\?copyright>//;p}' "$file"
		done
		;;
	esac
}

modules=$(for system in "${systems[@]}"; do
	GOOS=$system CGO_ENABLED=1 go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}} {{.Dir}}{{end}}{{end}}' "$packages" || exit
done | LC_ALL=C sort -u)

echo "These are the notices of the libraries and fonts inside Cueline's programs. They do not cover Cueline itself."
echo "Each Go module is used unchanged, and its source is published under the path and version given here."
notice "Go $(go env GOVERSION): the runtime and the standard library" "$(go env GOROOT)/LICENSE"
while read -r module version folder; do
	files=$(licence_files "$folder")
	[[ $files ]] || { echo "$module has no licence file in $folder" >&2 && exit 1; }
	while read -r file; do notice "$module $version: $file" "$folder/$file"; done <<<"$files"
	other_notices "$module" "$folder"
done <<<"$modules"
[[ ! -f players/js/example/three/LICENSE ]] || notice "three.js, in the live link's example page" players/js/example/three/LICENSE
