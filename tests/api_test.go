package tests

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"cueline/internal/dev/testkit"
)

// notPublic matches the packages that no other module builds on. Those of the window serve the editor alone.
var notPublic = regexp.MustCompile(`/internal/|^cueline/(cmd/.*|ui|widgets|tests)$`)

func TestNoPublicDeclarationExposesAnInternalType(t *testing.T) {
	public := slices.DeleteFunc(strings.Fields(shell(t, testkit.Path(), "go list ./...")), notPublic.MatchString)
	require.Contains(t, public, "cueline/doc/edit")
	compiled := compiledPackages(t, public...)
	for _, path := range public {
		pkg, err := compiled.Import(path)
		require.NoError(t, err)
		assert.Empty(t, exposures(pkg))
	}
}

func TestEachWayToExposeAnInternalTypeIsFound(t *testing.T) {
	const source = `package p
import "cueline/internal/sys/input"
type Alias = input.Data
type Embeds struct{ hidden }
type Field struct{ All map[string][]*input.Data }
type Generic[T any] struct{}
type Method struct{}
type Opaque struct{ data *input.Data }
type hidden struct{ Data input.Data }
func (*Method) Open(func(input.Data)) {}
func (Opaque) open() *input.Data { return nil }
var Instance Generic[input.Data]
var Source interface{ Next() chan input.Data }
`
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "p.go", source, 0)
	require.NoError(t, err)
	config := types.Config{Importer: compiledPackages(t, "cueline/internal/sys/input")}
	pkg, err := config.Check("cueline/p", files, []*ast.File{file}, nil)
	require.NoError(t, err)
	assert.Equal(t, []string{"p.Alias", "p.Embeds", "p.Field", "p.Instance", "p.Method", "p.Source"}, slices.Sorted(maps.Keys(exposures(pkg))))
}

// compiledPackages reads the types of those packages from the build cache.
func compiledPackages(t *testing.T, paths ...string) types.Importer {
	files := map[string]string{}
	list := `go list -export -f '{{.ImportPath}}={{.Export}}' ` + strings.Join(paths, " ")
	for line := range strings.Lines(shell(t, testkit.Path(), list)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), "=")
		files[path] = file
	}
	return importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(files[path]) })
}

// exposures returns the internal types that each exported declaration shows.
func exposures(pkg *types.Package) map[string][]string {
	found := map[string][]string{}
	for _, name := range pkg.Scope().Names() {
		if declared := pkg.Scope().Lookup(name); declared.Exported() {
			w := typeWalk{declared: declared, seen: map[types.Type]bool{}}
			w.visit(declared.Type())
			if w.internal != nil {
				found[pkg.Name()+"."+name] = w.internal
			}
		}
	}
	return found
}

// typeWalk visits all that a user of one declaration can see.
type typeWalk struct {
	declared types.Object
	seen     map[types.Type]bool
	internal []string
}

func (w *typeWalk) visit(t types.Type) {
	if w.seen[t] {
		return
	}
	w.seen[t] = true
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		w.visitNamed(t)
	case *types.Struct:
		for field := range t.Fields() {
			if field.Exported() || field.Embedded() {
				w.visit(field.Type())
			}
		}
	case *types.Signature:
		for _, v := range slices.AppendSeq(slices.Collect(t.Params().Variables()), t.Results().Variables()) {
			w.visit(v.Type())
		}
	case *types.Interface:
		for method := range t.Methods() {
			w.visit(method.Type())
		}
	case *types.Map:
		w.visit(t.Key())
		w.visit(t.Elem())
	case interface{ Elem() types.Type }:
		w.visit(t.Elem())
	}
}

func (w *typeWalk) visitNamed(t *types.Named) {
	for argument := range t.TypeArgs().Types() {
		w.visit(argument)
	}
	switch name := t.Obj(); {
	case name.Pkg() == nil || !strings.HasPrefix(name.Pkg().Path(), "cueline/"):
	case strings.Contains(name.Pkg().Path(), "/internal/"):
		w.internal = append(w.internal, t.String())
	case name == w.declared || !name.Exported(): // another exported type has its own walk
		w.visit(t.Underlying())
		for method := range t.Methods() {
			if method.Exported() {
				w.visit(method.Type())
			}
		}
	}
}
