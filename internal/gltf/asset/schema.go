// Package asset reads and writes the glTF 2.0 container: its JSON, its buffers
// and its accessors. It knows nothing of sequences.
package asset

import (
	"errors"
	"math"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Root is the part of a file's JSON that Cueline reads and writes.
type Root struct {
	Asset              *Info            `json:"asset"`
	ExtensionsUsed     []string         `json:"extensionsUsed,omitempty"`
	ExtensionsRequired []string         `json:"extensionsRequired,omitempty"`
	Scene              *Whole           `json:"scene,omitzero"`
	Scenes             []Scene          `json:"scenes,omitempty"`
	Nodes              Nodes            `json:"nodes,omitempty"`
	Cameras            []Camera         `json:"cameras,omitempty"`
	Meshes             []Mesh           `json:"meshes,omitempty"`
	Skins              []Skin           `json:"skins,omitempty"`
	Materials          []Material       `json:"materials,omitempty"`
	Textures           []Texture        `json:"textures,omitempty"`
	Images             []Image          `json:"images,omitempty"`
	Samplers           []TextureSampler `json:"samplers,omitempty"`
	Animations         []Animation      `json:"animations,omitempty"`
	Accessors          []Accessor       `json:"accessors,omitempty"`
	BufferViews        []BufferView     `json:"bufferViews,omitempty"`
	Buffers            []Buffer         `json:"buffers,omitempty"`
	Extensions         jsontext.Value   `json:"extensions,omitzero"`
}

// Info says what wrote the file, and to which version of glTF.
type Info struct {
	Version    string `json:"version"`
	MinVersion string `json:"minVersion,omitempty"`
	Generator  string `json:"generator,omitempty"`
}

// Scene lists the nodes that have no parent.
type Scene struct {
	Name  string  `json:"name,omitempty"`
	Nodes []Whole `json:"nodes,omitempty"`
}

// Nodes is a list that stops being read at the limit, since a node takes far more
// memory than its JSON need.
type Nodes []Node

// UnmarshalJSONFrom reads the list.
func (l *Nodes) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if dec.PeekKind() != '[' {
		return json.UnmarshalDecode(dec, (*[]Node)(l))
	}
	_, err := dec.ReadToken()
	for err == nil && dec.PeekKind() != ']' {
		if len(*l) == maxNodes {
			return errTooManyNodes
		}
		*l = append(*l, Node{})
		err = json.UnmarshalDecode(dec, &(*l)[len(*l)-1])
	}
	if err == nil {
		_, err = dec.ReadToken()
	}
	return err
}

// Node is placed in its parent by a matrix, or by the three parts of one.
type Node struct {
	Name        string       `json:"name,omitempty"`
	Children    []Whole      `json:"children,omitempty"`
	Camera      *Whole       `json:"camera,omitzero"`
	Mesh        *Whole       `json:"mesh,omitzero"`
	Skin        *Whole       `json:"skin,omitzero"`
	Weights     []float64    `json:"weights,omitempty"`
	Matrix      *[16]float64 `json:"matrix,omitzero"`
	Translation *[3]float64  `json:"translation,omitzero"`
	Rotation    *[4]float64  `json:"rotation,omitzero"`
	Scale       *[3]float64  `json:"scale,omitzero"`

	Extensions NodeExtensions `json:"extensions,omitzero"`
	Extras     jsontext.Value `json:"extras,omitzero"`
}

// NodeExtensions holds the extensions of a node that are read.
type NodeExtensions struct {
	Visibility *Visibility `json:"KHR_node_visibility,omitzero"`
	Instancing *Instancing `json:"EXT_mesh_gpu_instancing,omitzero"`
}

// Instancing names the accessors that place the copies of a node's mesh.
type Instancing struct {
	Attributes map[string]Whole `json:"attributes"`
}

// Visibility hides a node and all below it. With no Visible, the node shows.
type Visibility struct {
	Visible *bool `json:"visible,omitzero"`
}

// Camera has no Perspective if it is orthographic.
type Camera struct {
	Name        string       `json:"name,omitempty"`
	Type        string       `json:"type"`
	Perspective *Perspective `json:"perspective,omitzero"`
}

// Perspective is a lens. YFov is its vertical field of view, in radians.
type Perspective struct {
	AspectRatio float64 `json:"aspectRatio,omitzero"`
	YFov        float64 `json:"yfov"`
	ZNear       float64 `json:"znear"`
	ZFar        float64 `json:"zfar,omitzero"`
}

// Animation is a set of channels that play together.
type Animation struct {
	Name     string         `json:"name,omitempty"`
	Channels []Channel      `json:"channels"`
	Samplers []Sampler      `json:"samplers"`
	Extras   jsontext.Value `json:"extras,omitzero"`
}

