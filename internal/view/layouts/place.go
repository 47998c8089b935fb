package layouts

import (
	"math"

	"cueline/internal/render/paint"
	"cueline/internal/view/shots"
	"cueline/internal/view/timeline"
)

// Split is a size that a divider sets.
type Split uint8

// The splits.
const (
	// ColumnWidth is that of the inspector and Problems.
	ColumnWidth Split = iota
	TracksWidth
	TimelineHeight
	// TimelineUnderWall takes the place of TimelineHeight while the wall shows.
	TimelineUnderWall
	ShotsHeight
	ProblemsHeight
	SplitCount
)

// Upright reports whether the split's divider runs from top to bottom.
func (s Split) Upright() bool { return s == ColumnWidth || s == TracksWidth }

// The least room that Place needs for all panels at once.
const (
	LeastWidth  = leastTracks + leastMiddle + leastColumn + 2*divider
	LeastHeight = 380
)

const (
	divider = 5

	leastTracks, usualTracks, tracksByStage, widestTracks = 200, 250, 210, 380
	leastColumn, usualColumn, widestColumn                = 280, 295, 480
	leastMiddle, leastStage, leastList                    = 240, 60, 90
	leastTimeline                                         = timeline.HeaderHeight + 70
	tallestShots                                          = shots.Height + 40
)

// Placement is where the parts of the window go. What does not show has an empty box.
type Placement struct {
	// Panels has a box for Timeline also where only its ruler shows, in place of the shot strip.
	Panels    [PanelCount]paint.Rect
	Transport paint.Rect
	Dividers  [SplitCount]paint.Rect

	room paint.Rect
	// sizes holds the size of each split that has a divider.
	sizes [SplitCount]float64
}

// placer cuts the parts off the room.
type placer struct {
	Placement
	Content
	splits  [SplitCount]float64
	showing Set
}

// Place lays the panels out in a room of that size.
func (a *Arrangement) Place(width, height float64, c Content) Placement {
	p := placer{Content: c, splits: a.state().splits, showing: a.Showing(c)}
	p.room = paint.Box(0, 0, math.Round(width), math.Round(height))
	p.place(0)
	if stage := p.Panels[Stage]; a.current.ShowsPicture() && !c.Wall && !p.showing.Has(Timeline) {
		p.place(max(stage.W-math.Ceil(stage.H*c.Aspect), 0))
	}
	return p.Placement
}

// Drag moves a divider of a placement by that much, to the right or down.
func (a *Arrangement) Drag(s Split, from Placement, by float64) {
	if s != TracksWidth {
		by = -by // the others set the size of what lies after them
	}
	a.state().splits[s] = min(max(from.sizes[s]+by, 1)/from.extent(s), 1)
}

func (p *Placement) extent(s Split) float64 {
	if s.Upright() {
		return p.room.W
	}
	return p.room.H
}

// size settles a split. Where the room is too small for both limits, most wins.
func (p *placer) size(s Split, automatic, least, most float64) float64 {
	size := automatic
	if p.splits[s] > 0 {
		size = p.splits[s] * p.extent(s)
	}
	p.sizes[s] = math.Round(max(min(max(size, least), most), 0))
	return p.sizes[s]
}

// place gives spare, the width that the picture does not fill, to the panels beside it.
func (p *placer) place(spare float64) {
	p.Placement = Placement{room: p.room}
	rest := p.room
	if !p.showing.Has(Stage, Timeline) {
		p.placeColumn(rest)
		return
	}
	forTracks := 0.0
	if p.showing.Has(Tracks) {
		forTracks = leastTracks + divider
	}
	if p.showing.Has(Inspector, Problems) {
		extra := spare
		if forTracks > 0 && p.splits[TracksWidth] == 0 {
			extra /= 2
		}
		width := p.size(ColumnWidth, min(usualColumn+extra, widestColumn), leastColumn, rest.W-divider-leastMiddle-forTracks)
		if p.splits[ColumnWidth] == 0 {
			spare -= max(width-usualColumn, 0)
		}
		p.placeColumn(cutRight(&rest, width))
		p.Dividers[ColumnWidth] = cutRight(&rest, divider)
	}
	if p.showing.Has(Timeline) {
		p.placeOverTimeline(rest)
	} else {
		p.placeOverRuler(rest, spare)
	}
}

