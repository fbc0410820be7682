package search

// Weights is the numbers that decide an order. File, Symbol and Flow are fitted, and Words and Spread are searched
// for, on the cases that tune_test.go names. The others are set so that the tests of names hold.
type Weights struct {
	Words  wordWeights
	File   fileSignals
	Symbol symbolSignals
	Flow   flowSignals
	Spread spreadWeights
	Page   pageWeights
	Names  nameWeights
}

// wordWeights say what one word of a query is worth, and where.
type wordWeights struct {
	// What stands in for a word counts beside the word itself. See forms.go and vocabulary.txt.
	Sibling, Derived, Repeated, ShortForm, Initials, Abbreviation, Synonym, Meaning float32
	Compound                                                                        float32 // each half of a word that the code spells as two
	// An -ing form is a word of its own if so many files have it in a name, or such a share of those that have the verb.
	NounFiles, NounShare float32
	// The sections of vocabulary.txt whose words say little about where the code is.
	Vague, Weak, Generic float32
	// Topical is the most that it adds when files are named after a word: it is then a subject, however common.
	Topical float32
	// These are added to a word's count, so that one that occurs twice, often by accident, does not outweigh all others.
	RarestInFiles, RarestInSymbols float32

	// BM25's k1 and b, and the typical length in words, for files and then for symbols.
	FileSaturation, FileLengthEffect, TypicalFile float32
	Saturation, LengthEffect, TypicalBody         float32
	// What one occurrence is worth in each field of a symbol's BM25F. InFile is anywhere else in its file.
	InName, InOwner, InSignature, InDoc, InBody, InFileName, InFolder, InFile float32
	// What a file's BM25 gains for having a word at all, in a declared name, in its own name and in a folder's.
	RoughHeld, RoughDeclared, RoughName, RoughFolder float32
}

// spreadWeights say how a question's weight flows from its seeds.
type spreadWeights struct {
	Sharpness    float32 // the power of a seed's odds: below 1, more seeds have a say
	Kept, Onward float32 // what a seed keeps of its weight, and what each step counts beside the one before
	// How a symbol's weight is shared among its neighbours. Member is also for an owner.
	Callee, Caller, Member, Implementation float32
	Indirect, Guess                        float32 // an interface or key, and a guess, beside a direct link
	TextFloor                              float32 // how well a symbol without the question's words fits, where the best has 1
	Relevance                              float32 // the power of the odds that traces are chosen by
}

// pageWeights turn scores into a list.
type pageWeights struct {
	Crowding float32 // what a hit loses for the better ones in its file, so that one file does not fill the page
	Margin   float32 // what lies further below the best hit is noise
	// LeastHeld is the share of the query, unknown words included, that some file must hold for a good match.
	LeastHeld float32
}

// nameWeights order the symbols whose names match equally well. The factors count beside an exported function.
type nameWeights struct {
	Text       float32 // beside a name that was typed as one word, its parts count for little
	WholeName  float32 // what that gains when a name consists of those parts
	LeastShare float32 // a hit that scores under this share of the best one is noise
	Rank       float32 // keeps PageRank to settling near ties: the most central symbol gains about a half

	Class, Method, Variable     float32
	Minor                       float32 // a field, constructor or key; a declaration where an implementation is asked for
	Local, Abstract, Unexported float32
	Test, Generated             float32
	AskedFor                    float32 // a test or a definition, where the query asks for one
	Unused                      float32 // where the query asks for uses
}

var weights = Weights{
	Words: wordWeights{
		Sibling: 0.94, Derived: 0.52, Repeated: 0.7, ShortForm: 0.37, Initials: 0.81, Abbreviation: 1, Synonym: 0.6, Meaning: 0.6,
		Compound: 0.8, NounFiles: 3.7, NounShare: 0.15, Vague: 0.35, Weak: 0.68, Generic: 0.85, Topical: 0.5, RarestInFiles: 3,
		RarestInSymbols: 10, FileSaturation: 2, FileLengthEffect: 0.68, TypicalFile: 810, Saturation: 2, LengthEffect: 0.26,
		TypicalBody: 96, InName: 1.85, InOwner: 0.74, InSignature: 0.22, InDoc: 0.8, InBody: 0.5, InFileName: 1.2, InFolder: 0.9,
		InFile: 0.4, RoughHeld: 0.3, RoughDeclared: 0.2, RoughName: 0.6, RoughFolder: 0.4,
	},
	File: fileSignals{
		Rough: 0.77, Held: 1.3, Home: 1.07, Pairs: 1.52, Identifiers: 4.1, Doc: 0.85, Declared: -0.69, Symbols: 1.38, Name: 1.33,
		OnlyName: 0.24, Subject: 0.82, Aside: -1.58, NamedAs: 1.4, Declares: 2.06, Parent: 2.27, Folders: 1.59, Tested: 1.03,
		Users: 0.5, Neighbours: 0.57, Size: -0.76, Depth: -0.46, Test: -5.18, Generated: -0.74, Stub: -0.41,
	},
	Symbol: symbolSignals{
		Text: 1.22, Relative: 2.74, Held: 1.68, Pairs: 0.62, Owner: 1.7, NameShare: 0.91, NamedAs: 1.57, LikeName: 2, Callers: 1.02,
		Callees: 0.95, Tested: 0.41, Members: -1.62, Size: 0.76, Rank: 0.43, Users: 0.17, Method: -0.32, Class: -1.8, Type: -2.54,
		Variable: -1.22, Field: -1.42, Key: -0.89, Local: -2.44, Abstract: -1.91, View: -0.66,
	},
	Flow: flowSignals{
		Search: 0.31, Text: 1.2, NameShare: 0.87, FileSize: -0.43, Spread: 1.8, Callers: 1.1, InFile: 0.42, InFolder: 0.67,
		Size: 1.37, Calls: 0.93, Exposed: 0.29, HasDoc: 0.18, Method: 0.56, Class: -1.84, Type: -0.8, Variable: -0.75, Field: -2.86,
		Key: -0.55, Local: -0.24, Abstract: -2.46, View: -1.43, Outside: -1.53,
	},
	Spread: spreadWeights{
		Sharpness: 0.67, Kept: 0.5, Onward: 2.02, Callee: 0.35, Caller: 1.35, Member: 0.45, Implementation: 1, Indirect: 0.8,
		Guess: 0.75, TextFloor: 0.2, Relevance: 0.5,
	},
	Page: pageWeights{
		Crowding: 4, Margin: 8, LeastHeld: 0.42,
	},
	Names: nameWeights{
		Text: 0.4, WholeName: 0.35, LeastShare: 0.4, Rank: 0.06, Class: 1.08, Method: 0.97, Variable: 0.65, Minor: 0.6, Local: 0.75,
		Abstract: 0.8, Unexported: 0.88, Test: 0.45, Generated: 0.55, AskedFor: 1.15, Unused: 0.6,
	},
}
