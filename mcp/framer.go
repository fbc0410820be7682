package mcp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"sync"
)

// A framer adds what mcp-go lacks: it splits a batch and joins its responses, and drops the
// response to a cancelled request. Each Write is one whole message.
type framer struct {
	in     *bufio.Reader
	unread bytes.Buffer

	mu      sync.Mutex // guards what follows
	out     io.Writer
	pending map[string]*request // by id
}

type request struct {
	batch     *batch // nil if it came alone
	cancelled bool
}

type batch struct {
	waiting   int
	responses [][]byte
}

type envelope struct {
	ID     json.RawMessage
	Method string
	Params struct{ RequestID json.RawMessage }
}

func newFramer(in io.Reader, out io.Writer) *framer {
	return &framer{in: bufio.NewReader(in), out: out, pending: map[string]*request{}}
}

func (f *framer) Read(p []byte) (int, error) {
	for f.unread.Len() == 0 {
		line, err := f.in.ReadBytes('\n')
		if len(line) == 0 {
			return 0, err
		}
		f.receive(line)
	}
	return f.unread.Read(p)
}

func (f *framer) receive(line []byte) {
	f.mu.Lock()
	defer f.mu.Unlock()
	var messages []json.RawMessage
	if json.Unmarshal(line, &messages) != nil || len(messages) == 0 {
		f.track(line, nil)
		f.unread.Write(line)
		return
	}
	group := &batch{}
	for _, message := range messages {
		f.track(message, group)
		f.unread.Write(message)
		f.unread.WriteByte('\n')
	}
}

func (f *framer) track(message []byte, group *batch) {
	var e envelope
	_ = json.Unmarshal(message, &e) // mcp-go answers what is malformed
	switch id := idKey(e.ID); {
	case e.Method == "notifications/cancelled":
		if r := f.pending[idKey(e.Params.RequestID)]; r != nil {
			r.cancelled = true
		}
	case e.Method != "" && id != "null" && f.pending[id] == nil:
		f.pending[id] = &request{batch: group}
		if group != nil {
			group.waiting++
		}
	}
}

// idKey is equal for all spellings of an id, and "null" for none.
func idKey(id json.RawMessage) string {
	var value any
	_ = json.Unmarshal(id, &value)
	key, _ := json.Marshal(value)
	return string(key)
}

func (f *framer) Write(p []byte) (int, error) {
	var e envelope
	_ = json.Unmarshal(p, &e) // the server's own JSON
	id := idKey(e.ID)
	f.mu.Lock()
	defer f.mu.Unlock()
	r := f.pending[id]
	if r == nil || e.Method != "" {
		return f.out.Write(p)
	}
	delete(f.pending, id)
	if r.batch == nil {
		if r.cancelled {
			return len(p), nil
		}
		return f.out.Write(p)
	}
	if !r.cancelled {
		r.batch.responses = append(r.batch.responses, bytes.Clone(bytes.TrimSpace(p)))
	}
	if r.batch.waiting--; r.batch.waiting > 0 || len(r.batch.responses) == 0 {
		return len(p), nil
	}
	_, err := io.WriteString(f.out, "["+string(bytes.Join(r.batch.responses, []byte(",")))+"]\n")
	return len(p), err
}
