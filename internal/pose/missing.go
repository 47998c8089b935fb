package pose

import (
	"fmt"

	"cueline/engine"
	"cueline/internal/character/humanoid"
)

// Missing is a file, a node or an animation that a binding names, and that is not there.
type Missing struct {
	engine.Issue
	// Needed says that a binding's place depends on it, so that an export would be wrong.
	Needed bool
	// Harmless says that every binding and joint is still posed as the sequence asks.
	Harmless bool
}

// Missing lists what the scene has to do without.
func (s *Scene) Missing() []Missing { return s.missing }

// Issues returns what is Missing as warnings.
func (s *Scene) Issues() (issues []engine.Issue) {
	for _, missing := range s.missing {
		issues = append(issues, missing.Issue)
	}
	return issues
}

func (s *Scene) reportMissing(binding int, what engine.IssueType, needed bool, format string, args ...any) {
	id := s.nodes[binding].binding.ID
	s.missing = append(s.missing, Missing{engine.Issue{
		Type: what, Message: fmt.Sprintf("Binding %q ", id) + fmt.Sprintf(format, args...) + ".",
		SequenceID: s.program.Document().ID, BindingID: id, Place: engine.Place{Part: engine.PartBinding, Index: binding},
	}, needed, what == engine.MissingStride})
}

// markHarmless marks all that has been reported since there were so many.
func (s *Scene) markHarmless(since int) {
	for i := range s.missing[since:] {
		s.missing[since+i].Harmless = true
	}
}

// findNode returns the node of a model that a binding names for some use, or None.
func (s *Scene) findNode(binding int, model *Model, name string, needed bool, use string) int {
	node, found := model.Node(name)
	if !found {
		s.reportMissing(binding, engine.MissingModelNode, needed, "%s the node %q, %s", use, name, model.WhyMissing(name))
		return None
	}
	return node
}

// keyedNode returns the node of a joint track, or None. A rebindable part may key a role that only others who play it have.
func (s *Scene) keyedNode(binding int, model *Model, name string, needed bool, use string) int {
	optional := isOptional(model, name)
	if _, found := model.Node(name); !found && optional && s.nodes[binding].binding.Rebindable {
		return None
	}
	return s.findNode(binding, model, name, needed && !optional, use)
}

// fromRoster words a use of a node that, where a character is cast, stands in the project file and not in the sequence.
func (s *Scene) fromRoster(binding int, use string) string {
	if cast := s.nodes[binding].binding.Cast; cast != nil {
		return fmt.Sprintf("is played by %q, whose entry in the project file %s", cast.CharacterID, use)
	}
	return use
}

// targetNode returns the node that a rig aims at, or None for the target binding itself.
func (s *Scene) targetNode(binding int, r *rig) int {
	switch {
	case r.target == None || r.TargetNode == "":
	case s.nodes[r.target].animator != nil:
		return s.findNode(binding, s.nodes[r.target].animator.model, r.TargetNode, true, fmt.Sprintf("has a rig %q that follows", r.ID))
	case s.nodes[r.target].binding.Model == "":
		s.reportMissing(binding, engine.MissingModelNode, true, "has a rig %q that follows the node %q of %q, which has no model; give it one",
			r.ID, r.TargetNode, r.TargetBindingID)
	}
	return None
}

// Blockers lists the issues that stop an export in any format: errors, unsettled merge conflicts,
// and what is missing where a binding's location depends on it.
func (s *Scene) Blockers() (issues []engine.Issue) {
	for issue := range s.Program().Report().All() {
		if issue.Severity() == engine.SeverityError || issue.Type == engine.UnsettledConflict {
			issues = append(issues, issue)
		}
	}
	for _, missing := range s.Missing() {
		if missing.Needed {
			issues = append(issues, missing.Issue)
		}
	}
	return issues
}

// isOptional reports whether a name is a role that a humanoid can do without, as one with no fingers does.
func isOptional(model *Model, name string) bool {
	_, isRole := humanoid.Parse(name)
	_, err := model.Humanoid()
	return isRole && err == nil
}
