package git

import (
	"context"
	"errors"
	"fmt"
	"strings"
)

// An ID names an object, in hexadecimal.
type ID string

// Commit returns the commit that a revision names. "main..." is where HEAD parted from main.
func Commit(ctx context.Context, folder, revision string) (ID, error) {
	other, tip, isFork := strings.Cut(revision, "...")
	switch {
	case strings.HasPrefix(revision, "-"), strings.HasPrefix(revision, "^"), strings.ContainsAny(revision, "\x00\n"):
		return "", fmt.Errorf("%.80q is no revision; give a branch, a tag or a commit", revision)
	case strings.Contains(other, ".."), isFork && (other == "" || tip != "" && tip != "HEAD"):
		return "", fmt.Errorf(`%.80q is a range, but the working tree is compared with one commit; give one, or "main..." for where HEAD left main`, revision)
	}
	commit, err := verify(ctx, folder, other)
	if err != nil || !isFork {
		return commit, err
	}
	head, err := verify(ctx, folder, "HEAD")
	if err != nil {
		return "", err
	}
	output, err := Output(ctx, folder, "merge-base", string(commit), string(head))
	if errors.Is(err, errNo) {
		return "", fmt.Errorf("%.80q and HEAD have no common commit%s", other, shallowRemark(ctx, folder))
	}
	return ID(strings.TrimSpace(string(output))), err
}

func verify(ctx context.Context, folder, revision string) (ID, error) {
	output, err := Output(ctx, folder, "rev-parse", "--verify", "--quiet", revision+"^{commit}")
	switch {
	case !errors.Is(err, errNo):
		return ID(strings.TrimSpace(string(output))), err
	case revision == "HEAD":
		return "", fmt.Errorf("the repository of %s has no commit yet", folder)
	}
	return "", fmt.Errorf("no revision %.80q%s", revision, shallowRemark(ctx, folder))
}

func shallowRemark(ctx context.Context, folder string) string {
	if output, _ := Output(ctx, folder, "rev-parse", "--is-shallow-repository"); strings.HasPrefix(string(output), "true") {
		return " in this shallow clone (git fetch --unshallow gets the rest of its history)"
	}
	return " in this repository"
}
