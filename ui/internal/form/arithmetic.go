package form

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"math"
	"regexp"
	"strconv"
	"strings"

	"cueline/doc"
)

// Unit is what a field's number counts. Any other text serves as a unit too, which converts to nothing else.
type Unit string

// The units that convert, and other common ones.
const (
	Plain       Unit = ""
	Frames      Unit = "f"
	Seconds     Unit = "s"
	Centimetres Unit = "cm"
	Degrees     Unit = "°"
	Percent     Unit = "%"
)

func (u Unit) label() string {
	return cmp.Or(map[Unit]string{Frames: "frames", Degrees: "deg"}[u], string(u))
}

// factors returns how many of the unit each suffix represents.
func (u Unit) factors(rate doc.FrameRate) map[string]float64 {
	switch {
	case u == Frames && rate.Valid():
		return map[string]float64{"": 1, "f": 1, "frames": 1, "s": rate.Frames(1), "ms": rate.Frames(0.001)}
	case u == Seconds && rate.Valid():
		return map[string]float64{"": 1, "s": 1, "f": rate.Seconds(1), "ms": 0.001}
	case u == Centimetres:
		return map[string]float64{"": 1, "cm": 1, "mm": 0.1, "m": 100}
	case u == Degrees:
		return map[string]float64{"": 1, "°": 1, "deg": 1}
	default:
		return map[string]float64{"": 1, strings.ToLower(string(u)): 1}
	}
}

const maxExpressionLength = 400

var (
	quantity = regexp.MustCompile(`((?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*([\pL°%]*)`)
	relative = regexp.MustCompile(`^([-+*/])=(.*)$`)
	// notExpression finds what Go's parser would take for a comment, and all that is not arithmetic.
	notExpression = regexp.MustCompile(`/[/*]|[^-+*/().\de ]`)
)

// ParseChange reads what is typed over a number: an expression such as 50+5 or 2s, or a change such as *=2.
func ParseChange(text string, unit Unit, rate doc.FrameRate) (func(old float64) float64, error) {
	expression := strings.ToLower(strings.Join(strings.Fields(strings.ReplaceAll(text, "−", "-")), " "))
	operator := ""
	if found := relative.FindStringSubmatch(expression); found != nil {
		operator, expression = found[1], found[2]
	}
	if strings.Contains(text, ",") {
		return nil, errors.New("write a number with a point and no commas, such as 1200.5")
	}
	number := math.NaN()
	if len(expression) <= maxExpressionLength {
		number = calculate(expression, unit.factors(rate))
	}
	if math.IsNaN(number) || math.IsInf(number, 0) || operator == "/" && number == 0 {
		return nil, fmt.Errorf("%.30q is not a finite number", text)
	}
	if operator == "" {
		return func(float64) float64 { return number }, nil
	}
	return func(old float64) float64 { return operate(old, operator, number) }, nil
}

// calculate returns NaN for an invalid expression.
func calculate(expression string, factors map[string]float64) float64 {
	expression = quantity.ReplaceAllStringFunc(expression, func(text string) string {
		parts := quantity.FindStringSubmatch(text)
		number, err := strconv.ParseFloat(parts[1], 64)
		factor, known := factors[parts[2]]
		if err != nil || !known {
			return "?"
		}
		return " " + strconv.FormatFloat(number*factor, 'e', -1, 64) + " "
	})
	tree, err := parser.ParseExpr(strings.NewReplacer("--", "- -", "++", "+ +").Replace(expression))
	if err != nil || notExpression.MatchString(expression) {
		return math.NaN()
	}
	return evaluate(tree)
}

func evaluate(tree ast.Expr) float64 {
	switch node := tree.(type) {
	case *ast.BasicLit:
		if number, err := strconv.ParseFloat(node.Value, 64); err == nil && node.Kind == token.FLOAT {
			return number
		}
	case *ast.ParenExpr:
		return evaluate(node.X)
	case *ast.UnaryExpr:
		return operate(0, node.Op.String(), evaluate(node.X))
	case *ast.BinaryExpr:
		return operate(evaluate(node.X), node.Op.String(), evaluate(node.Y))
	}
	return math.NaN()
}

func operate(a float64, operator string, b float64) float64 {
	switch operator {
	case "+":
		return a + b
	case "-":
		return a - b
	case "*":
		return a * b
	case "/":
		return a / b
	default:
		return math.NaN()
	}
}
