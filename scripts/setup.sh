# Sourced by the other scripts. Moves to the repository's root, and installs what
# building needs where it is missing.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# need_packages NAME... installs the Debian packages that are absent. Other systems are left to the README.
need_packages() {
	command -v apt-get >/dev/null || return 0
	local package missing=() as_root=()
	for package in "$@"; do
		dpkg-query -W -f='${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
	done
	((${#missing[@]})) || return 0
	((EUID == 0)) || as_root=(sudo)
	echo "Installing ${missing[*]}" >&2
	"${as_root[@]}" apt-get update -qq
	"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# need_go puts a Go as new as go.mod's on the PATH. Debian's is older, but can fetch a newer one as a module.
need_go() {
	local wanted present module root
	wanted=go$(awk '$1 == "go" { print $2 }' go.mod)
	command -v go >/dev/null || need_packages golang-go ca-certificates
	present=$(cd / && go env GOVERSION)
	[[ $(printf '%s\n' "$wanted" "$present" | sort -V | head -n 1) == "$wanted" ]] && return 0
	root=${XDG_CACHE_HOME:-$HOME/.cache}/cueline/$wanted
	if [[ ! -x $root/bin/go ]]; then
		echo "Fetching $wanted" >&2
		module=golang.org/toolchain@v0.0.1-$wanted.$(cd / && go env GOHOSTOS)-$(cd / && go env GOHOSTARCH)
		(cd / && go mod download "$module")
		rm -rf "$root" && mkdir -p "$root"
		cp -R "$(cd / && go env GOMODCACHE)/$module/." "$root"
		chmod -R u+w "$root"
		# A module holds no executable files, and no go.mod but its own.
		find "$root" -name _go.mod -execdir cp _go.mod go.mod ';'
		chmod -R +x "$root/pkg/tool" "$root/bin"
	fi
	unset GOROOT
	PATH=$root/bin:$PATH
}

# need_tool PACKAGE@VERSION builds a Go program into the folder $tools.
tools=${XDG_CACHE_HOME:-$HOME/.cache}/cueline/tools
need_tool() { GOBIN=$tools go install "$1"; }

# need_modules FOLDER installs the npm packages that a folder's lock file names.
need_modules() {
	command -v npm >/dev/null || need_packages nodejs npm
	[[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] || (cd "$1" && npm ci --no-audit --no-fund --loglevel=error)
}

# need_peers installs the programs that tests and benchmarks compare with.
need_peers() { need_modules peers; }

# need_browser installs what opens the live link's example page in tests.
need_browser() {
	need_modules players/js
	command -v chromium >/dev/null || need_packages chromium
	scripts/three.sh
}

# need_virtual_display installs what drives the real window with no screen.
need_virtual_display() { need_packages xvfb xdotool imagemagick; }

need_packages gcc libc6-dev pkg-config libgl1-mesa-dev libgl1-mesa-dri libxcursor-dev libxrandr-dev libxinerama-dev libxi-dev \
	libxxf86vm-dev libxkbcommon-dev libwayland-dev libasound2-dev dbus-x11
need_go
