package kinds

import (
	"strings"

	"github.com/hbollon/go-edlib"
)

// NearestPath returns the known path that an unknown one is a likely misspelling of, or nothing.
func NearestPath(path string) (nearest string) {
	if kind := OfPath(path); kind != Other && kind != OtherColour {
		return ""
	}
	typed, least := strings.ToLower(strings.TrimSpace(path)), 0
	for _, kind := range table {
		known, allowed := kind.spelledFor(strings.TrimSpace(path))
		if known == "" || known == path || len(typed) > len(known)+allowed || len(typed) < len(known)-allowed {
			continue
		}
		distance := edlib.OSADamerauLevenshteinDistance(typed, strings.ToLower(known))
		if distance <= allowed && (nearest == "" || distance < least) {
			nearest, least = known, distance
		}
	}
	return nearest
}

// spelledFor returns the kind's path with the name that another path has in the place of a *,
// and how many letters may differ from it. A short path allows none: Face is no misspelling of Fade.
func (k *Track) spelledFor(path string) (known string, allowed int) {
	const longest = 200 // comparing costs by the square of the length
	prefix, suffix, named := strings.Cut(k.Path, "*")
	switch {
	case k.anyPath || len(path) > longest:
		return "", 0
	case !named:
		return k.Path, min(len(k.Path)/6, 2)
	case prefix == "" || len(path) <= len(prefix) || !strings.EqualFold(path[:len(prefix)], prefix):
		return "", 0
	}
	name := path[len(prefix):]
	if last := strings.LastIndexByte(name, '.'); suffix != "" {
		name = name[:max(last, 0)]
	}
	return prefix + name + suffix, 1
}
