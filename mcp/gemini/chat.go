package gemini

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"skel/index/session"
)

// coarsestFileTime is how far a file's modification time may lag the clock.
const coarsestFileTime = 2 * time.Second

// A Chat is what one of Gemini CLI's chat files gained since some time.
type Chat struct {
	Started time.Time // of the whole chat; earlier than that time if it was resumed
	Turns   []session.Turn
}

// ChatsSince returns the chats, of any project, that have a prompt from since on.
func ChatsSince(since time.Time) []Chat {
	dir, err := Dir()
	if err != nil {
		return nil
	}
	since = since.Truncate(time.Millisecond) // the precision of a chat's times
	projects, _ := os.ReadDir(filepath.Join(dir, "tmp"))
	var chats []Chat
	for _, project := range projects {
		folder := filepath.Join(dir, "tmp", project.Name(), "chats")
		for _, file := range chatFiles(folder, since) {
			messages := file.messages
			if filepath.IsLocal(file.id) {
				for _, sub := range chatFiles(filepath.Join(folder, file.id), since) {
					for _, m := range sub.messages {
						m.subAgent = true
						messages = append(messages, m)
					}
				}
			}
			if turns := turnsOf(messages); len(turns) > 0 {
				chats = append(chats, Chat{file.started, turns})
			}
		}
	}
	return chats
}

type chatFile struct {
	id       string
	started  time.Time
	messages []message
}

func chatFiles(folder string, since time.Time) []chatFile {
	entries, _ := os.ReadDir(folder)
	var files []chatFile
	for _, entry := range entries {
		stat, err := entry.Info()
		if err != nil || !stat.Mode().IsRegular() || filepath.Ext(entry.Name()) != ".jsonl" ||
			stat.ModTime().Before(since.Add(-coarsestFileTime)) {
			continue
		}
		if data, err := os.ReadFile(filepath.Join(folder, entry.Name())); err == nil {
			files = append(files, parseChat(data, since))
		}
	}
	return files
}

type message struct {
	ID             string               `json:"id"`
	Timestamp      time.Time            `json:"timestamp"`
	Type           string               `json:"type"`
	Content        content              `json:"content"`
	DisplayContent content              `json:"displayContent"` // as typed, before @file and commands expand
	Model          string               `json:"model"`
	Tokens         *session.ModelTokens `json:"tokens"`
	ToolCalls      []struct {
		Name   string          `json:"name"`
		Args   json.RawMessage `json:"args"`
		Status string          `json:"status"`
	} `json:"toolCalls"`

	subAgent bool
}

// parseChat keeps the last line of each message, which is written again whenever it changes.
// It ignores $set and $rewindTo: they rewrite the history, but the tokens were spent.
func parseChat(data []byte, since time.Time) chatFile {
	var file chatFile
	position := map[string]int{}
	for text := range bytes.Lines(data) {
		var line struct {
			message
			SessionID string    `json:"sessionId"`
			StartTime time.Time `json:"startTime"`
		}
		if json.Unmarshal(text, &line) != nil {
			continue
		}
		if line.SessionID != "" && file.id == "" {
			file.id, file.started = line.SessionID, line.StartTime
		}
		if line.ID == "" || line.Timestamp.Before(since) {
			continue
		}
		if at, seen := position[line.ID]; seen {
			file.messages[at] = line.message
		} else {
			position[line.ID] = len(file.messages)
			file.messages = append(file.messages, line.message)
		}
	}
	return file
}

func turnsOf(messages []message) []session.Turn {
	slices.SortStableFunc(messages, func(a, b message) int { return a.Timestamp.Compare(b.Timestamp) })
	var turns []session.Turn
	for _, m := range messages {
		switch {
		case m.isPrompt():
			prompt := m.DisplayContent.text
			if prompt == "" {
				prompt = m.Content.text
			}
			turns = append(turns, session.Turn{Time: m.Timestamp, Prompt: prompt, Steps: []session.Step{}})
		case m.Type == "gemini" && len(turns) > 0:
			last := &turns[len(turns)-1]
			last.Steps = append(last.Steps, m.step())
		}
	}
	return turns
}

// isPrompt tells what a person sent from what the client sends in their name.
func (m message) isPrompt() bool {
	return m.Type == "user" && !m.subAgent && !m.Content.toolResult && !strings.HasPrefix(m.Content.text, "<session_context>") &&
		!strings.HasPrefix(m.Content.text, "System: Potential loop detected.")
}

func (m message) step() session.Step {
	step := session.Step{Time: m.Timestamp, Model: m.Model, Text: m.Content.text, Tokens: m.Tokens, SubAgent: m.subAgent}
	for _, call := range m.ToolCalls {
		provider := session.ProviderBuiltIn
		if strings.HasPrefix(call.Name, "mcp_skel_") {
			provider = session.ProviderSkel
		} else if strings.HasPrefix(call.Name, "mcp_") {
			provider = session.ProviderOther
		}
		step.Tools = append(step.Tools, session.ToolUse{Name: call.Name, Provider: provider, Arguments: call.Args, Status: call.Status})
	}
	return step
}

// content is a message's body: a string, a part, or a list of either.
type content struct {
	text       string
	toolResult bool
}

func (c *content) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case '"':
		return json.Unmarshal(data, &c.text)
	case '[':
		var parts []content
		err := json.Unmarshal(data, &parts)
		for _, part := range parts {
			c.text += part.text
			c.toolResult = c.toolResult || part.toolResult
		}
		return err
	}
	var part struct {
		Text             string          `json:"text"`
		Thought          bool            `json:"thought"`
		FunctionResponse json.RawMessage `json:"functionResponse"`
	}
	err := json.Unmarshal(data, &part)
	if c.toolResult = part.FunctionResponse != nil; !part.Thought {
		c.text = part.Text
	}
	return err
}
