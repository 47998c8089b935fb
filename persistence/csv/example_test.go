package csv_test

import (
	"context"
	"log"
	"os"

	"cueline/doc"
	"cueline/engine"
	"cueline/engine/bake"
	"cueline/engine/pose"
	"cueline/persistence/csv"
)

func ExampleWrite() {
	ctx := context.Background()
	d := doc.New(doc.NewSequence("Seq.Door", "Door", 4, 2))
	d.Bindings = []doc.Binding{doc.NewBinding("Door", doc.BindingEntity, "Door")}
	d.Tracks = []*doc.Track{doc.NewTrack("Open", "", doc.TrackProperty, "Door", "Open",
		doc.NewKeyframe(0, doc.FloatValue(0), ""),
		doc.NewKeyframe(2, doc.FloatValue(1), ""),
	)}
	result, err := bake.ExportScene(ctx, pose.Compile(engine.Compile(d), nil), d.Export)
	if err != nil {
		log.Fatal(err)
	}
	if err := csv.Write(ctx, os.Stdout, result); err != nil {
		log.Fatal(err)
	}
	// Output:
	// frame,seconds,Open
	// 0,0,0
	// 1,0.25,0.5
	// 2,0.5,1
}
