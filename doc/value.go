package doc

import (
	"math"
	"strconv"
	"strings"
)

// ValueType is the type of a key's value.
type ValueType uint8

// The value types. Untyped is a validation error.
const (
	Untyped ValueType = iota
	TypeFloat
	TypeVector
	TypeRotator
	TypeBool
	TypeName
	TypeString
)

var valueTypeNames = [...]string{"Untyped", "Float", "Vector", "Rotator", "Bool", "Name", "String"}

// ValueTypes lists the six real types.
func ValueTypes() []ValueType {
	return []ValueType{TypeFloat, TypeVector, TypeRotator, TypeBool, TypeName, TypeString}
}

// String returns the type's name as files hold it.
func (t ValueType) String() string { return valueTypeNames[t] }

// ChannelCount returns how many numbers blend in a value; 0 for the types that step.
func (t ValueType) ChannelCount() int {
	switch t {
	case TypeFloat:
		return 1
	case TypeVector, TypeRotator:
		return 3
	default:
		return 0
	}
}

// ChannelName returns the label of channel c.
func (t ValueType) ChannelName(c int) string {
	switch t {
	case TypeVector:
		return [...]string{"X", "Y", "Z"}[c]
	case TypeRotator:
		return [...]string{"Pitch", "Yaw", "Roll"}[c]
	default:
		return "Value"
	}
}

// MaxChannels is the most numbers that a value holds.
const MaxChannels = 3

// Channels holds a value's numbers: the float alone; x, y, z; or pitch, yaw, roll.
type Channels [MaxChannels]float64

// Vector is a point or a scale: X forward, Y right, Z up.
type Vector struct{ X, Y, Z float64 }

// Rotator is a rotation in degrees.
type Rotator struct{ Pitch, Yaw, Roll float64 }

// Value is one of the six types. Values compare with ==, and the zero Value is Untyped.
type Value struct {
	numbers Channels
	text    string
	kind    ValueType
}

// FloatValue returns a Float.
func FloatValue(f float64) Value { return Value{kind: TypeFloat, numbers: Channels{f}} }

// VectorValue returns a Vector.
func VectorValue(x, y, z float64) Value { return Value{kind: TypeVector, numbers: Channels{x, y, z}} }

// RotatorValue returns a Rotator.
func RotatorValue(pitch, yaw, roll float64) Value {
	return Value{kind: TypeRotator, numbers: Channels{pitch, yaw, roll}}
}

// BoolValue returns a Bool.
func BoolValue(b bool) Value {
	if b {
		return Value{kind: TypeBool, numbers: Channels{1}}
	}
	return Value{kind: TypeBool}
}

// NameValue returns a Name.
func NameValue(s string) Value { return Value{kind: TypeName, text: s} }

// StringValue returns a String.
func StringValue(s string) Value { return Value{kind: TypeString, text: s} }

// ZeroValue returns the zero, false or empty value of a type.
func ZeroValue(t ValueType) Value { return Value{kind: t} }

// Type returns the value's type.
func (v Value) Type() ValueType { return v.kind }

// Float returns a Float's number.
func (v Value) Float() float64 { return v.numbers[0] }

// Vector returns a Vector's parts.
func (v Value) Vector() Vector { return Vector{v.numbers[0], v.numbers[1], v.numbers[2]} }

// Rotator returns a Rotator's parts.
func (v Value) Rotator() Rotator { return Rotator{v.numbers[0], v.numbers[1], v.numbers[2]} }

// Bool returns a Bool's flag.
func (v Value) Bool() bool { return v.numbers[0] != 0 }

// Text returns a Name's or a String's text.
func (v Value) Text() string { return v.text }

// Channels returns the value's numbers.
func (v Value) Channels() Channels { return v.numbers }

// WithChannels returns v holding those of the numbers that its type blends.
func (v Value) WithChannels(numbers Channels) Value {
	copy(v.numbers[:v.kind.ChannelCount()], numbers[:])
	return v
}

// Finite reports whether a file can hold v.
func (v Value) Finite() bool {
	for _, n := range v.numbers {
		if math.IsNaN(n) || math.IsInf(n, 0) {
			return false
		}
	}
	return true
}

// String returns the value for people to read, with exact numbers.
func (v Value) String() string {
	switch v.kind {
	case Untyped:
		return "(no value)"
	case TypeBool:
		return strconv.FormatBool(v.Bool())
	case TypeName, TypeString:
		return v.text
	case TypeFloat:
		return strconv.FormatFloat(v.Float(), 'g', -1, 64)
	default:
		var parts [MaxChannels]string
		for c, n := range v.numbers {
			parts[c] = strconv.FormatFloat(n, 'g', -1, 64)
		}
		return "(" + strings.Join(parts[:], ", ") + ")"
	}
}
