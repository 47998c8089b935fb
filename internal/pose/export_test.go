package pose

// DropFootLock has a binding play its clips as they are, for comparison.
func (s *Scene) DropFootLock(binding int) { s.nodes[binding].animator.footLock = nil }
