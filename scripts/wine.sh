#!/usr/bin/env bash
# Tries the Windows zip under Wine on a virtual screen, and leaves screenshots in dist/wine.
# Usage: scripts/wine.sh [PART...], of: contents commands editor packages. ZIP names a zip that is already built.
zip=${ZIP:+$(realpath "$ZIP")}
source "$(dirname "$0")/setup.sh"
need_packages wine wine64 gcc-mingw-w64-x86-64-win32 unzip xclip
need_virtual_display
root=$PWD
mingw=x86_64-w64-mingw32
version=$(sed -nE 's/^Version = "(.*)"$/\1/p' FyneApp.toml)
shots=$root/dist/wine
work=$(mktemp -d)
# D: holds the work and E: the programs, in folders with spaces and accents. So does the user's name.
scenes="$work/d/Mes scènes"
programs="$work/e/Outils é/Cueline"
export WINEPREFIX=${XDG_CACHE_HOME:-$HOME/.cache}/cueline/wine USER=Zoé LC_ALL=C.UTF-8 WINEDEBUG=-all
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' # no downloads, and no entries in the desktop's menu
profile=$WINEPREFIX/drive_c/users/$USER
trap 'wineserver -k || true; kill ${screen:-} || true; rm -rf "$work"' EXIT

screenshot() { import -window root "$shots/$1.png"; }

fail() {
	echo "FAIL: $1" >&2
	screenshot failure
	exit 1
}

# expect WHAT COMMAND...
expect() {
	"${@:2}" || fail "$1"
	echo "ok: $1"
}

# eventually WHAT COMMAND...
eventually() {
	local deadline=$((SECONDS + 90))
	until "${@:2}" &>/dev/null; do
		((SECONDS < deadline)) || fail "$1"
		sleep 0.3
	done
	echo "ok: $1"
}

not() { ! "$@"; }

start_wine() {
	mkdir -p "$shots" "$scenes" "$(dirname "$programs")" "$WINEPREFIX"
	Xvfb ${SCREEN:-} -displayfd 3 -noreset -screen 0 1400x800x24 3>"$work/display" &
	screen=$!
	eventually "the screen starts" test -s "$work/display"
	export DISPLAY=:$(<"$work/display")
	wineserver -p
	wineboot &>/dev/null
	# Go needs this library of Windows 10, which Wine 8 lacks.
	"$mingw-gcc" -shared -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll" -x c - -ladvapi32 <<-END
		unsigned char SystemFunction036(void *, unsigned long);
		__declspec(dllexport) int ProcessPrng(void *data, unsigned long long size) { return SystemFunction036(data, size); }
	END
	rm -rf "$profile"/AppData/*/{cueline,fyne}
	ln -sfn "$work/d" "$WINEPREFIX/dosdevices/d:"
	ln -sfn "$work/e" "$WINEPREFIX/dosdevices/e:"
}

unpack() {
	[[ ! -d $programs ]] || return 0
	[[ $zip ]] || { scripts/package-windows.sh "$work" && zip=$work/Cueline-windows-amd64.zip; }
	unzip -q "$zip" -d "$(dirname "$programs")"
	CGO_ENABLED=0 go build -o "$work/cueline" ./cmd/cueline
}

on_linux() { (cd "$scenes" && "$work/cueline" "$@"); }
on_windows() { (cd "$scenes" && wine 'E:\Outils é\Cueline\cueline.exe' "$@"); }
same() { diff -r "$scenes/$1" "$scenes/$2" >&2; }

try_contents() {
	unpack
	local file program
	for file in cueline.ico README.md docs/install.md docs/images/duel.gif players/c/cueline.c players/js/src/index.js; do
		expect "the zip has $file" test -s "$programs/$file"
	done
	for program in cueline:CUI cueline-editor:GUI; do
		file=$programs/${program%:*}.exe
		"$mingw-objdump" -p "$file" >"$work/headers"
		expect "${file##*/} is a ${program#*:} program" grep -q "^Subsystem.*Windows ${program#*:}" "$work/headers"
		expect "it needs only Windows' own libraries" \
			not grep -viE ' (advapi32|gdi32|kernel32|msvcrt|opengl32|shell32|user32)\.dll$' <(grep 'DLL Name' "$work/headers")
		"$mingw-windres" -i "$file" -O rc -o "$work/resources"
		expect "it has the icon" grep -q GLFW_ICON "$work/resources"
		expect "it has the version" grep -qF "\"ProductVersion\", \"$version\"" "$work/resources"
		expect "each of its modules has a notice" \
			not grep -vxFf <(cut -d: -f1 "$programs/NOTICES.txt") <(go version -m "$file" | awk '$1 == "dep" { print $2, $3 }')
	done
}

