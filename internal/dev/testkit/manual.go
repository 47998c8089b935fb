package testkit

import (
	"regexp"
	"testing"
)

// CodeBlocks returns a Markdown page's code blocks in one language.
func CodeBlocks(t testing.TB, page, language string) (code []string) {
	t.Helper()
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllSubmatch(ReadFile(t, page), -1) {
		code = append(code, string(match[1]))
	}
	return code
}
