// Package version names the release of both programs.
package version

// Number is the release; a test holds FyneApp.toml and the changelog's first heading to it.
const Number = "0.3.0"