try_commands() {
	unpack
	expect "the command has the version" test "$(on_windows --version)" = "cueline $version"
	on_windows example duel | cat >"$scenes/duel é.json"
	local format
	for format in json cueb; do
		mkdir -p "$scenes/"{a,b}
		on_linux export "duel é.json" -o "a/jeu é.$format"
		echo old >"$scenes/b/jeu é.$format"
		on_windows export 'D:\Mes scènes\duel é.json' -o "d:/MES SCÈNES/b/jeu é.$format"
		expect "the duel's $format export replaces a file, with the same bytes as on Linux" same a b
	done
	expect "an export does not replace its input, named in another case" not on_windows export "duel é.json" -o 'd:\mes scènes\DUEL É.JSON'
	expect "the input is whole" cmp "$scenes/duel é.json" <(on_linux example duel)

	mkdir -p "$scenes/projet/"{"acte é",modèles}
	on_linux example walk-shot >"$scenes/projet/acte é/plan.json"
	on_linux export "duel é.json" -o "projet/modèles/héros.glb"
	cat >"$scenes/projet/cueline.project.json" <<-'END'
		{"format": "cueline.project", "version": 1, "characters": [{"characterId": "Hero", "model": "modèles\\héros.glb"}]}
	END
	cp "$scenes/duel é.json" "$scenes/projet/acte é"
	expect "a project with backslashes is valid" on_windows validate 'D:\Mes scènes\projet'
	expect "a pattern names files" on_windows validate 'projet\acte é\*.json'
	on_linux export projet -o linux/
	on_windows export 'D:\Mes scènes\projet\' -o 'windows\'
	expect "a folder exports the same files" same linux windows
	expect "Linux's exports are up to date for Windows" on_windows export projet -o linux --check
	on_linux export "projet/acte é/duel é.json" --cast Binding.Challenger=Hero -o linux/cast.json
	on_windows export 'projet\acte é\duel é.json' --cast Binding.Challenger=Hero -o 'windows\cast.json'
	expect "a character from the project exports the same" same linux windows
	# Status 1 means findings, and this character is no fighter.
	on_linux check "projet/acte é/duel é.json" --json >"$scenes/linux.txt" || (($? == 1))
	on_windows check "projet/acte é/duel é.json" --json >"$scenes/windows.txt" || (($? == 1))
	expect "check has findings" test -s "$scenes/windows.txt"
	expect "they are the same as on Linux" same linux.txt windows.txt
	expect "no temporary file is left" test -z "$(find "$work/d" -name '.cueline-*')"
}

title_has() { [[ $(xdotool getwindowname "$window") == *"$1"* ]]; }
find_window() { window=$(xdotool search --onlyvisible --name ' Cueline$'); }
has_recovery_copy() { compgen -G "$profile/AppData/Local/cueline/recovery/*.json"; }
keys() { xdotool key --delay 150 "$@" sleep 1; }

# answer TEXT pastes over a dialog's field, and presses Enter.
answer() {
	printf %s "$1" | xclip -selection clipboard &>/dev/null
	sleep 2 # Wine reads the clipboard when it sees a new owner
	keys ctrl+a ctrl+v Return
}

