package manual

import (
	"bytes"
	"html/template"
	"net/url"
	"path"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// page is one Markdown file as HTML.
type page struct {
	Path, Title string
	Body        template.HTML
	// links and pictures are the source files that it names.
	links, pictures []string
}

func render(name string, source []byte) (*page, error) {
	markdown := goldmark.New(goldmark.WithExtensions(extension.Table), goldmark.WithParserOptions(parser.WithAutoHeadingID()))
	tree := markdown.Parser().Parse(text.NewReader(source))
	p := &page{Path: name}
	err := ast.Walk(tree, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			p.visit(node, source)
		}
		return ast.WalkContinue, nil
	})
	if err != nil {
		return nil, err
	}
	var body bytes.Buffer
	err = markdown.Renderer().Render(&body, source, tree)
	p.Body = template.HTML(body.String()) // goldmark escapes text, and leaves raw HTML out
	return p, err
}

// visit notes the title and the files named, and points a link to a page at its HTML.
func (p *page) visit(node ast.Node, source []byte) {
	switch node := node.(type) {
	case *ast.Heading:
		if p.Title == "" {
			p.Title = string(bytes.ReplaceAll(node.Lines().Value(source), []byte("`"), nil))
		}
	case *ast.Image:
		if target := local(node.Destination); target != nil {
			p.pictures = append(p.pictures, path.Join(path.Dir(p.Path), target.Path))
		}
	case *ast.Link:
		if target := local(node.Destination); target != nil && path.Ext(target.Path) == ".md" {
			p.links = append(p.links, path.Join(path.Dir(p.Path), target.Path))
			target.Path = htmlName(target.Path)
			node.Destination = []byte(target.String())
		}
	}
}

// local returns an address within the manual, or nil for any other.
func local(address []byte) *url.URL {
	if target, err := url.Parse(string(address)); err == nil && !target.IsAbs() {
		return target
	}
	return nil
}
