package record

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"time"
	"unicode"

	"skel/index/session"
	"skel/mcp/gemini"
)

// gistLength is short enough to survive a client's wrapping and clipping of a prompt.
const gistLength = 40

// ownTurns returns the turns of the chats that this recording's client wrote. Gemini CLI does not say
// which those are, and other sessions may run at the same time, so each chat has to show that it is ours.
func ownTurns(start time.Time, log session.Session, command []string, shown string) []session.Turn {
	var turns []session.Turn
	for _, chat := range ownChats(gemini.ChatsSince(start), start, log, strings.Join(command, " "), shown) {
		turns = append(turns, chat.Turns...)
	}
	return turns
}

func ownChats(chats []gemini.Chat, start time.Time, log session.Session, command, shown string) []gemini.Chat {
	if len(chats) == 0 {
		return nil
	}
	seen := lettersOf(command + shown)
	var byPrompt, byReply, byCalls, unproven []gemini.Chat
	for _, chat := range chats {
		logged, unlogged := matchCalls(chat, log.Calls)
		switch {
		case unlogged > 0 && len(log.Calls) > 0: // its calls went to another server
		case slices.ContainsFunc(chat.Turns, func(turn session.Turn) bool { return showsGist(seen, turn.Prompt) }):
			byPrompt = append(byPrompt, chat)
		case slices.ContainsFunc(chat.Turns, func(turn session.Turn) bool { return showsReply(seen, turn) }):
			byReply = append(byReply, chat)
		case logged > 0:
			byCalls = append(byCalls, chat)
		case chat.Started.After(start):
			unproven = append(unproven, chat)
		}
	}
	// Another client's output may happen to hold a short prompt.
	isGemini := strings.Contains(strings.ToLower(command+log.Client), "gemini") || log.Client == "" && len(log.Calls) == 0
	for _, proven := range [][]gemini.Chat{byPrompt, byReply, byCalls} {
		if len(proven) > 0 && isGemini {
			return proven
		}
	}
	if len(unproven) == 1 && len(log.Calls) == 0 && strings.Contains(log.Program, "gemini") {
		return unproven
	}
	return nil
}

func lettersOf(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, text)
}

// showsGist wants both ends of the text, since sessions that run side by side often begin alike.
func showsGist(seen, text string) bool {
	letters := []rune(lettersOf(text))
	n := min(len(letters), gistLength)
	return n > 0 && strings.Contains(seen, string(letters[:n])) && strings.Contains(seen, string(letters[len(letters)-n:]))
}

func showsReply(seen string, turn session.Turn) bool {
	return slices.ContainsFunc(turn.Steps, func(step session.Step) bool { return showsGist(seen, step.Text) })
}

// matchCalls counts the chat's successful calls to skel that are in calls, and those that are not.
// A call that is there is marked as skel's, under whatever name the server was registered.
func matchCalls(chat gemini.Chat, calls []session.Call) (logged, unlogged int) {
	for _, turn := range chat.Turns {
		for _, step := range turn.Steps {
			for i, use := range step.Tools {
				if use.Provider == session.ProviderBuiltIn {
					continue
				}
				if slices.ContainsFunc(calls, func(call session.Call) bool { return isSameCall(use, call) }) {
					step.Tools[i].Provider = session.ProviderSkel
					logged++
				} else if use.Provider == session.ProviderSkel && use.Status == "success" {
					unlogged++
				}
			}
		}
	}
	return logged, unlogged
}

// isSameCall allows the client more arguments, since the server drops those that it does not know.
func isSameCall(use session.ToolUse, call session.Call) bool {
	if !strings.HasSuffix(use.Name, "_"+call.Tool) {
		return false
	}
	var sent, logged map[string]json.RawMessage
	_, _ = json.Unmarshal(use.Arguments, &sent), json.Unmarshal(call.Arguments, &logged) // no object, no arguments
	for name, value := range logged {
		a, _ := json.Marshal(value) // escapes both alike
		b, _ := json.Marshal(sent[name])
		if !bytes.Equal(a, b) {
			return false
		}
	}
	return true
}
