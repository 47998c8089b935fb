package check

// LineOverruns is a voice that outlasts its subtitle or the edit, by a frame or more.
var LineOverruns = &Type{
	Name: "LineOverruns", Unit: Seconds, preposition: "by", severe: 1,
	phrase: "%s's line overrunning",
	read: func(l *line, threshold float64) (Finding, bool) {
		over, what := l.voiceEnd.Value-l.covered, "its subtitle"
		frames := framesBetween(l.Start, min(l.voiceEnd.Value, l.editEnd))
		if l.covered >= l.editEnd {
			what = "the edit"
		}
		return Finding{
			Ranges: [][2]int{frames}, Frame: max(wholeFrames(l.covered)-1, frames[0]), Amount: l.rate.Seconds(over),
			what: l.speaker + "'s line " + l.quoted() + " outlasts " + what,
		}, l.voiceEnd.Set && over >= 1-rounding && l.rate.Seconds(over) > threshold+rounding
	},
	remedies: func(f *fixing) []remedy { return []remedy{lengthenSubtitle(f, f.Amount)} },
}
