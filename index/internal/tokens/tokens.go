// Package tokens estimates how many tokens a model's tokenizer makes of a text. It holds no vocabulary:
// it prices each byte by its class and the class before it.
package tokens

type class uint8

const (
	lower class = iota
	upper
	digit
	space
	newline
	bracket
	quote
	joiner // . / _ - : joins the parts of names and paths
	symbol
	leadByte // starts a character beyond ASCII
	tailByte
	classCount
)

var classes = func() (table [256]class) {
	for b := range table {
		switch {
		case b >= 'a' && b <= 'z':
			table[b] = lower
		case b >= 'A' && b <= 'Z':
			table[b] = upper
		case b >= '0' && b <= '9':
			table[b] = digit
		case b == ' ' || b == '\t':
			table[b] = space
		case b == '\n' || b == '\r':
			table[b] = newline
		case b >= 0xc0:
			table[b] = leadByte
		case b >= 0x80:
			table[b] = tailByte
		default:
			table[b] = symbol
		}
	}
	for chars, c := range map[string]class{"()[]{}<>": bracket, "'\"`": quote, "./_-": joiner} {
		for _, b := range []byte(chars) {
			table[b] = c
		}
	}
	return table
}()

// Cost is a number of tokens in hundredths, so that the costs of lines add up without rounding.
type Cost int

// Per is the Cost of one token.
const Per Cost = 100

// Tokens rounds c up.
func (c Cost) Tokens() int { return int((c + Per - 1) / Per) }

// Of returns the cost of a text that starts a line.
func Of[Text string | []byte](text Text) Cost {
	total, previous := 0, newline
	for i := range len(text) {
		c := classes[text[i]]
		total += int(prices[previous][c])
		previous = c
	}
	return Cost(total)
}

// Estimate returns the number of tokens in text.
func Estimate[Text string | []byte](text Text) int { return Of(text).Tokens() }
