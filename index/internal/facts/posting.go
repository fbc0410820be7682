package facts

// A Posting says where one declaration holds one word: 22 bits of DeclID, 4 of Places, 6 of count in the body.
type Posting uint32

// Places are the parts of a declaration, other than its body, that hold a word.
type Places uint32

// The places of a word.
const (
	InName Places = 1 << (6 + iota)
	InOwner
	InSignature
	InDoc
)

const (
	maxBodyCount = 1<<6 - 1
	declShift    = 10
)

// NewPosting returns a posting of d that holds the word nowhere yet.
func NewPosting(d DeclID) Posting { return Posting(d) << declShift }

// Decl returns the declaration.
func (p Posting) Decl() DeclID { return DeclID(p >> declShift) }

// In reports whether the word is in one of the places.
func (p Posting) In(places Places) bool { return Places(p)&places != 0 }

// BodyCount returns how often the word is in the body, capped.
func (p Posting) BodyCount() int { return int(p & maxBodyCount) }

// With returns p with one more occurrence in place, or in the body if place is 0.
func (p Posting) With(place Places) Posting {
	if place == 0 && p.BodyCount() < maxBodyCount {
		return p + 1
	}
	return p | Posting(place)
}
