//go:build unix

package main

import (
	"runtime"
	"syscall"
)

// processorTime returns the seconds that one run takes of all cores together. Other programs hardly change it.
func processorTime(work func()) float64 {
	used := func() float64 {
		var usage syscall.Rusage
		check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
		return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e9
	}
	runtime.GC()
	before := used()
	work()
	return used() - before
}