start_editor() {
	wine 'E:\Outils é\Cueline\cueline-editor.exe' "$@" &
	editor=$!
	eventually "the editor opens" find_window
	xdotool sleep 2 windowmove "$window" 0 0 windowfocus "$window" mousemove 700 10 sleep 3
}

try_editor() {
	unpack
	on_linux example duel >"$scenes/duel é.json"
	# An export names its clip files after itself, so the two need one name.
	on_linux export "duel é.json" -o "duel é.export.json"
	mv "$scenes/duel é.export.json" "$scenes/linux.json"
	rm -f "$scenes/duel é.export."*
	on_linux example walk-shot | tee "$scenes/plan é.json" >"$scenes/before"
	start_editor 'D:\Mes scènes\duel é.json'
	eventually "it shows the duel" title_has "duel é.json"
	screenshot duel
	keys ctrl+e sleep 3
	screenshot export
	keys Return
	eventually "it exports the same bytes as on Linux" same linux.json "duel é.export.json"

	sleep 5 # the summary comes after the file
	keys Escape ctrl+o
	answer E:
	screenshot chooser
	answer '"d:\mes scènes\plan é.json"'
	eventually "it opens a pasted path on another drive" title_has "plan é.json"
	keys ctrl+a shift+Right
	eventually "it edits" title_has •
	keys ctrl+s
	eventually "it saves over the file" not same before "plan é.json"
	eventually "the title says so" not title_has •
	eventually "the save leaves no recovery copy" not has_recovery_copy
	cp "$scenes/plan é.json" "$scenes/saved"

	keys shift+Right
	eventually "it autosaves" has_recovery_copy
	on_linux diff saved "$(has_recovery_copy)" >"$work/unsaved" || true
	kill -KILL "$editor"
	wait "$editor" 2>/dev/null || true
	eventually "a kill ends it" not find_window
	start_editor
	screenshot recovery
	keys Return
	eventually "it recovers the work" title_has "plan é.json •"
	keys ctrl+s
	eventually "it saves the recovered work" not same saved "plan é.json"
	expect "that is the work that was unsaved" cmp "$work/unsaved" <(on_linux diff saved "plan é.json")

	cp "$scenes/before" "$scenes/plan é.json"
	sleep 4
	screenshot changed
	keys Return F3 ctrl+a shift+Right ctrl+s # in Animate, as before, since Select All takes what is in view
	eventually "it follows a change on disk" same saved "plan é.json"
	eventually "the title says so" not title_has •
	keys ctrl+q
	eventually "it quits" not find_window
	expect "with no error" wait "$editor"
}

# The tests of the packages that replace, lock, watch and name files.
try_packages() {
	local folder added=() folders=(./internal/sys/{atomicfile,places} ./internal/editor/{diskfile,recovery} ./internal/model/refs)
	# Wine 8 lacks the call by which os.RemoveAll deletes. Each test gets a file that has Go use the older one, as it does on FAT.
	for folder in "${folders[@]}"; do
		cat >"$work/${folder##*/}.go" <<-END
			package ${folder##*/}
			import _ "unsafe"
			//go:linkname olderDelete internal/syscall/windows.TestDeleteatFallback
			var olderDelete bool
			func init() { olderDelete = true }
		END
		added+=("\"$folder/wine_test.go\": \"$work/${folder##*/}.go\"")
	done
	(IFS=, && echo "{\"Replace\": {${added[*]}}}") >"$work/overlay.json"
	GOOS=windows CGO_ENABLED=0 go test -count=1 -exec wine -overlay "$work/overlay.json" -ldflags -checklinkname=0 "${folders[@]}"
}

start_wine
(($#)) || set -- contents commands editor packages
for part; do "try_$part"; done
echo "All passed. Screenshots are in $shots."
