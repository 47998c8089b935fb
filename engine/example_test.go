package engine_test

import (
	"fmt"

	"cueline/doc"
	"cueline/engine"
)

func ExampleValidate() {
	sequence := doc.DefaultSequence()
	sequence.Duration = 160
	for issue := range engine.Validate(doc.New(sequence)).All() {
		fmt.Println(issue.Type, issue.KeyframeID)
		fmt.Println(issue.Message)
	}
	// Output:
	// FrameOutOfRange Key.Cassia.Transform.1
	// The key on frame 180 of "Actor.Cassia: Cassia Location" is past the end, frame 160. Move it, or extend the duration.
}

func ExampleSampler() {
	program := engine.Compile(doc.New(doc.DefaultSequence()))
	track, _ := program.FindTrack("Track.Cassia.Transform")
	sampler := track.Sampler()
	fmt.Println(sampler.Sample(90).Value)
	// Output: (210, 80, 15)
}

func ExamplePlayback() {
	playback := engine.NewPlayback(engine.Compile(doc.New(doc.DefaultSequence())))
	settings := engine.DefaultSettings()
	cursor := playback.Play(settings, playback.NewCursor(settings).Cursor, engine.Forward).Cursor
	for !cursor.Completed {
		result := playback.Tick(settings, cursor, 0.25)
		for event := range result.Events() {
			fmt.Println(event.Frame, event.Value)
		}
		cursor = result.Cursor
	}
	fmt.Println(cursor.Status, "at", cursor.Seconds, "s")
	// Output:
	// 0 Council.Open
	// 150 Council.Reveal
	// Completed at 6 s
}

// fade rises from 0 to 1 over its 100 frames.
func fade() *doc.Document {
	d := doc.New(doc.NewSequence("Seq.Fade", "Fade", 25, 100))
	d.Bindings = []doc.Binding{doc.NewBinding("Screen", doc.BindingEntity, "Screen")}
	from, to := doc.NewKeyframe(0, doc.FloatValue(0), ""), doc.NewKeyframe(100, doc.FloatValue(1), "")
	from.ID, to.ID = "From", "To"
	d.Tracks = []*doc.Track{doc.NewTrack("Fade", "", doc.TrackProperty, "Screen", "Opacity", from, to)}
	return d
}

func ExampleTrack_Sampler() {
	sampler := engine.Compile(fade()).Track(0).Sampler()
	sample := sampler.Sample(25)
	fmt.Println(sample.Value, "between", sample.SourceKeyframeID, "and", sample.TargetKeyframeID)
	fmt.Println(sampler.Channels(50), sampler.Float(75))
	// Output:
	// 0.25 between From and To
	// [0.5 0 0] 0.75
}

func ExampleProgram_Batch() {
	d := fade()
	values := engine.Compile(d).Batch().Channels(50)
	fmt.Println(values[d.TrackIndex("Fade")])
	// Output: [0.5 0 0]
}

func ExampleProgram_Update() {
	program := engine.Compile(fade())
	shorter := program.Document().Clone()
	shorter.Duration = 50
	fmt.Println(program.Report().Valid(), program.Update(shorter).Report().At(0).Type)
	// Output: true FrameOutOfRange
}

func ExampleNewPreview() {
	d := fade()
	d.Tracks = append(d.Tracks, doc.NewTrack("Empty", "", doc.TrackProperty, "Screen", "Blur"))
	program, settings := engine.Compile(d), engine.DefaultSettings()
	for _, playback := range []*engine.Playback{engine.NewPlayback(program), engine.NewPreview(program)} {
		result := playback.Play(settings, playback.NewCursor(settings).Cursor, engine.Forward)
		fmt.Println("refused:", len(result.Issues) > 0)
	}
	// Output:
	// refused: true
	// refused: false
}