func (p *placer) placeColumn(column paint.Rect) {
	switch {
	case !p.showing.Has(Problems):
		p.Panels[Inspector] = column
	case !p.showing.Has(Inspector):
		p.Panels[Problems] = column
	default:
		fraction := 0.35
		if p.Faults {
			fraction = 0.55
		}
		p.Panels[Problems] = cutBottom(&column, p.size(ProblemsHeight, fraction*column.H, leastList, column.H-divider-leastList))
		p.Dividers[ProblemsHeight] = cutBottom(&column, divider)
		p.Panels[Inspector] = column
	}
}

// placeOverTimeline puts the track list beside the timeline, so that their rows line up.
func (p *placer) placeOverTimeline(rest paint.Rect) {
	strip := 0.0
	if p.showing.Has(Shots) {
		strip = shots.Height
	}
	split, fraction := TimelineHeight, 0.54
	switch {
	case p.Wall:
		split, fraction = TimelineUnderWall, 0.25
	case p.showing.Has(Curves) && p.showing.Has(DopeSheet):
		fraction = 0.66
	case p.showing.Has(Shots):
		fraction = 0.42
	}
	height := rest.H - p.Content.Transport - strip
	if p.showing.Has(Stage) {
		height = p.size(split, fraction*height, leastTimeline, height-divider-leastStage)
	}
	p.Panels[Timeline] = p.placeTracks(cutBottom(&rest, height), usualTracks)
	p.Panels[Shots] = cutBottom(&rest, strip)
	p.Placement.Transport = cutBottom(&rest, p.Content.Transport)
	if p.showing.Has(Stage) {
		p.Dividers[split] = cutBottom(&rest, divider)
		p.Panels[Stage] = rest
	}
}

// placeOverRuler puts the track list beside the stage, over the shot strip or else the scene's ruler.
func (p *placer) placeOverRuler(rest paint.Rect, spare float64) {
	tracks := min(tracksByStage+spare, widestTracks)
	if p.showing.Has(Shots) {
		shared := rest.H - p.Content.Transport - divider
		unfilled := shared - math.Ceil(p.placeTracks(rest, tracks).W/p.Aspect)
		if p.Wall {
			unfilled = 0
		}
		p.Panels[Shots] = cutBottom(&rest, p.size(ShotsHeight, min(unfilled, tallestShots), shots.Height, shared/2))
	} else {
		p.Panels[Timeline] = cutBottom(&rest, timeline.HeaderHeight)
	}
	p.Placement.Transport = cutBottom(&rest, p.Content.Transport)
	if p.showing.Has(Shots) {
		p.Dividers[ShotsHeight] = cutBottom(&rest, divider)
	}
	p.Panels[Stage] = p.placeTracks(rest, tracks)
}

// placeTracks puts the track list, if it shows, at the left of a row, and returns the rest.
func (p *placer) placeTracks(row paint.Rect, automatic float64) paint.Rect {
	if p.showing.Has(Tracks) {
		p.Panels[Tracks] = cutLeft(&row, p.size(TracksWidth, automatic, leastTracks, row.W-divider-leastMiddle))
		p.Dividers[TracksWidth] = cutLeft(&row, divider)
	}
	return row
}

func cutLeft(r *paint.Rect, width float64) paint.Rect {
	width = min(width, r.W)
	r.X, r.W = r.X+width, r.W-width
	return paint.Box(r.X-width, r.Y, width, r.H)
}

func cutRight(r *paint.Rect, width float64) paint.Rect {
	width = min(width, r.W)
	r.W -= width
	return paint.Box(r.Right(), r.Y, width, r.H)
}

func cutBottom(r *paint.Rect, height float64) paint.Rect {
	if height = min(math.Ceil(height), r.H); height <= 0 {
		return paint.Rect{}
	}
	r.H -= height
	return paint.Box(r.X, r.Bottom(), r.W, height)
}
