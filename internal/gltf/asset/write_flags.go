package asset

// The names of the extension that hides nodes, and of its flag within a node.
const (
	VisibilityExtension = "KHR_node_visibility"
	VisiblePointer      = "extensions/" + VisibilityExtension + "/visible"
)

// AddFlags adds the output of a sampler that drives a flag. Each number is 0 or 1.
func (b *Builder) AddFlags(numbers []float32) Whole {
	return add(b, converted[uint8](numbers), typeUint8, 1)
}
