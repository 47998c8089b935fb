package asset

import (
	"maps"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Mesh is a shape. Its Weights are those of its morph targets at rest.
type Mesh struct {
	Name       string         `json:"name,omitempty"`
	Primitives []Primitive    `json:"primitives"`
	Weights    []float64      `json:"weights,omitempty"`
	Extras     jsontext.Value `json:"extras,omitzero"`
}

// Primitive is one piece of a mesh. All pieces have equally many targets. With no Mode it is Triangles.
type Primitive struct {
	Attributes Attributes   `json:"attributes"`
	Indices    *Whole       `json:"indices,omitzero"`
	Material   *Whole       `json:"material,omitzero"`
	Mode       *Whole       `json:"mode,omitzero"`
	Targets    []Attributes `json:"targets,omitempty"`
	Extensions struct {
		Draco *Draco `json:"KHR_draco_mesh_compression,omitzero"`
	} `json:"extensions,omitzero"`
}

// Draco finds a primitive's compressed bytes, which are not decoded.
type Draco struct {
	BufferView *Whole `json:"bufferView,omitzero"`
}

// The modes of a primitive that have a surface. Lower ones are points and lines.
const (
	Triangles     Whole = 4
	TriangleStrip Whole = 5
	TriangleFan   Whole = 6
)

// Attributes names the accessors of some vertices.
type Attributes struct {
	// Position is NoPosition where a file gives none.
	Position Whole
	// Others go by glTF's names, such as NORMAL and JOINTS_0.
	Others map[string]Whole
}

// NoPosition is the index of no accessor.
const NoPosition Whole = -1

const positionName = "POSITION"

// UnmarshalJSONFrom reads the attributes.
func (a *Attributes) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	err := json.UnmarshalDecode(dec, &a.Others)
	var found bool
	a.Position, found = a.Others[positionName]
	if !found {
		a.Position = NoPosition
	}
	delete(a.Others, positionName)
	return err
}

// MarshalJSONTo writes the attributes, in the order of their names.
func (a Attributes) MarshalJSONTo(enc *jsontext.Encoder) error {
	all := map[string]Whole{}
	maps.Copy(all, a.Others)
	if a.Position != NoPosition {
		all[positionName] = a.Position
	}
	return json.MarshalEncode(enc, all, json.Deterministic(true))
}

// meshExtras is where exporters have agreed to name morph targets.
type meshExtras struct {
	TargetNames []string `json:"targetNames"`
}

// TargetNames returns the names of the mesh's morph targets, if it has any.
func (m *Mesh) TargetNames() []string {
	var extras meshExtras
	if json.Unmarshal(m.Extras, &extras) != nil {
		return nil // extras may hold anything
	}
	return extras.TargetNames
}

// SetTargetNames names the mesh's morph targets.
func (m *Mesh) SetTargetNames(names []string) (err error) {
	m.Extras, err = json.Marshal(meshExtras{names}, jsontext.AllowInvalidUTF8(true))
	return err
}

// Skin lists the nodes that a mesh follows.
type Skin struct {
	InverseBindMatrices *Whole  `json:"inverseBindMatrices,omitzero"`
	Joints              []Whole `json:"joints"`
}

// Material is the look of a surface.
type Material struct {
	Name            string      `json:"name,omitempty"`
	PBR             PBR         `json:"pbrMetallicRoughness,omitzero"`
	AlphaMode       string      `json:"alphaMode,omitempty"`
	AlphaCutoff     *float64    `json:"alphaCutoff,omitzero"`
	DoubleSided     bool        `json:"doubleSided,omitzero"`
	NormalTexture   *TextureUse `json:"normalTexture,omitzero"`
	EmissiveFactor  [3]float64  `json:"emissiveFactor,omitzero"`
	EmissiveTexture *TextureUse `json:"emissiveTexture,omitzero"`
	Extensions      struct {
		Unlit        *struct{}    `json:"KHR_materials_unlit,omitzero"`
		Glossy       *Glossy      `json:"KHR_materials_pbrSpecularGlossiness,omitzero"`
		Emission     *Emission    `json:"KHR_materials_emissive_strength,omitzero"`
		Transmission Transmission `json:"KHR_materials_transmission,omitzero"`
	} `json:"extensions,omitzero"`
}

// Emission multiplies a material's emissive colour.
type Emission struct {
	Strength *float64 `json:"emissiveStrength,omitzero"`
}

// Transmission is the fraction of light that passes through a surface. The red of its texture multiplies it.
type Transmission struct {
	Factor  float64     `json:"transmissionFactor,omitzero"`
	Texture *TextureUse `json:"transmissionTexture,omitzero"`
}

// PBR gives a material's base colour and finish.
type PBR struct {
	BaseColorFactor  *[4]float64 `json:"baseColorFactor,omitzero"`
	BaseColorTexture *TextureUse `json:"baseColorTexture,omitzero"`
	MetallicFactor   *float64    `json:"metallicFactor,omitzero"`
	RoughnessFactor  *float64    `json:"roughnessFactor,omitzero"`
}

// Glossy is where older files keep a material's base colour.
type Glossy struct {
	DiffuseFactor  *[4]float64 `json:"diffuseFactor,omitzero"`
	DiffuseTexture *TextureUse `json:"diffuseTexture,omitzero"`
}

// TextureUse lays a texture on a surface by one of its sets of coordinates.
type TextureUse struct {
	Index      Whole `json:"index"`
	TexCoord   Whole `json:"texCoord,omitzero"`
	Extensions struct {
		Transform *TextureTransform `json:"KHR_texture_transform,omitzero"`
	} `json:"extensions,omitzero"`
}

// TextureTransform scales, turns and then shifts texture coordinates.
type TextureTransform struct {
	Offset   [2]float64  `json:"offset,omitzero"`
	Rotation float64     `json:"rotation,omitzero"`
	Scale    *[2]float64 `json:"scale,omitzero"`
	TexCoord *Whole      `json:"texCoord,omitzero"`
}

// Texture pairs an image with a way to read it.
type Texture struct {
	Sampler    *Whole `json:"sampler,omitzero"`
	Source     *Whole `json:"source,omitzero"`
	Extensions struct {
		WebP *TextureSource `json:"EXT_texture_webp,omitzero"`
		KTX2 *TextureSource `json:"KHR_texture_basisu,omitzero"`
	} `json:"extensions,omitzero"`
}

// TextureSource is a texture's image in another format.
type TextureSource struct {
	Source Whole `json:"source"`
}

// TextureSampler holds OpenGL's numbers for a filter and two wraps.
type TextureSampler struct {
	MagFilter Whole `json:"magFilter,omitzero"`
	WrapS     Whole `json:"wrapS,omitzero"`
	WrapT     Whole `json:"wrapT,omitzero"`
}

// Image is a data URI, a file or a buffer view.
type Image struct {
	URI        string `json:"uri,omitempty"`
	MimeType   string `json:"mimeType,omitempty"`
	BufferView *Whole `json:"bufferView,omitzero"`
}
