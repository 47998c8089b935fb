package words

import "strings"

// rowBreak represents the end of a subtitle's row in a field, which has only one.
const rowBreak = " | "

// OneRow returns a subtitle as a field shows it.
func OneRow(text string) string { return strings.ReplaceAll(text, "\n", rowBreak) }

// Rows returns the subtitle that was typed in a field.
func Rows(typed string) string { return strings.ReplaceAll(typed, rowBreak, "\n") }
