package main

import (
	"encoding/json"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"

	"cueline/assets"
	"cueline/doc"
	"cueline/engine"
	"cueline/internal/export"
	"cueline/internal/export/cueb"
	"cueline/internal/pose"
)

// players measures the C player against the JavaScript one, and the binary export against the JSON.
func (b *bench) players() {
	program := filepath.Join(b.folder, "bench")
	b.output(nil, "make", "-s", "-C", filepath.Join("players", "c"), "BUILD="+b.folder, program)
	b.player(program, "the duel", must(assets.Example("duel")))
	b.player(program, "three minutes", b.character.Episode(1))
}

func (b *bench) player(program, name string, d *doc.Document) {
	baked := must(export.Bake(b.ctx, export.Request{Scene: pose.Compile(engine.Compile(d), b.models)}))
	data, file := must(cueb.Encode(baked.Document)), filepath.Join(b.folder, "scene.cueb")
	check(os.WriteFile(file, data, 0o600))
	var text byteCount
	check(baked.Write(b.ctx, &text))
	size := float64(len(data))
	atMost("The `.cueb` of "+name, fmt.Sprintf("%.0f kB", size/1e3), fmt.Sprintf("its JSON, %.0f kB", text/1e3), size/float64(text), 0.125)

	// Steps of a 60th of a second, through the whole scene and round again, and the same frames in a random order.
	frames := make([]float64, 11_000)
	for i := range frames {
		frames[i] = math.Mod(baked.Document.Rate.Frames(float64(i)/60), float64(baked.Document.Duration))
	}
	stepped := frameList(frames)
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(frames), func(i, j int) { frames[i], frames[j] = frames[j], frames[i] })
	mean := math.NaN()
	evaluating := func(input []byte, command ...string) func() float64 {
		return func() float64 {
			var got answer
			check(json.Unmarshal(b.output(input, command[0], append(command[1:], file)...), &got))
			if math.Abs(got.Values[0]-mean) > 1e-6 {
				log.Panicf("%s: the results' mean is %v in %s, and was %v", name, got.Values[0], command[0], mean)
			}
			mean = got.Values[0]
			return got.Seconds / float64(len(frames))
		}
	}
	c, js := inTurns(evaluating(stepped, program), evaluating(stepped, "node", filepath.Join("players", "js", "test", "bench.js")))
	atLeast("The C player, a whole frame of "+name, duration(c), "the JavaScript player, "+duration(js), js/c, 10)
	seek, step := inTurns(evaluating(frameList(frames), program), evaluating(stepped, program))
	atMost("The same, on a random frame", duration(seek), "the next frame, "+duration(step), seek/step, 3)
}

func frameList(frames []float64) (text []byte) {
	for _, frame := range frames {
		text = fmt.Appendln(text, frame)
	}
	return text
}
