//go:build unix && !linux

package disk

import "errors"

func openAtOnce(string, int) (int, error) { return -1, errors.ErrUnsupported }
