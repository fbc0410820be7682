package classpath

import (
	"encoding/binary"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/zeebo/xxh3"

	"skel/index/internal/deps/jvm/archive"
	"skel/index/internal/deps/jvm/repository"
)

// A Derivation says what a Classpath was made from. It is plain data, so that a later process
// can store it and see that Discover would give the same again, without reading a POM.
type Derivation struct {
	// Paths are all files and folders that were read or looked for, every entry among them. Some do not exist.
	// A folder stands for its own list of names, so a class folder's subfolders are not covered.
	Paths []string
	// Variables are those of the process that a POM asked for.
	Variables []string
	// Sum covers their state, the Options, the Project, the JDK, the stores and Maven's own variables.
	// It is 0, and never holds, if a command gave the classpath or a path was too young to trust its time.
	Sum uint64
}

var usualVariables = []string{"MAVEN_ARGS", "MAVEN_OPTS"}

// Derivation reads nothing from the disk: it has the state that Discover saw.
func (cp *Classpath) Derivation() Derivation {
	d := Derivation{Paths: slices.Sorted(maps.Keys(cp.stamps)), Variables: slices.Clone(cp.variables)}
	settled := cp.options.Command == ""
	sum := d.sum(cp.options, cp.inputs, cp.usualJDK, cp.Stores, func(path string) archive.Summary {
		summary, trusted := cp.stamps[path].Summary()
		settled = settled && trusted
		return summary
	})
	if settled {
		d.Sum = sum
	}
	return d
}

// Holds reports whether nothing has changed. It takes one stat for each path, and looks for the JDK and the stores.
func (d Derivation) Holds(options Options, project Project) bool {
	stores, _ := repository.FindStores(options.Root, options.Fetched) // the settings are among the paths
	return d.Sum != 0 && d.Sum == d.sum(options, inputsOf(project), findJDK(), stores, archive.SummaryOf)
}

func (d Derivation) sum(options Options, in inputs, jdk Entry, stores repository.Stores, summaryOf func(string) archive.Summary) uint64 {
	data := fmt.Appendf(nil, "%q %q %q %v %q %q", options, in.setting, in.buildFiles, in.hasSources, jdk.Path, stores)
	if len(options.List) > 0 {
		data = append(data, absolute(".", ".")...)
	}
	for _, name := range slices.Concat(usualVariables, d.Variables) {
		data = fmt.Appendf(data, "%q", os.Getenv(name))
	}
	for _, path := range d.Paths {
		data = append(data, path...)
		for _, number := range summaryOf(path) {
			data = binary.AppendVarint(data, number)
		}
	}
	return xxh3.Hash(data)
}
