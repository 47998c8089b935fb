package gltftest

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
)

// file is the part of glTF's JSON that playback needs.
type file struct {
	Nodes []struct {
		Name                                  string
		Children                              []int
		Camera, Mesh                          *int
		Matrix                                *[16]float64
		Translation, Rotation, Scale, Weights []float64
		Extras                                struct{ BindingID string }
		Extensions                            struct {
			Visibility struct{ Visible *bool } `json:"KHR_node_visibility"`
		}
	}
	Cameras []struct {
		Perspective struct{ AspectRatio, YFov, ZNear, ZFar float64 }
	}
	Meshes []struct {
		Weights []float64
		Extras  struct{ TargetNames []string }
	}
	Animations []struct {
		Channels []struct {
			Sampler int
			Target  struct {
				Node       int
				Path       string
				Extensions struct {
					Pointer struct{ Pointer string } `json:"KHR_animation_pointer"`
				}
			}
		}
		Samplers []struct {
			Input, Output int
			Interpolation string
		}
	}
	Accessors []struct {
		BufferView                       *int
		ByteOffset, ComponentType, Count int
		Type                             string
	}
	BufferViews []struct{ Buffer, ByteOffset, ByteStride int }
	Buffers     []struct{ URI string }

	buffers [][]byte
}

// parse reads a .gltf or .glb file. Buffers in other files are looked for in the folder.
func parse(data []byte, folder string) (*file, error) {
	var chunk []byte
	if bytes.HasPrefix(data, []byte("glTF")) {
		end := 20 + int(binary.LittleEndian.Uint32(data[12:]))
		data, chunk = data[20:end], data[min(end+8, len(data)):]
	}
	f := &file{}
	err := json.Unmarshal(data, f)
	for i := 0; i < len(f.Buffers) && err == nil; i++ {
		content := chunk
		if _, encoded, embedded := strings.Cut(f.Buffers[i].URI, ";base64,"); embedded {
			content, err = base64.StdEncoding.DecodeString(encoded)
		} else if uri := f.Buffers[i].URI; uri != "" {
			content, err = os.ReadFile(filepath.Join(folder, uri))
		}
		f.buffers = append(f.buffers, content)
	}
	return f, err
}

// numbers reads an accessor of floats or of unsigned bytes, which is all that the tests' animations use.
func (f *file) numbers(accessor int) ([]float64, error) {
	const unsignedByte, float = 5121, 5126
	a := f.Accessors[accessor]
	width := map[string]int{"SCALAR": 1, "VEC3": 3, "VEC4": 4}[a.Type]
	size := map[int]int{unsignedByte: 1, float: 4}[a.ComponentType]
	if width*size == 0 || a.BufferView == nil {
		return nil, fmt.Errorf("accessor %d: %w", accessor, errors.ErrUnsupported)
	}
	view := f.BufferViews[*a.BufferView]
	data, stride := f.buffers[view.Buffer][view.ByteOffset+a.ByteOffset:], max(view.ByteStride, width*size)
	numbers := make([]float64, a.Count*width)
	for i := range numbers {
		stored := data[i/width*stride+i%width*size:]
		if a.ComponentType == float {
			numbers[i] = float64(math.Float32frombits(binary.LittleEndian.Uint32(stored)))
		} else {
			numbers[i] = float64(stored[0])
		}
	}
	return numbers, nil
}
