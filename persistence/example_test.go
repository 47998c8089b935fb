package persistence_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"os"

	"cueline/doc"
	"cueline/persistence"
)

func ExampleOpen() {
	ctx := context.Background()
	d, err := persistence.Open(ctx, "shot.json")
	if err != nil {
		log.Fatal(err)
	}
	renamed := d.Clone()
	renamed.Name = "Second take"
	if err := persistence.Save(ctx, "take2.json", renamed); err != nil {
		log.Fatal(err)
	}
}

func ExampleDecode() {
	ctx := context.Background()
	var file bytes.Buffer
	if err := persistence.Encode(ctx, &file, doc.New(doc.NewSequence("Seq.Intro", "Intro", 25, 100))); err != nil {
		log.Fatal(err)
	}
	d, err := persistence.Decode(ctx, "intro.json", file.Bytes())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(d.Name, d.Duration)
	// Output: Intro 100
}

// A scene with clips, rigs or shots goes through bake.ExportScene first.
func ExampleEncodeExport() {
	if err := persistence.EncodeExport(context.Background(), os.Stdout, doc.New(doc.DefaultSequence())); err != nil {
		log.Fatal(err)
	}
}
