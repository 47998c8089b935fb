//go:build !windows

package places

import "io/fs"

// Drives lists nothing, since only Windows has drive letters.
func Drives() []string { return nil }

// CheckName accepts any name, as the system does.
func CheckName(string) error { return nil }

// Expand returns the arguments as they are, since the shell has expanded their patterns.
func Expand(arguments []string) []string { return arguments }

func markedHidden(fs.DirEntry) bool { return false }
