package bake_test

import (
	"context"
	"fmt"
	"log"

	"cueline/doc"
	"cueline/engine"
	"cueline/engine/bake"
	"cueline/engine/pose"
)

// slidingDoor has three keys on one straight line.
func slidingDoor() *doc.Document {
	d := doc.New(doc.NewSequence("Seq.Door", "Door", 25, 100))
	d.Bindings = []doc.Binding{doc.NewBinding("Door", doc.BindingEntity, "Door")}
	d.Tracks = []*doc.Track{doc.NewTrack("Open", "", doc.TrackProperty, "Door", "Open",
		doc.NewKeyframe(0, doc.FloatValue(0), ""),
		doc.NewKeyframe(50, doc.FloatValue(0.5), ""),
		doc.NewKeyframe(100, doc.FloatValue(1), ""),
	)}
	return d
}

func ExampleExportScene() {
	d := slidingDoor()
	result, err := bake.ExportScene(context.Background(), pose.Compile(engine.Compile(d), nil), d.Export)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Document.CountKeyframes(), "keys")
	// Output: 3 keys
}

func ExampleExporter() {
	const path = "door.json"
	exporter, models := bake.Exporter{Path: path}, pose.Files(path)
	program := engine.Compile(slidingDoor())
	longer := program.Document().Clone()
	longer.Duration = 150
	for _, version := range []*engine.Program{program, program.Update(longer)} {
		result, err := exporter.Export(context.Background(), pose.Compile(version, models), doc.ExportSettings{})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(result.Document.Duration, "frames")
	}
	// Output:
	// 100 frames
	// 150 frames
}

func ExampleReduceWithin() {
	onePercent := doc.Tolerance{Share: doc.Some(0.01)}
	reduced, report, err := bake.ReduceWithin(context.Background(), slidingDoor(), nil, onePercent)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.KeysRemoved, "removed,", reduced.CountKeyframes(), "left")
	// Output: 1 removed, 2 left
}
