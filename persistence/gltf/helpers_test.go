package gltf_test

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"cueline/doc"
	"cueline/engine"
	"cueline/engine/bake"
	public "cueline/engine/pose"
	"cueline/internal/dev/testkit"
	"cueline/persistence/gltf"
)

// sketch writes a glTF file from pieces of JSON, apart from the package's own writer.
type sketch struct {
	nodes                                string
	more                                 string // further members, each ending in a comma
	channels, samplers, accessors, views []string
	data                                 []byte
}

// view adds a buffer view of a slice of fixed-size numbers.
func (s *sketch) view(numbers any, more string) int {
	start := len(s.data)
	s.data, _ = binary.Append(s.data, binary.LittleEndian, numbers)
	s.views = append(s.views, fmt.Sprintf(`{%s"buffer":0,"byteOffset":%d,"byteLength":%d}`, more, start, len(s.data)-start))
	s.data = append(s.data, make([]byte, -len(s.data)&3)...)
	return len(s.views) - 1
}

func (s *sketch) accessor(format string, args ...any) int {
	s.accessors = append(s.accessors, fmt.Sprintf(format, args...))
	return len(s.accessors) - 1
}

func (s *sketch) floats(width int, numbers ...float32) int {
	return s.accessor(`{"bufferView":%d,"componentType":5126,"count":%d,"type":%q}`,
		s.view(numbers, ""), len(numbers)/width, []string{1: "SCALAR", 3: "VEC3", 4: "VEC4"}[width])
}

func (s *sketch) drive(target, mode string, input, output int) *sketch {
	s.channels = append(s.channels, fmt.Sprintf(`{"sampler":%d,"target":%s}`, len(s.samplers), target))
	s.samplers = append(s.samplers, fmt.Sprintf(`{"input":%d,"interpolation":%q,"output":%d}`, input, mode, output))
	return s
}

func (s *sketch) animate(node int, path, mode string, times []float32, values ...float32) *sketch {
	width := map[string]int{"translation": 3, "rotation": 4, "scale": 3, "weights": 1}[path]
	return s.drive(fmt.Sprintf(`{"node":%d,"path":%q}`, node, path), mode, s.floats(1, times...), s.floats(width, values...))
}

func (s *sketch) point(pointer string, width int, times []float32, values ...float32) *sketch {
	target := fmt.Sprintf(`{"path":"pointer","extensions":{"KHR_animation_pointer":{"pointer":%q}}}`, pointer)
	return s.drive(target, "LINEAR", s.floats(1, times...), s.floats(width, values...))
}

func (s *sketch) withURI(uri string) string {
	list := func(items []string) string { return "[" + strings.Join(items, ",") + "]" }
	quoted, _ := json.Marshal(uri)
	return fmt.Sprintf(`{"asset":{"version":"2.0"},%s
"nodes":%s,
"animations":[{"channels":%s,"samplers":%s}],
"accessors":%s,
"bufferViews":%s,
"buffers":[{"byteLength":%d,"uri":%s}]}`,
		s.more, s.nodes, list(s.channels), list(s.samplers), list(s.accessors), list(s.views), len(s.data), quoted)
}

