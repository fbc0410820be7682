package session

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

// recordingVariable names the environment variable through which `skel record` hands its log to the
// servers that its child starts. Gemini CLI may drop any name but those with its own prefix.
const recordingVariable = "GEMINI_CLI_SKEL_LOG"

// maxPricedBytes is the largest file whose tokens are counted; no agent would read a larger one whole.
const maxPricedBytes = 8 << 20

// A Writer appends to one log. It is safe for concurrent use, and never syncs: a line is one write.
type Writer struct {
	path string
	root string

	mu     sync.Mutex // guards header and file
	header Header
	file   *os.File // nil until the first line, so that a session without calls leaves nothing

	background sync.WaitGroup
	unpriced   unpriced
	pricing    sync.Mutex // guards priced
	priced     map[string]fileStamp
}

type fileStamp struct{ size, modified int64 }

// NewWriter returns the writer for a server on root: of the recording that it runs under, or of a new log.
func NewWriter(root string) (*Writer, error) {
	if path := os.Getenv(recordingVariable); strings.HasSuffix(path, recordedSuffix) {
		if _, err := os.Stat(path); err == nil {
			return writerAt(path, root), nil
		}
	}
	return newLog(root, logSuffix)
}

// NewRecording starts a log that is never pruned, for a session of program.
func NewRecording(root, program string) (*Writer, error) {
	w, err := newLog(root, recordedSuffix)
	if err != nil {
		return nil, err
	}
	w.header.Program = program
	return w, w.open()
}

func newLog(root, suffix string) (*Writer, error) {
	dir, err := rootDir(root)
	if err != nil {
		return nil, err
	}
	return writerAt(filepath.Join(dir, newID(time.Now())+suffix), root), nil
}

func writerAt(path, root string) *Writer {
	root = canonical(root)
	return &Writer{path: path, root: root, header: Header{Started: time.Now().UTC(), Root: root}, priced: map[string]fileStamp{}}
}

// Path returns the path of the log.
func (w *Writer) Path() string { return w.path }

// Environ returns the NAME=VALUE under which a server joins this recording.
func (w *Writer) Environ() string { return recordingVariable + "=" + w.path }

// SetClient names the client; it counts if it comes before the first call.
func (w *Writer) SetClient(name string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.header.Client = name
}

// AppendCall logs a call. The files that it shows are priced in the background, off the caller's time.
func (w *Writer) AppendCall(call Call) error {
	if err := w.append(record{Call: &call}); err != nil {
		return err
	}
	if len(call.Items) > 0 {
		w.unpriced.add(call.Items, w.price)
	}
	return nil
}

// AppendTurn logs a turn of the conversation.
func (w *Writer) AppendTurn(turn Turn) error { return w.append(record{Turn: &turn}) }

// Absorb copies what another session logged into this one.
func (w *Writer) Absorb(other Session) error {
	records := []record{{Session: &other.Header}}
	for i := range other.Calls {
		records = append(records, record{Call: &other.Calls[i]})
	}
	for path, count := range other.FileTokens {
		records = append(records, record{File: &fileCost{path, count}})
	}
	return w.append(records...)
}

// Close waits for what is still to be written.
func (w *Writer) Close() error {
	w.price()
	w.background.Wait()
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.file == nil {
		return nil
	}
	return w.file.Close()
}

func (w *Writer) append(records ...record) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.file == nil {
		if err := w.open(); err != nil {
			return err
		}
	}
	return w.write(records...)
}

func (w *Writer) open() error {
	dir := filepath.Dir(w.path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(w.path, os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	w.file = file
	if !strings.HasSuffix(w.path, recordedSuffix) {
		w.background.Go(func() { prune(filepath.Dir(dir), maxUnrecordedBytes, w.path) })
	}
	return w.write(record{Session: &w.header})
}

func (w *Writer) write(records ...record) error {
	var lines bytes.Buffer
	if w.endsTorn() {
		lines.WriteByte('\n')
	}
	encoder := json.NewEncoder(&lines)
	encoder.SetEscapeHTML(false)
	for _, r := range records {
		r.Version = formatVersion
		if err := encoder.Encode(r); err != nil {
			return err
		}
	}
	_, err := w.file.Write(lines.Bytes())
	return err
}

// endsTorn reports whether a crash or a full disk, here or in another process, left half a line.
func (w *Writer) endsTorn() bool {
	stat, err := w.file.Stat()
	if err != nil || stat.Size() == 0 {
		return false
	}
	var last [1]byte
	_, err = w.file.ReadAt(last[:], stat.Size()-1)
	return err == nil && last[0] != '\n'
}
