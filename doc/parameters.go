package doc

import (
	"encoding/json"
	"slices"
	"strings"
)

// ParametersMember is the member of a key in which an export holds its parameters.
const ParametersMember = "parameters"

// Parameter is a Float, a Bool or a String that an event carries.
type Parameter struct {
	Name  string
	Value Value
}

// Parameters are those of one event, sorted by name.
type Parameters []Parameter

// Get returns the value of a parameter, which is Untyped if there is none of that name.
func (p Parameters) Get(name string) Value {
	if i, found := p.search(name); found {
		return p[i].Value
	}
	return Value{}
}

// With returns a copy of p in which a parameter has that value. An Untyped value removes it.
func (p Parameters) With(name string, v Value) Parameters {
	i, found := p.search(name)
	before, after := p[:i], p[i:]
	if found {
		after = after[1:]
	}
	if v.Type() == Untyped {
		return slices.Concat(before, after)
	}
	return slices.Concat(before, Parameters{{name, v}}, after)
}

func (p Parameters) search(name string) (int, bool) {
	return slices.BinarySearchFunc(p, name, func(a Parameter, name string) int { return strings.Compare(a.Name, name) })
}

// Sort puts a list that is being built in order.
func (p Parameters) Sort() {
	slices.SortFunc(p, func(a, b Parameter) int { return strings.Compare(a.Name, b.Name) })
}

// String returns the parameters for people to read.
func (p Parameters) String() string {
	parts := make([]string, len(p))
	for i, parameter := range p {
		parts[i] = parameter.Name + ": " + parameter.Value.String()
	}
	return strings.Join(parts, ", ")
}

// MarshalJSON writes the parameters as one object.
func (p Parameters) MarshalJSON() ([]byte, error) {
	object := make(map[string]any, len(p))
	for _, parameter := range p {
		switch v := parameter.Value; v.Type() {
		case TypeFloat:
			object[parameter.Name] = v.Float()
		case TypeBool:
			object[parameter.Name] = v.Bool()
		default:
			object[parameter.Name] = v.Text()
		}
	}
	return json.Marshal(object)
}

// Parameters returns the parameters that a key's member holds, if it is the one that an export writes.
func (m Member) Parameters() (list Parameters, ok bool) {
	var object map[string]any
	if m.In != "" || m.Name != ParametersMember || json.Unmarshal([]byte(m.JSON), &object) != nil {
		return nil, false
	}
	for name, value := range object {
		switch v := value.(type) {
		case float64:
			list = append(list, Parameter{name, FloatValue(v)})
		case bool:
			list = append(list, Parameter{name, BoolValue(v)})
		case string:
			list = append(list, Parameter{name, StringValue(v)})
		default:
			return nil, false
		}
	}
	list.Sort()
	return list, true
}

// Parameters returns the parameters of an event's key, in a sequence or in its export.
func (k Keyframe) Parameters() Parameters {
	if k.Extra == nil {
		return nil
	}
	if len(k.Extra.Parameters) > 0 {
		return k.Extra.Parameters
	}
	for _, m := range k.Extra.Unknown {
		if list, ok := m.Parameters(); ok {
			return list
		}
	}
	return nil
}

// WithParameters returns k with those parameters in place of all that it had.
func (k Keyframe) WithParameters(list Parameters) Keyframe {
	return k.WithExtra(func(e *KeyExtra) {
		var others []Member
		for _, m := range e.Unknown {
			if _, exported := m.Parameters(); !exported {
				others = append(others, m)
			}
		}
		e.Parameters, e.Unknown = list, others
	})
}
