package assets

import (
	_ "embed"
	"fmt"
	"math"
	"strconv"
	"strings"

	"cueline/doc"
	"cueline/internal/rigs"
)

//go:embed sequence.schema.json
var schemaTemplate string

const rigPlaceholder = `"kind": {"$comment": "the kinds of rig and their members are filled in from internal/rigs"}`

// Schema is the JSON Schema of the sequence file.
var Schema = []byte(strings.Replace(schemaTemplate, rigPlaceholder, rigProperties(), 1))

// rigProperties describes the kinds of rig, and their members that the template lacks.
func rigProperties() string {
	var names, lines []string
	described := map[string]bool{"offset.x": true, "offset.y": true, "offset.z": true, "startFrame": true}
	describe := func(member, schema string) {
		if !described[member] {
			described[member] = true
			lines = append(lines, fmt.Sprintf("%q: {%s}", member, schema))
		}
	}
	for _, kind := range rigs.All() {
		names = append(names, strconv.Quote(string(kind.Name)))
		for _, n := range kind.Numbers {
			describe(n.Member, numberSchema(n))
		}
		for _, flag := range kind.Flags {
			describe(flag.Member, `"type": "boolean"`)
		}
		for _, integer := range kind.Integers {
			describe(integer.Member, fmt.Sprintf(`"type": "integer", "minimum": %d, "maximum": %d`, -math.MaxInt32, math.MaxInt32))
		}
	}
	describe("kind", `"enum": [`+strings.Join(names, ", ")+"]")
	return strings.Join(lines, ",\n        ")
}

func numberSchema(n *rigs.Number) string {
	schema := `"type": "number"`
	if !math.IsInf(n.Min, 0) {
		schema += fmt.Sprintf(`, "minimum": %g`, n.Min)
	}
	if !math.IsInf(n.Max, 0) {
		schema += fmt.Sprintf(`, "maximum": %g`, n.Max)
	}
	if value := n.Get(new(doc.NewRig("", ""))); value != 0 {
		schema += fmt.Sprintf(`, "default": %g`, value)
	}
	return schema
}
