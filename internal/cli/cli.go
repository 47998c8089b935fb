// Package cli is the cueline command: flags in, exit status out.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/alecthomas/kong"

	"cueline/internal/sys/input"
	"cueline/internal/sys/version"
)

type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

	Example  exampleCommand  `cmd:"" help:"Print a built-in sequence."`
	Schema   schemaCommand   `cmd:"" help:"Print the JSON Schema of the sequence file."`
	Validate validateCommand `cmd:"" help:"List the errors and warnings of sequences."`
	Check    checkCommand    `cmd:"" help:"Play every variant of sequences, and list the faults that an audience would see."`
	Sample   sampleCommand   `cmd:"" help:"Print the values of tracks at frames."`
	Pose     poseCommand     `cmd:"" help:"Print the world poses of bindings and their joints at frames."`
	Play     playCommand     `cmd:"" help:"Run the playback engine step by step."`
	Export   exportCommand   `cmd:"" help:"Write the validated exports of sequences, or check that they are up to date."`
	Serve    serveCommand    `cmd:"" help:"Send a running game each new export of a file, over the live link."`
	Fmt      fmtCommand      `cmd:"" help:"Open a sequence and save it in the standard layout."`
	Fix      fixCommand      `cmd:"" help:"Apply the fixes that lose nothing, and list what is left."`
	Retime   retimeCommand   `cmd:"" help:"Stretch a range of frames and ripple what follows, or change the frame rate."`
	Reduce   reduceCommand   `cmd:"" help:"Remove keys while every quarter frame stays within a tolerance."`
	Lipsync  lipsyncCommand  `cmd:"" help:"Key the mouths of speakers from the sound or the text of their lines."`
	Strings  stringsCommand  `cmd:"" help:"Write or update a PO file with the lines of sequences, for translation."`
	Import   importCommand   `cmd:"" help:"Convert one animation of a glTF or GLB file to a sequence."`
	Render   renderCommand   `cmd:"" help:"Render the edit as an MP4 movie with sound, a GIF or PNG frames."`
	Plot     plotCommand     `cmd:"" help:"Draw the curves of tracks as a PNG."`
	Diff     diffCommand     `cmd:"" help:"List what changed between two sequences."`
	Merge    mergeCommand    `cmd:"" help:"Merge two edits of a sequence, by id and field."`
}

// The exit statuses.
const (
	statusDone    = 0
	statusRefused = 1
	statusTrouble = 2
)

// exitStatus ends a command that has already printed why.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// errReported is for a sequence with errors, or files that differ or conflict.
const errReported = exitStatus(statusRefused)

// refusal is an error of the sequence or the edit, rather than of usage or a file.
type refusal struct{ error }

func (r refusal) Unwrap() error { return r.error }

// misuse is an error of the flags that shows only once a file has been read.
type misuse struct{ error }

// Run carries out a command line, and returns the exit status.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	e := &env{ctx: ctx, stdin: stdin, stdout: stdout, stderr: stderr, inputs: map[string]*input.Data{}}
	defer e.closeInputs()
	answered := false // by --help or --version
	parser := kong.Must(&commands{},
		kong.Name("cueline"),
		kong.Description("Check, sample, edit and convert Cueline sequences. A file named - is standard input or output."),
		kong.Vars{"version": "cueline " + version.Number}, kong.Writers(stdout, stderr),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}), kong.WithHyphenPrefixedParameters(true),
		kong.Exit(func(int) { answered = true }))
	command, err := parser.Parse(args)
	switch {
	case answered:
		return statusDone
	case err != nil:
		e.report("cueline: %v; see cueline --help", err)
		return statusTrouble
	}
	return e.status(command.Run(e))
}

func (e *env) status(err error) int {
	var status exitStatus
	switch {
	case err == nil:
		return statusDone
	case errors.As(err, &status):
		return int(status)
	case errors.Is(err, context.Canceled):
		e.report("cueline: interrupted")
		return statusTrouble
	}
	e.report("cueline: %v", err)
	if errors.As(err, new(refusal)) {
		return statusRefused
	}
	return statusTrouble
}
