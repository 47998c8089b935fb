// Package cueline holds the manual's sources. It is at the root to reach the README, and only the editor imports it.
package cueline

import "embed"

// Manual is the Markdown pages and their pictures.
//
//go:embed README.md CHANGELOG.md docs/*.md docs/images
var Manual embed.FS
