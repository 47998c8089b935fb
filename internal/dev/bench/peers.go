package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"cueline/engine"
	"cueline/engine/curve"
	"cueline/internal/dev/bench/fixture"
	"cueline/persistence"
)

// job and answer are what peers/bench.js reads and prints.
type job struct {
	Work    string    `json:"work"`
	File    string    `json:"file"`
	Runs    int       `json:"runs"`
	Frames  []float64 `json:"frames"`
	Checked []float64 `json:"checked"`

	Count      int      `json:"count"`
	Animations []string `json:"animations"`
	Node       string   `json:"node"`
	// script is the one to run, if not bench.js.
	script string
}

type answer struct {
	Seconds float64
	Values  []float64
}

func (b *bench) output(stdin []byte, program string, args ...string) []byte {
	cmd := exec.CommandContext(b.ctx, program, args...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(stdin), os.Stderr
	return must(cmd.Output())
}

// node runs a job, and stops the benchmark unless it gives those values, to within a tolerance.
func (b *bench) node(j job, want []float64, tolerance float64) float64 {
	j.Runs = runs
	var got answer
	check(json.Unmarshal(b.output(must(json.Marshal(j)), "node", "--expose-gc", "--max-old-space-size=8192",
		filepath.Join("peers", cmp.Or(j.script, "bench.js"))), &got))
	if len(got.Values) != len(want) {
		log.Panicf("%s: Node gave %d values, and Cueline %d", j.Work, len(got.Values), len(want))
	}
	for i, value := range got.Values {
		if !(math.Abs(value-want[i]) <= tolerance) {
			log.Panicf("%s: value %d is %v in Node, and %v in Cueline", j.Work, i, value, want[i])
		}
	}
	return got.Seconds
}

func (b *bench) sampling() {
	successive, random := make([]float64, b.linear.Duration), make([]float64, b.linear.Duration)
	source := rand.New(rand.NewPCG(1, 1))
	for i := range successive {
		successive[i], random[i] = float64(i), source.Float64()*float64(b.linear.Duration)
	}
	linear, bezier := engine.Compile(b.linear), engine.Compile(fixture.Sequence(tracks, keys, true))
	b.sample("Linear sampling, successive frames", linear, job{File: b.file, Frames: successive, Checked: random[:100]}, 3)
	b.sample("Linear sampling, random frames", linear, job{File: b.file, Frames: random, Checked: random[:100]}, 2)
	b.sample("Bezier sampling, successive frames", bezier,
		job{File: b.save("bezier.json", bezier.Document()), Frames: successive, Checked: random[:100]}, 3)
	free := engine.Compile(fixture.WithFreeTangents(fixture.Sequence(tracks, keys, false)))
	b.sample("Sampling free tangents, successive frames", free,
		job{File: b.save("free.json", free.Document()), Frames: successive, Checked: random[:100]}, 3)
	b.ease()
}

// sample asks every track for its value on one frame, and then on the next, as playback does.
func (b *bench) sample(name string, program *engine.Program, j job, target float64) {
	batch := program.Batch()
	var total float64
	sweep := func() {
		sum := 0.0
		for _, frame := range j.Frames {
			values := batch.Channels(frame)
			for i := range values {
				sum += values[i][0]
			}
		}
		total = sum
	}
	count := float64(len(j.Frames) * tracks)
	if allocated(sweep) > 1000 { // the runtime's own few bytes aside
		log.Panic("sampling allocates")
	}
	values := []float64{total / count}
	for _, frame := range j.Checked {
		for i, numbers := range batch.Channels(frame) {
			values = append(values, numbers[:program.Track(i).ValueType().ChannelCount()]...)
		}
	}
	// three.js solves to 1e-10 of a frame, on values that move by up to 30 a frame.
	j.Work = "sample"
	ours, theirs := inTurns(timing(sweep), func() float64 { return b.node(j, values, 1e-7) })
	atLeast(name, duration(ours/count), "three.js "+duration(theirs/count), theirs/ours, target)
}

func (b *bench) ease() {
	small := fixture.Sequence(1, 2, true)
	j := job{Work: "ease", File: b.save("eases.json", small), Frames: make([]float64, 300_000)}
	source := rand.New(rand.NewPCG(2, 2))
	for i := range j.Frames {
		j.Frames[i] = source.Float64()
	}
	j.Checked = j.Frames[:1000]
	var eases []*curve.Ease
	for _, s := range small.Specs {
		eases = append(eases, curve.NewEase(s.P1.X, s.P1.Y, s.P2.X, s.P2.Y))
	}
	values, count := []float64{0}, float64(len(j.Frames)*len(eases))
	sweep := timing(func() {
		sum := 0.0
		for _, alpha := range j.Frames {
			for _, ease := range eases {
				sum += ease.At(alpha)
			}
		}
		values[0] = sum / count
	})
	for _, alpha := range j.Checked {
		for _, ease := range eases {
			values = append(values, ease.At(alpha))
		}
	}
	ours, theirs := inTurns(sweep, func() float64 { return b.node(j, values, 1e-9) })
	atLeast("The Bezier ease alone", duration(ours/count), "bezier-easing "+duration(theirs/count), theirs/ours, 1)
}

func (b *bench) open(name, file string) {
	counts := make([]float64, tracks)
	open := timing(func() {
		d := must(persistence.Open(b.ctx, file))
		if engine.Validate(d).Len() > 0 {
			log.Panic("the sequence has issues")
		}
		for i, t := range d.Tracks {
			counts[i] = float64(t.Keys.Len())
		}
	})
	ours, theirs := inTurns(open, func() float64 { return b.node(job{Work: "parse", File: file}, counts, 0) })
	atLeast(name, duration(ours), "JSON.parse "+duration(theirs), theirs/ours, 2)
}

func (b *bench) minified() string {
	var text bytes.Buffer
	path := filepath.Join(b.folder, "minified.json")
	check(json.Compact(&text, must(os.ReadFile(b.file))))
	check(os.WriteFile(path, text.Bytes(), 0o600))
	return path
}

func (b *bench) files() {
	b.open("Open and validate", b.file)
	b.open("Open and validate a minified file", b.minified())

	// Through GNU time, since a child of this large process would start from its peak.
	program, report := filepath.Join(b.folder, "cueline"), filepath.Join(b.folder, "peak")
	b.output(nil, "go", "build", "-o", program, "./cmd/cueline")
	b.output(nil, "time", "-f", "%M", "-o", report, program, "validate", b.file)
	peak := 1024 * must(strconv.ParseFloat(strings.TrimSpace(string(must(os.ReadFile(report)))), 64))
	size := float64(must(os.Stat(b.file)).Size())
	atMost("Peak memory of `cueline validate`", megabytes(peak), "the file, "+megabytes(size), peak/size, 1.5)

	ours, theirs := inTurns(timing(func() { b.save("saved.json", b.linear) }), func() float64 {
		return b.node(job{Work: "save", File: b.file}, nil, 0)
	})
	atLeast("Save, with its sync", duration(ours), "JSON.stringify and write "+duration(theirs), theirs/ours, 2)
}
