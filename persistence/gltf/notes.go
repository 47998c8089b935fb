package gltf

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
)

// notes gathers what an import or an export left out or changed, a line for each cause.
type notes struct {
	causes   []string
	subjects map[string][]string
}

// add records a cause, and the things that it applies to, if it names any.
func (n *notes) add(cause string, subjects ...string) {
	if n.subjects == nil {
		n.subjects = map[string][]string{}
	}
	if _, seen := n.subjects[cause]; !seen {
		n.causes = append(n.causes, cause)
	}
	n.subjects[cause] = append(n.subjects[cause], subjects...)
}

func (n *notes) lines() []string {
	var lines []string
	for _, cause := range n.causes {
		if subjects := n.subjects[cause]; len(subjects) > 0 {
			cause += ": " + some(subjects)
		}
		if !strings.HasPrefix(cause, "glTF") {
			cause = strings.ToUpper(cause[:1]) + cause[1:]
		}
		lines = append(lines, cause+".")
	}
	return lines
}

// some lists as many items as a line can bear.
func some(items []string) string {
	const most = 20
	if len(items) <= most {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
}

// quoted makes a name from a file safe to print.
func quoted(name string) string { return fmt.Sprintf("%.80q", name) }

func counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

// maxKeys is the limit of a sequence file, so that whatever is imported can be saved and opened.
const maxKeys = 10_000_000

var errTooManyKeys = errors.New("needs more keys than the limit of 10 million")

// keyChecker returns a function that all cores tell how many keys they have made.
// It fails once those pass the limit, or the work is cancelled.
func keyChecker(ctx context.Context) func(keys int) error {
	var made atomic.Int64
	return func(keys int) error {
		if made.Add(int64(keys)) > maxKeys {
			return errTooManyKeys
		}
		return ctx.Err()
	}
}

// keysPerCheck is how many keys are made between looks at the context and the budget.
const keysPerCheck = 1024
