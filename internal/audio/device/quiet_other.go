//go:build !linux

package device

// silenceDriver has nothing to do, since only ALSA prints its errors.
func silenceDriver() {}
