package locale

var (
	Parse   = parse
	Declare = (*Catalog).declare
)
