//go:build !unix

package main

// processorTime goes by the clock, where there is no getrusage.
func processorTime(work func()) float64 { return once(work) }
