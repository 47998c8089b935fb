// Command cueline does what the editor does, for scripts and build servers.
package main

import (
	"context"
	"os"
	"os/signal"

	"cueline/internal/cli"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	// The first interrupt lets a write clean up; a second ends the program at once.
	context.AfterFunc(ctx, stop)
	os.Exit(cli.Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
