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
		state[i], stack = open, append(stack, visit{i, s.linksOf(s.nodes[i])})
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
			link, n := top.links[0], s.nodes[top.binding]
			top.links = top.links[1:]
			if state[*link] == open {
				*link = None
				s.hasLoop = true
				continue
			}
			n.needs = append(n.needs, *link)
			if state[*link] == unseen {
				enter(*link)
			}
		}
	}
}

// linksOf returns the fields in which n names a binding that must be posed first. The targets of joint rigs need not be.
func (s *Scene) linksOf(n *node) (links []*int) {
	n.parent = s.Find(n.binding.Parent)
	if n.parent != None {
		links = append(links, &n.parent)
	}
	for _, list := range [...][]rig{n.attaches, n.placeRigs} {
		for i := range list {
			if list[i].target != None {
				links = append(links, &list[i].target)
			}
			for k, subject := range list[i].subjects {
				if subject != None {
					links = append(links, &list[i].subjects[k])
				}
			}
		}
	}
	return links
}
