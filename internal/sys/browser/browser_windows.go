package browser

import (
	"runtime"

	"golang.org/x/sys/windows"
)

// Open shows a web address, or a file by its whole path. It may take a while to return.
func Open(page string) error {
	target, err := windows.UTF16PtrFromString(page)
	if err != nil {
		return err
	}
	// The shell may hand the page to an extension that needs COM on this thread.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if windows.CoInitializeEx(0, windows.COINIT_APARTMENTTHREADED|windows.COINIT_DISABLE_OLE1DDE) == nil {
		defer windows.CoUninitialize()
	}
	return windows.ShellExecute(0, nil, target, nil, nil, windows.SW_SHOWNORMAL)
}
