package pose

// link orders the bindings, and cuts each link that would close a circle.
// It keeps its own stack, since a chain of parents may be a million long.
func (s *Scene) link() {
	const unseen, open, done = 0, 1, 2
	type visit struct {
		binding int
		links   []*int
	}
	state := make([]uint8, len(s.nodes))
	var stack []visit
	enter := func(i int) {
		state[i], stack = open, append(stack, visit{i, s.linksOf(&s.nodes[i])})
	}
	s.order = make([]int, 0, len(s.nodes))
	for first := range s.nodes {
		if state[first] == unseen {
			enter(first)
		}
		for len(stack) > 0 {
			top := &stack[len(stack)-1]
			if len(top.links) == 0 {
				state[top.binding], s.order, stack = done, append(s.order, top.binding), stack[:len(stack)-1]
				continue
			}
			link, n := top.links[0], &s.nodes[top.binding]
			top.links = top.links[1:]
			if state[*link] == open {
				*link = None
				continue
			}
			n.needs = append(n.needs, *link)
			if state[*link] == unseen {
				enter(*link)
			}
		}
	}
}

// linksOf returns the places where n names another binding.
func (s *Scene) linksOf(n *node) (links []*int) {
	n.parent = s.Find(n.binding.Parent)
	if n.parent != None {
		links = append(links, &n.parent)
	}
	for _, rigs := range [...][]rig{n.attaches, n.rigs} {
		for i := range rigs {
			if rigs[i].target != None {
				links = append(links, &rigs[i].target)
			}
		}
	}
	return links
}
