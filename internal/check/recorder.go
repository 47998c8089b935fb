package check

import (
	"github.com/go-gl/mathgl/mgl64"

	"cueline/internal/pose"
)

// sample is a fault on one frame.
type sample struct {
	culprits
	// amount is in the type's unit. Where that is frames, it only picks the worst frame.
	amount           float64
	location, offset mgl64.Vec3

	frame, shot int
}

// culprits are the bindings of a fault, of which other may be pose.None, and the subject's item.
type culprits struct {
	subject, other int
	item           string
}

// recorder gathers the samples of one type into findings, one for each shot.
type recorder struct {
	play      *play
	kind      *Type
	threshold float64
	// describe returns the clause that says what is wrong.
	describe func(subject, other, item string) string

	findings []Finding
	// worst holds the largest amount among the samples of each finding.
	worst     []float64
	positions map[Identity]int
	// streaks holds the samples of each subject on the latest frames in a row, where the amount is a number of frames.
	streaks [][]sample
}

// add records a sample of the present frame, if it passes the threshold, or else once enough frames in a row have one.
func (r *recorder) add(s sample) {
	now := &r.play.now
	s.frame, s.shot = now.frame, now.time.Shot
	if r.kind.Unit != Frames {
		if s.amount > r.threshold+rounding {
			r.record(s)
		}
		return
	}
	if r.streaks == nil {
		r.streaks = make([][]sample, len(r.play.doc.Bindings))
	}
	if streak := r.streaks[s.subject]; len(streak) > 0 && (now.cut || streak[len(streak)-1].frame != s.frame-1) {
		r.endStreak(s.subject)
	}
	r.streaks[s.subject] = append(r.streaks[s.subject], s)
}

// endStreak records a streak that is long enough, and puts all of it down to the other binding that is in most of it.
func (r *recorder) endStreak(subject int) {
	streak := r.streaks[subject]
	r.streaks[subject] = streak[:0]
	if float64(len(streak)) <= r.threshold {
		return
	}
	frames, most := map[int]int{}, streak[0].other
	for _, s := range streak {
		if frames[s.other]++; frames[s.other] > frames[most] {
			most = s.other
		}
	}
	for _, s := range streak {
		s.other = most
		r.record(s)
	}
}

func (r *recorder) record(s sample) {
	i := r.findingOf(&s)
	f := &r.findings[i]
	if last := len(f.Ranges) - 1; last >= 0 && f.Ranges[last][1] >= s.frame-1 {
		f.Ranges[last][1] = s.frame
	} else {
		f.Ranges = append(f.Ranges, [2]int{s.frame, s.frame})
	}
	if s.amount > r.worst[i]+rounding {
		r.worst[i], f.Frame, f.Location, f.Offset = s.amount, s.frame, s.location, s.offset
	}
	if r.kind.Unit == Frames {
		f.Amount++
	} else {
		f.Amount = r.worst[i]
	}
}

// findingOf returns the position of a sample's finding, which it adds if it is the first.
func (r *recorder) findingOf(s *sample) int {
	d := r.play.doc
	id := Identity{Type: r.kind, BindingID: d.Bindings[s.subject].ID, ItemID: s.item}
	if s.other != pose.None {
		id.OtherBindingID = d.Bindings[s.other].ID
	}
	var shot string
	if s.shot != pose.None {
		id.ShotID, shot = d.Shots[s.shot].ID, d.Shots[s.shot].Label()
	}
	if i, known := r.positions[id]; known {
		return i
	}
	var other string
	if s.other != pose.None {
		other = r.play.name(s.other)
	}
	if r.positions == nil {
		r.positions = map[Identity]int{}
	}
	r.positions[id] = len(r.findings)
	r.findings = append(r.findings, Finding{Identity: id, shot: shot, what: r.describe(r.play.name(s.subject), other, s.item)})
	r.worst = append(r.worst, -1)
	return len(r.findings) - 1
}

func (r *recorder) finish() []Finding {
	for subject := range r.streaks {
		r.endStreak(subject)
	}
	return r.findings
}
