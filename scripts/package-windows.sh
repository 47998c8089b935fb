#!/usr/bin/env bash
# Cross-builds Cueline-windows-amd64.zip into FOLDER, by default dist/: both programs, the manual, the players and the notices.
dist=${1:-$(dirname "$0")/../dist}
mkdir -p "$dist"
dist=$(cd "$dist" && pwd)
source "$(dirname "$0")/setup.sh"
need_packages gcc-mingw-w64-x86-64-win32 imagemagick zip
scripts/three.sh || echo "Building without three.js, which takes npm to fetch. Only the live link's example page needs it." >&2

work=$(mktemp -d)
# Go links resources only from a file beside main.
resources=resources_windows_amd64.syso
trap 'rm -rf "$work" cmd/*/"$resources"' EXIT
package=$work/Cueline
mkdir "$package"
mingw=x86_64-w64-mingw32
version=$(sed -nE 's/^Version = "(.*)"$/\1/p' FyneApp.toml)
convert assets/icon.png -define icon:auto-resize=256,64,48,32,24,16 "$package/cueline.ico"

# build FOLDER NAME DESCRIPTION [FLAG...]
build() {
	# GLFW gives its windows the icon of this name.
	"$mingw-windres" --include-dir "$package" -O coff -o "$1/$resources" <<-END
		GLFW_ICON ICON "cueline.ico"
		1 VERSIONINFO
		FILEVERSION ${version//./,},0
		PRODUCTVERSION ${version//./,},0
		FILEOS 0x40004
		FILETYPE 1
		{
			BLOCK "StringFileInfo" {
				BLOCK "040904B0" {
					VALUE "FileDescription", "$3"
					VALUE "FileVersion", "$version"
					VALUE "OriginalFilename", "$2"
					VALUE "ProductName", "Cueline"
					VALUE "ProductVersion", "$version"
				}
			}
			BLOCK "VarFileInfo" { VALUE "Translation", 0x409, 1200 }
		}
	END
	GOOS=windows GOARCH=amd64 CC=$mingw-gcc CXX=$mingw-g++ go build -trimpath "${@:4}" -o "$package/$2" "./$1"
}
CGO_ENABLED=0 build cmd/cueline cueline.exe "Cueline command" -ldflags -w
CGO_ENABLED=1 build cmd/editor cueline-editor.exe Cueline -ldflags "-w -H=windowsgui"

{
	scripts/notices.sh ./cmd/... windows
	printf '\n%s\n%s\n\n' "$(printf '=%.0s' {1..80})" "The MinGW-w64 runtime"
	cat /usr/share/doc/mingw-w64-common/copyright
} >"$package/NOTICES.txt"
tar -c --exclude={c/build,node_modules,js/types,'*.tgz'} README.md CHANGELOG.md docs assets/sequence.schema.json players/{c,js} | tar -x -C "$package"
(cd "$work" && zip -qrX Cueline.zip Cueline)
mv "$work/Cueline.zip" "$dist/Cueline-windows-amd64.zip"