// Channel drives one property with one of its animation's samplers.
type Channel struct {
	Sampler *Whole `json:"sampler"`
	Target  Target `json:"target"`
}

// Target is a property of a node, or whatever a JSON pointer names.
type Target struct {
	Node       *Whole           `json:"node,omitzero"`
	Path       string           `json:"path"`
	Extensions TargetExtensions `json:"extensions,omitzero"`
}

// PointerExtension lets a channel drive any property of the file.
const PointerExtension = "KHR_animation_pointer"

// TargetExtensions holds the one extension of a target that is understood.
type TargetExtensions struct {
	Pointer Pointer `json:"KHR_animation_pointer"`
}

// Pointer names a property by its place in the JSON, such as /nodes/0/scale.
type Pointer struct {
	Path string `json:"pointer"`
}

// Interpolation says how a sampler moves between keys. Empty means Linear.
type Interpolation string

// The interpolations. Under CubicSpline a key is three elements: the slope that
// arrives, the value, and the slope that leaves.
const (
	Step        Interpolation = "STEP"
	Linear      Interpolation = "LINEAR"
	CubicSpline Interpolation = "CUBICSPLINE"
)

// Sampler pairs an accessor of times with an accessor of values.
type Sampler struct {
	Input         *Whole        `json:"input"`
	Interpolation Interpolation `json:"interpolation,omitempty"`
	Output        *Whole        `json:"output"`
}

// Accessor is a typed list in a buffer view. With no view it is all zeros.
type Accessor struct {
	BufferView    *Whole    `json:"bufferView,omitzero"`
	ByteOffset    Whole     `json:"byteOffset,omitzero"`
	ComponentType Whole     `json:"componentType"`
	Normalized    bool      `json:"normalized,omitzero"`
	Count         Whole     `json:"count"`
	Type          string    `json:"type"`
	Min           []float64 `json:"min,omitempty"`
	Max           []float64 `json:"max,omitempty"`
	Sparse        *Sparse   `json:"sparse,omitzero"`
}

// Sparse replaces some of an accessor's elements.
type Sparse struct {
	Count   Whole      `json:"count"`
	Indices SparseList `json:"indices"`
	Values  SparseList `json:"values"`
}

// SparseList finds the indices or the values; only indices have a type of their own.
type SparseList struct {
	BufferView    Whole `json:"bufferView"`
	ByteOffset    Whole `json:"byteOffset,omitzero"`
	ComponentType Whole `json:"componentType,omitzero"`
}

// BufferView is a stretch of a buffer.
type BufferView struct {
	Buffer     Whole           `json:"buffer"`
	ByteOffset Whole           `json:"byteOffset,omitzero"`
	ByteLength Whole           `json:"byteLength"`
	ByteStride Whole           `json:"byteStride,omitzero"`
	Target     Whole           `json:"target,omitzero"`
	Extensions *ViewExtensions `json:"extensions,omitzero"`
}

// ViewExtensions tells whether a view is compressed.
type ViewExtensions struct {
	Meshopt        *Meshopt `json:"EXT_meshopt_compression"`
	KhronosMeshopt *Meshopt `json:"KHR_meshopt_compression"`
}

// Meshopt finds a view's compressed bytes, and says how they were compressed.
type Meshopt struct {
	Buffer     Whole  `json:"buffer"`
	ByteOffset Whole  `json:"byteOffset"`
	ByteLength Whole  `json:"byteLength"`
	ByteStride Whole  `json:"byteStride"`
	Count      Whole  `json:"count"`
	Mode       string `json:"mode"`
	Filter     string `json:"filter"`
}

// Buffer is a data URI, a file, or with no URI the binary chunk of a GLB.
type Buffer struct {
	ByteLength Whole  `json:"byteLength"`
	URI        string `json:"uri,omitempty"`
}

// Whole is an index, a count or an offset. glTF lets it be written as 2.0 or 2e3.
type Whole int64

// maxWhole is beyond any file, and small enough that sizes made of it cannot overflow.
const maxWhole = 1 << 48

var errNotWhole = errors.New("must be a whole number from 0 to 2^48")

// UnmarshalJSON reads a number with no fraction that is not negative.
func (w *Whole) UnmarshalJSON(text []byte) error {
	if string(text) == "null" {
		return nil
	}
	n, err := strconv.ParseFloat(string(text), 64)
	if err != nil || n < 0 || n > maxWhole || n != math.Trunc(n) {
		return errNotWhole
	}
	*w = Whole(n)
	return nil
}
