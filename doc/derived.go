package doc

// Aspect returns the width of the sequence's picture over its height.
func (d *Document) Aspect() float64 {
	if d.AspectRatio > 0 {
		return d.AspectRatio
	}
	return DefaultAspectRatio
}

// Values returns the pose's transform as the values of its three tracks.
func (p Pose) Values() (location, rotation, scale Value) {
	return VectorValue(p.Location.X, p.Location.Y, p.Location.Z), RotatorValue(p.Rotation.Pitch, p.Rotation.Yaw, p.Rotation.Roll),
		VectorValue(p.Scale.X, p.Scale.Y, p.Scale.Z)
}
