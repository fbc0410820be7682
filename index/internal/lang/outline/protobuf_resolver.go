package outline

import (
	"path"
	"strings"

	"skel/index/internal/lang"
)

// A protoResolver has the schemas by their base names. Only a build knows the folders that imports start from, so an
// import leads to the nearest file whose path ends as it does.
type protoResolver map[string][]string

func newProtoResolver(p lang.Project) lang.Resolver {
	r := protoResolver{}
	for _, file := range p.Paths() {
		if strings.HasSuffix(file, ".proto") {
			r[path.Base(file)] = append(r[path.Base(file)], file)
		}
	}
	return r
}

func (r protoResolver) Resolve(from, spec string) lang.Resolution {
	nearest, mostShared := "", -1
	for _, file := range r[path.Base(spec)] {
		shared := 0
		for shared < min(len(file), len(from)) && file[shared] == from[shared] {
			shared++
		}
		if strings.HasSuffix("/"+file, "/"+spec) && file != from && shared > mostShared {
			nearest, mostShared = file, shared
		}
	}
	if nearest == "" {
		return lang.Resolution{External: true}
	}
	return lang.Resolution{Files: []string{nearest}}
}
