package spelling

import (
	"strings"

	"github.com/hbollon/go-edlib"
)

// Nearest returns the known name that another is a likely misspelling of, or nothing. Case does not count.
func Nearest(name string, known []string) (nearest string) {
	const longest, mostEdits = 200, 3 // comparing costs by the square of the length
	least := mostEdits + 1
	for _, candidate := range known {
		allowed := min(max(len(candidate)/4, 1), least-1)
		if len(name) > longest || len(name) > len(candidate)+allowed || len(name) < len(candidate)-allowed {
			continue
		}
		if distance := edlib.OSADamerauLevenshteinDistance(strings.ToLower(name), strings.ToLower(candidate)); distance <= allowed {
			nearest, least = candidate, distance
		}
	}
	return nearest
}
