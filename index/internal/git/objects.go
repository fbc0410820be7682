package git

import (
	"bytes"
	"context"
	"crypto/sha1" //nolint:gosec // git's name for a blob, and no secret
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// A Tree is the part of a commit that lies below a folder. Paths start at that folder.
type Tree struct {
	Files map[string]ID
	// Others are the links and submodules.
	Others map[string]bool
}

// TreeOf lists a commit below folder.
func TreeOf(ctx context.Context, folder string, commit ID) (*Tree, error) {
	output, err := Output(ctx, folder, "ls-tree", "-r", "-z", string(commit))
	if err != nil {
		return nil, err
	}
	tree := &Tree{Files: make(map[string]ID, bytes.Count(output, []byte{0})), Others: map[string]bool{}}
	for row := range strings.SplitSeq(string(output), "\x00") {
		about, path, isRow := strings.Cut(row, "\t")
		if strings.HasPrefix(about, "100") {
			tree.Files[path] = ID(about[strings.LastIndexByte(about, ' ')+1:])
		} else if isRow {
			tree.Others[path] = true
		}
	}
	return tree, nil
}

// Blobs returns the blobs as they are stored. It leaves out those that the clone lacks and those of over most bytes.
func Blobs(ctx context.Context, folder string, ids []ID, most int) (map[ID][]byte, error) {
	blobs := map[ID][]byte{}
	wanted, err := fitting(ctx, folder, ids, most)
	if err != nil || wanted == "" {
		return blobs, err
	}
	rest, err := run(ctx, folder, wanted, "cat-file", "--batch")
	for err == nil && len(rest) > 0 {
		header, after, _ := bytes.Cut(rest, []byte("\n"))
		id, size, ok := parseHeader(string(header))
		if !ok || size >= len(after) {
			return nil, fmt.Errorf("git cat-file printed %.80q", header)
		}
		blobs[id], rest = after[:size:size], after[size+1:]
	}
	return blobs, err
}

// fitting returns a line for each of the blobs that is there and small enough.
func fitting(ctx context.Context, folder string, ids []ID, most int) (string, error) {
	var asked, wanted strings.Builder
	for _, id := range ids {
		asked.WriteString(string(id) + "\n")
	}
	if len(ids) == 0 {
		return "", nil
	}
	output, err := run(ctx, folder, asked.String(), "cat-file", "--batch-check")
	if err != nil && strings.Contains(err.Error(), "fetch") {
		return "", errors.New("this partial clone lacks files of that commit, and skel fetches nothing; git diff with the same base gets them")
	}
	for line := range strings.Lines(string(output)) {
		if id, size, ok := parseHeader(line); ok && size <= most {
			wanted.WriteString(string(id) + "\n")
		}
	}
	return wanted.String(), err
}

func parseHeader(line string) (id ID, size int, ok bool) {
	fields := strings.Fields(line)
	if len(fields) != 3 {
		return "", 0, false
	}
	size, err := strconv.Atoi(fields[2])
	return ID(fields[0]), size, err == nil
}

// IDOfBlob returns the ID that content has in a repository whose IDs are like sample.
func IDOfBlob(content []byte, sample ID) ID {
	sum := sha1.New() //nolint:gosec // as above
	if len(sample) == 2*sha256.Size {
		sum = sha256.New()
	}
	fmt.Fprintf(sum, "blob %d\x00", len(content))
	sum.Write(content)
	return ID(hex.EncodeToString(sum.Sum(nil)))
}

// A Staged is what git's index knows of a file. While the file has these times and this size, it holds the blob.
type Staged struct {
	Blob                ID
	ModTime, ChangeTime int64 // Unix nanoseconds
	Size                int64
	// Sparse says that the file is left out of the checkout on purpose.
	Sparse bool
}

// Index lists git's index below folder. Unlike status and diff, it compares no file, so it runs no filter.
func Index(ctx context.Context, folder string) (map[string]Staged, error) {
	output, err := Output(ctx, folder, "ls-files", "-z", "-t", "--stage", "--debug")
	index := map[string]Staged{}
	for rest := string(output); rest != ""; {
		var row string
		row, rest, _ = strings.Cut(rest, "\x00")
		about, path, _ := strings.Cut(row, "\t")
		fields := strings.Fields(about) // a tag, the mode, the blob, the stage
		if len(fields) != 4 {
			break
		}
		s := Staged{Blob: ID(fields[2]), Sparse: fields[0] == "S"}
		for strings.HasPrefix(rest, "  ") {
			row, rest, _ = strings.Cut(rest, "\n")
			s.read(strings.TrimSpace(row))
		}
		index[path] = s
	}
	return index, err
}

// read takes one line of details. One that it cannot read only means that the file is compared by its content.
func (s *Staged) read(line string) {
	name, value, _ := strings.Cut(line, ": ")
	value, _, _ = strings.Cut(value, "\t")
	whole, fraction, _ := strings.Cut(value, ":")
	number, _ := strconv.ParseInt(whole, 10, 64)
	nanoseconds, _ := strconv.ParseInt(fraction, 10, 64)
	switch name {
	case "ctime":
		s.ChangeTime = number*1e9 + nanoseconds
	case "mtime":
		s.ModTime = number*1e9 + nanoseconds
	case "size":
		s.Size = number
	}
}
