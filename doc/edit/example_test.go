package edit_test

import (
	"fmt"
	"log"

	"cueline/doc"
	"cueline/doc/edit"
)

func ExampleSetKey() {
	before := doc.New(doc.DefaultSequence())
	after, _, err := edit.SetKey(before, "Track.Cassia.Transform", 90, doc.VectorValue(0, 0, 100))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(after.CountKeyframes()-before.CountKeyframes(), "more key")
	// Output: 1 more key
}

func ExampleChangeTiming() {
	before := doc.New(doc.DefaultSequence())
	halfSpeed := edit.Timing{From: 0, To: before.Duration, Length: 2 * before.Duration, KeepMotion: true}
	after, _, err := edit.ChangeTiming(before, halfSpeed, edit.Refuse)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(before.Duration, after.Duration)
	// Output: 180 360
}
