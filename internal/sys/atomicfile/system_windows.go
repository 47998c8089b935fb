package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sys/windows"
)

func isReadOnly(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().Perm()&0o200 == 0
}

// copyAccess keeps the access list, where the disk has one. ReplaceFile would
// too, but it takes several steps, and between them the file is gone.
func copyAccess(file *os.File, oldPath string, _ fs.FileInfo) {
	old, err := windows.GetNamedSecurityInfo(oldPath, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION)
	if err != nil || old == nil {
		return
	}
	list, _, listErr := old.DACL()
	control, _, controlErr := old.Control()
	if listErr != nil || controlErr != nil {
		return
	}
	var inheritance windows.SECURITY_INFORMATION = windows.UNPROTECTED_DACL_SECURITY_INFORMATION
	if control&windows.SE_DACL_PROTECTED != 0 {
		inheritance = windows.PROTECTED_DACL_SECURITY_INFORMATION
	}
	_ = windows.SetNamedSecurityInfo(file.Name(), windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION|inheritance, nil, nil, list,
		nil)
}

// removeAll is not os.RemoveAll, which deletes by a call that Wine 8 lacks.
func removeAll(folder string) error {
	var paths []string
	err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		paths = append(paths, path)
		return err
	})
	if len(paths) == 1 && errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, path := range slices.Backward(paths) {
		err = errors.Join(err, os.Remove(path))
	}
	return err
}

// isBlocked reports a rename that failed as it does while another program has either file open.
func isBlocked(err error) bool {
	return errors.As(err, new(*os.LinkError)) && (errors.Is(err, windows.ERROR_ACCESS_DENIED) || isInUse(err))
}

func isInUse(err error) bool { return errors.Is(err, windows.ERROR_SHARING_VIOLATION) }

func isDiskFull(err error) bool {
	return errors.Is(err, windows.ERROR_HANDLE_DISK_FULL) || errors.Is(err, windows.ERROR_DISK_FULL)
}
