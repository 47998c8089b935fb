// Command cueline does what the editor does, for scripts and build servers.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"cueline/internal/cli"
	"cueline/internal/sys/atomicfile"
)

// grace is how long a command has to stop by itself after a signal.
const grace = 2 * time.Second

func main() {
	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		<-signals
		cancel()
		select {
		case <-signals:
		case <-time.After(grace):
		}
		atomicfile.Abandon()
		fmt.Fprintln(os.Stderr, "cueline: interrupted")
		os.Exit(2)
	}()
	os.Exit(cli.Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