func (s *sketch) String() string {
	return s.withURI("data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(s.data))
}

func (s *sketch) glb() string {
	text := s.withURI("")
	text += strings.Repeat(" ", -len(text)&3)
	size := func(n int) string { return string(binary.LittleEndian.AppendUint32(nil, uint32(n))) }
	return "glTF" + size(2) + size(28+len(text)+len(s.data)) + size(len(text)) + "JSON" + text + size(len(s.data)) + "BIN\x00" + string(s.data)
}

func box() *sketch { return &sketch{nodes: `[{"name":"Box"}]`} }

// slide moves the box from the origin to (1, 2, 3) in a second.
func slide() *sketch {
	return box().animate(0, "translation", "LINEAR", []float32{0, 1}, 0, 0, 0, 1, 2, 3)
}

func tryImport(content string, fps float64) (*doc.Document, []string, error) {
	file, err := gltf.Read("test.gltf", strings.NewReader(content), int64(len(content)))
	if err != nil {
		return nil, nil, err
	}
	return file.Import(context.Background(), 0, fps)
}

// imported returns the first animation, which must have no error and no warning.
func imported(t require.TestingT, content string) (*doc.Document, []string) {
	d, notes, err := tryImport(content, 0)
	require.NoError(t, err)
	require.Empty(t, slices.Collect(engine.Validate(d).All()))
	return d, notes
}

func exported(t require.TestingT, d *doc.Document, form gltf.Form) (string, []string) {
	var out bytes.Buffer
	notes, err := exportWithin(context.Background(), &out, d, form, bake.DefaultTolerance)
	require.NoError(t, err)
	return out.String(), notes
}

// player returns the values of a binding's track by seconds.
func player(t require.TestingT, d *doc.Document, binding, path string) func(seconds float64) doc.Channels {
	i := slices.IndexFunc(d.Tracks, func(track *doc.Track) bool { return track.BindingID == binding && track.Path == path })
	require.GreaterOrEqual(t, i, 0, "%s has no track for %s", binding, path)
	sampler := engine.Compile(d).Track(i).Sampler()
	return func(seconds float64) doc.Channels { return sampler.Channels(d.Rate.Frames(seconds)) }
}

func keyValues(track *doc.Track) map[int]doc.Channels {
	values := map[int]doc.Channels{}
	for _, k := range track.Keys.All() {
		values[k.Frame] = k.Value.Channels()
	}
	return values
}

// swapYZ carries a direction between glTF's axes and a sequence's.
var swapYZ = mgl64.Mat3{1, 0, 0, 0, 0, 1, 0, 1, 0}

// contractAxes returns forward, right and up by the contract's formulas.
func contractAxes(rotator doc.Channels) mgl64.Mat3 {
	sp, cp := math.Sincos(mgl64.DegToRad(rotator[0]))
	sy, cy := math.Sincos(mgl64.DegToRad(rotator[1]))
	sr, cr := math.Sincos(mgl64.DegToRad(rotator[2]))
	forward, right := mgl64.Vec3{cp * cy, cp * sy, sp}, mgl64.Vec3{sr*sp*cy - cr*sy, sr*sp*sy + cr*cy, -sr * cp}
	return mgl64.Mat3FromCols(forward, right, forward.Cross(right))
}

func quat(xyzw []float64) mgl64.Quat {
	return mgl64.Quat{W: xyzw[3], V: mgl64.Vec3{xyzw[0], xyzw[1], xyzw[2]}}.Normalize()
}

func quaternionAxes(xyzw []float64) mgl64.Mat3 {
	return swapYZ.Mul3(quat(xyzw).Mat4().Mat3()).Mul3(swapYZ)
}

func degreesApart(a, b mgl64.Mat3) float64 {
	return mgl64.RadToDeg(math.Acos(min((a.Transpose().Mul3(b).Trace()-1)/2, 1)))
}

// playback is what gltf-validator and three.js make of a file.
type playback struct {
	Errors, Warnings []string
	Seconds          float64
	Poses            [][]pose // by time, then by node
}

type pose struct{ Translation, Rotation, Scale, Weights, WorldPosition, WorldRotation []float64 }

func playInThree(t *testing.T, content string, times []float64) (p playback) {
	t.Helper()
	args := make([]string, len(times))
	for i, seconds := range times {
		args[i] = strconv.FormatFloat(seconds, 'f', -1, 64)
	}
	require.NoError(t, json.Unmarshal(testkit.Node(t, "gltf-play.js", []byte(content), args...), &p))
	require.Len(t, p.Poses, len(times))
	return p
}

// evenTimes returns steps+1 times from 0 to end.
func evenTimes(end float64, steps int) (times []float64) {
	for i := range steps + 1 {
		times = append(times, end*float64(i)/float64(steps))
	}
	return times
}

// worstShare returns the largest gap between two series of values, as a fraction of
// the wanted range of its component. Seven digits cannot show a tiny range.
func worstShare(want, got [][]float64) (worst float64) {
	for c := range want[0] {
		extent := engine.EmptyExtent()
		for _, value := range want {
			extent = extent.With(value[c])
		}
		for i := range want {
			worst = max(worst, math.Abs(want[i][c]-got[i][c])/max(extent.Size(), 5e-4*math.Abs(want[i][c]), 1e-3))
		}
	}
	return worst
}

func worstDegrees(want, got [][]float64) (worst float64) {
	for i := range want {
		worst = max(worst, degreesApart(quaternionAxes(want[i]), quaternionAxes(got[i])))
	}
	return worst
}

// inFileTerms returns a binding's values at those times as a glTF channel would give them.
func inFileTerms(t require.TestingT, d *doc.Document, binding, channel string, weights int, times []float64) [][]float64 {
	paths := map[string][]string{"translation": {doc.PathLocation}, "rotation": {doc.PathRotation}, "scale": {doc.PathScale}}[channel]
	for i := 0; channel == "weights" && i < weights; i++ {
		paths = append(paths, "Morph."+strconv.Itoa(i))
	}
	values := make([][]float64, len(times))
	for _, path := range paths {
		at := player(t, d, binding, path)
		for i, seconds := range times {
			switch c := at(seconds); channel {
			case "translation":
				values[i] = []float64{c[0] / 100, c[2] / 100, c[1] / 100}
			case "scale":
				values[i] = []float64{c[0], c[2], c[1]}
			case "rotation":
				q := mgl64.Mat4ToQuat(swapYZ.Mul3(contractAxes(c)).Mul3(swapYZ).Mat4())
				values[i] = append(q.V[:], q.W)
			default:
				values[i] = append(values[i], c[0])
			}
		}
	}
	return values
}

// series returns one channel of one node, at each time played.
func (p playback) series(node int, channel string) (values [][]float64) {
	for _, poses := range p.Poses {
		n := poses[node]
		values = append(values, map[string][]float64{"translation": n.Translation, "rotation": n.Rotation,
			"scale": n.Scale, "weights": n.Weights}[channel])
	}
	return values
}

// requireClose holds two series to 0.5°, or to 0.2 % of their range, and returns the gap in those units.
func requireClose(t require.TestingT, channel string, want, got [][]float64, label string) float64 {
	gap, bound := 100*worstShare(want, got), 0.2
	if channel == "rotation" {
		gap, bound = worstDegrees(want, got), 0.5
	}
	require.LessOrEqual(t, gap, bound, "%s %s", label, channel)
	return gap
}

func exportWithin(ctx context.Context, w io.Writer, d *doc.Document, form gltf.Form, fraction float64) ([]string, error) {
	return gltf.ExportScene(ctx, w, public.Compile(engine.Compile(d), public.Files("")), form, doc.Tolerance{Share: doc.Some(fraction)})
}
