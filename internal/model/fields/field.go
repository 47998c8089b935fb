package fields

import "slices"

// Field is one thing about a T that can be changed by itself.
type Field[T any] struct {
	// Name is the field's name in machine-readable output, and Label in words.
	Name, Label string
	Equal       func(a, b *T) bool
	// Copy sets the field of dst, and writes to nothing that dst shares.
	Copy func(dst, src *T)
	Show func(*T) Value
	// Split, if not nil, returns the finer fields that make up this one in all of
	// the versions, such as a vector's X, Y and Z; or nil if they share none.
	Split func(versions ...*T) []Field[T]

	// At returns the field's address, for the file's reader and writer; nil for a derived field.
	At func(*T) any
	// Always has the field written even where it holds its default.
	Always bool
	// Items marks a list of items with ids, which are compared and merged one by one.
	Items bool
}

// Parts returns the finer fields that make up f in all of the versions, if any.
func (f *Field[T]) Parts(versions ...*T) []Field[T] {
	if f.Split == nil {
		return nil
	}
	return f.Split(versions...)
}

// unsplit returns f as one field, for parts that mean nothing apart.
func (f Field[T]) unsplit() Field[T] {
	f.Split = nil
	return f
}

// plain describes a field that the item holds directly.
func plain[T any, V comparable](name, label string, at func(*T) *V, show func(V) Value) Field[T] {
	return Field[T]{
		Name: name, Label: label,
		Equal: func(a, b *T) bool { return *at(a) == *at(b) },
		Copy:  func(dst, src *T) { *at(dst) = *at(src) },
		Show:  func(item *T) Value { return show(*at(item)) },
		At:    func(item *T) any { return at(item) },
	}
}

// list describes a list that is changed as a whole.
func list[T any, V comparable](name, label string, at func(*T) *[]V, show func(V) Value) Field[T] {
	return Field[T]{
		Name: name, Label: label,
		Equal: func(a, b *T) bool { return slices.Equal(*at(a), *at(b)) },
		Copy:  func(dst, src *T) { *at(dst) = *at(src) },
		Show:  func(item *T) Value { return List(*at(item), show) },
		At:    func(item *T) any { return at(item) },
	}
}

// items describes a list of items of another kind.
func items[T, V any](name string, at func(*T) *[]V, kind *Kind[V]) Field[T] {
	show := func(item *V) Value {
		v := kind.Show(item)
		id := appendMember(nil, kind.IDMember, Quote(kind.ID(item)))
		return Value{JSON: "{" + string(id) + "," + v.JSON[1:], Words: quoted(kind.ID(item)) + " (" + v.Words + ")"}
	}
	return Field[T]{
		Name: name, Label: name, Items: true,
		Equal: func(a, b *T) bool {
			return len(*at(a)) == len(*at(b)) && slices.EqualFunc(Pointers(*at(a)), Pointers(*at(b)), kind.Equal)
		},
		Copy: func(dst, src *T) { *at(dst) = *at(src) },
		Show: func(item *T) Value { return List(Pointers(*at(item)), show) },
		At:   func(item *T) any { return at(item) },
	}
}

// group describes a struct that splits into the inner fields.
func group[T any, V comparable](name, label string, at func(*T) *V, inner []Field[V]) Field[T] {
	f := plain(name, label, at, func(v V) Value { return bracketed(inner, &v) })
	parts := within(name, label, at, inner)
	f.Split = func(...*T) []Field[T] { return parts }
	return f
}

// within returns the finest of the inner fields, as fields of what holds them.
func within[T, V any](name, label string, at func(*T) *V, inner []Field[V]) (parts []Field[T]) {
	for _, f := range inner {
		if finer := f.Parts(); finer != nil {
			parts = append(parts, within(name, label, at, finer)...)
			continue
		}
		parts = append(parts, Field[T]{
			Name: name + "." + f.Name, Label: label + " " + f.Label,
			Equal: func(a, b *T) bool { return f.Equal(at(a), at(b)) },
			Copy:  func(dst, src *T) { f.Copy(at(dst), at(src)) },
			Show:  func(item *T) Value { return f.Show(at(item)) },
		})
	}
	return parts
}

func bracketed[V any](inner []Field[V], item *V) Value {
	v := (&Kind[V]{Fields: inner}).Show(item)
	return Value{JSON: v.JSON, Words: "(" + v.Words + ")"}
}

// derived describes a field that is read and set through functions.
func derived[T any, V comparable](name, label string, get func(*T) V, set func(*T, V), show func(V) Value) Field[T] {
	return Field[T]{
		Name: name, Label: label,
		Equal: func(a, b *T) bool { return get(a) == get(b) },
		Copy:  func(dst, src *T) { set(dst, get(src)) },
		Show:  func(item *T) Value { return show(get(item)) },
	}
}

// optional describes a pointer that may be nil. Where every version has it, it
// splits into the inner fields.
func optional[T any, V comparable](name, label string, at func(*T) **V, inner ...Field[V]) Field[T] {
	parts := make([]Field[T], len(inner))
	for i, f := range inner {
		parts[i] = Field[T]{
			Name: name + "." + f.Name, Label: label + " " + f.Label,
			Equal: func(a, b *T) bool { return f.Equal(*at(a), *at(b)) },
			Copy: func(dst, src *T) {
				own := **at(dst)
				f.Copy(&own, *at(src))
				*at(dst) = &own
			},
			Show: func(item *T) Value { return f.Show(*at(item)) },
		}
	}
	return Field[T]{
		Name: name, Label: label,
		Equal: func(a, b *T) bool {
			x, y := *at(a), *at(b)
			return x == y || x != nil && y != nil && *x == *y
		},
		Copy: func(dst, src *T) { *at(dst) = *at(src) },
		Show: func(item *T) Value {
			if *at(item) == nil {
				return none
			}
			return bracketed(inner, *at(item))
		},
		At: func(item *T) any { return at(item) },
		Split: func(versions ...*T) []Field[T] {
			for _, v := range versions {
				if *at(v) == nil {
					return nil
				}
			}
			return parts
		},
	}
}
