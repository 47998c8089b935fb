package refs

import (
	"path/filepath"
	"slices"

	"cueline/doc"
)

// Renaming makes each reference in those roles follow ids, from old to new.
func Renaming(roles Role, ids map[string]string) Rewriter {
	return Rewriter{roles, func(r Ref) string {
		if id, renamed := ids[r.To]; renamed {
			return id
		}
		return r.To
	}}
}

// Rename returns d with the uses of one id following it to another. The item itself is the caller's to rename.
func Rename(d *doc.Document, roles Role, old, id string) *doc.Document {
	return Renaming(roles, map[string]string{old: id}).Document(d)
}

// RenameRig is Rename for the rig of one binding. Its tracks' paths change, so
// the specs made for those paths follow, or are copied if other tracks still need them.
func RenameRig(d *doc.Document, bindingID, old, id string) *doc.Document {
	out := Rewriter{Rig, func(r Ref) string {
		if r.BindingID == bindingID && r.To == old {
			return id
		}
		return r.To
	}}.Document(d)
	paths, stillUsed := map[string]string{}, map[string]bool{}
	for i, t := range out.Tracks {
		stillUsed[t.Path] = true
		if t != d.Tracks[i] {
			paths[d.Tracks[i].Path] = t.Path
		}
	}
	copies := map[[2]string]string{} // by the spec's id and the new path
	out.Specs = slices.Clone(d.Specs)
	for i, spec := range d.Specs {
		if path, moved := paths[spec.Path]; moved && !stillUsed[spec.Path] {
			out.Specs[i].Path = path
		} else if moved {
			spec.ID, spec.Path = doc.UniqueID(spec.ID+"."+id, func(id string) bool { return out.SpecIndex(id) >= 0 }), path
			out.Specs, copies[[2]string{d.Specs[i].ID, path}] = append(out.Specs, spec), spec.ID
		}
	}
	for i, t := range out.Tracks {
		if t != d.Tracks[i] {
			out.Tracks[i] = Rewriter{Spec, func(r Ref) string {
				if id, copied := copies[[2]string{r.To, t.Path}]; copied {
					return id
				}
				return r.To
			}}.Track(t)
		}
	}
	return out
}

// Rebase returns d as it must be in the folder to, so that its relative paths
// name the files that they name from the folder from.
func Rebase(d *doc.Document, from, to string) (*doc.Document, error) {
	from, err := filepath.Abs(from)
	if err != nil {
		return nil, err
	}
	if to, err = filepath.Abs(to); err != nil || from == to {
		return d, err
	}
	return Rewriter{Files, func(r Ref) string {
		file, relative := r.fileFrom(from)
		if !relative {
			return r.To
		}
		if relative, err := filepath.Rel(to, file); err == nil {
			file = relative // else it is on another drive
		}
		return filepath.ToSlash(file)
	}}.Document(d), nil
}
