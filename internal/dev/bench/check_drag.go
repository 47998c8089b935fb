package main

import (
	"log"
	"slices"
	"time"

	"cueline/doc"
	"cueline/internal/editor/review"
	"cueline/internal/pose"
	"cueline/internal/variant"
)

func (b *bench) draggingWhileChecking(characters int) {
	dragWhileChecking("A step of a key drag in the duel, begun while every variant is being checked", b.duelRoster(characters), 5)
	long := b.linear.Clone()
	long.Duration += 3 // room for the dragged key
	dragWhileChecking("The same on a million keys, whose check has just begun", variant.Source{Document: long, Models: b.models}, 0)
}

// dragWhileChecking times a key drag that begins once the background check has handed over some results, and one with no check.
func dragWhileChecking(name string, source variant.Source, results int) {
	open := func() *panels {
		p := newPanels(source.Document)
		p.editor.SetModels(source.Models)
		p.session.SetModels(source.Path, source.Models)
		p.session.SetProject(source.Project, nil)
		p.session.SelectTrack(slices.IndexFunc(source.Document.Tracks, func(t *doc.Track) bool {
			return t.ValueType() == doc.TypeFloat && t.Keys.At(t.Keys.Len()-1).Frame < source.Document.Duration-2
		}), false)
		return p
	}
	plain, checked := open(), open()
	posted := make(chan func(), 1000)
	r := review.New(checked.session, review.Host{
		Post: func(f func()) { posted <- f }, Changed: func() {},
		Models: func() (pose.Models, uint64) { return source.Models, 0 },
	})
	defer r.Close()
	checked.session.Listen(r.Update)
	r.Delay = 0
	r.SetDragging(false)
	r.SetEvery(true)
	ours, base := inTurns(func() float64 {
		r.SetDragging(false)
		r.Outdate()
		for range results {
			(<-posted)()
		}
		if time.Sleep(time.Millisecond); !r.Busy() {
			log.Panic("the check is not running")
		}
		start := time.Now()
		r.SetDragging(true)
		checked.drag()
		return time.Since(start).Seconds()
	}, func() float64 { return once(plain.drag) })
	atMost(name, duration(ours/steps), "with no check, "+duration(base/steps), ours/base, 1.2)
}
