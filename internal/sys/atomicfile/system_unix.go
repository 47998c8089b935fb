//go:build unix

package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"syscall"

	"github.com/pkg/xattr"
)

func isReadOnly(path string) bool {
	const mayWrite = 2
	return errors.Is(syscall.Access(path, mayWrite), fs.ErrPermission)
}

// ofContent names the extended attributes that vouch for the old bytes, and would be wrong on new ones.
var ofContent = []string{"security.capability", "security.ima", "security.evm"}

// copyAccess keeps a team's group, the owner and the extended attributes, as far as
// the disk and this user's rights allow. Linux holds a file's access list in one of them.
func copyAccess(file *os.File, oldPath string, old fs.FileInfo) {
	if stat, ok := old.Sys().(*syscall.Stat_t); ok && file.Chown(int(stat.Uid), int(stat.Gid)) != nil {
		_ = file.Chown(-1, int(stat.Gid))
	}
	_ = xattr.FRemove(file, "system.posix_acl_access") // the folder's default may let in someone whom the old file did not
	names, _ := xattr.List(oldPath)
	for _, name := range names {
		if value, err := xattr.Get(oldPath, name); err == nil && !slices.Contains(ofContent, name) {
			_ = xattr.FSet(file, name, value)
		}
	}
}

func removeAll(folder string) error { return os.RemoveAll(folder) }

// isBlocked is never so: an open file can be replaced.
func isBlocked(error) bool { return false }

func isInUse(error) bool { return false }

func isDiskFull(err error) bool {
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT)
}
