package project

import _ "embed"

// Schema is the JSON Schema of the project file.
//
//go:embed project.schema.json
var Schema []byte
