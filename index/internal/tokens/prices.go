package tokens

// prices[a][b] is how often, in percent, a token starts at a byte of class b that follows one of class a.
// It was counted with the Gemma 3 tokenizer, of Gemini's family, on TypeScript sources and skeletons.
var prices = [classCount][classCount]uint8{
	lower:    {1, 87, 100, 100, 100, 100, 100, 100, 100, 100, 0},
	upper:    {3, 16, 100, 100, 100, 100, 100, 100, 100, 100, 0},
	digit:    {100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 0},
	space:    {32, 11, 100, 0, 100, 31, 10, 58, 3, 6, 0},
	newline:  {100, 100, 100, 100, 0, 100, 100, 100, 100, 100, 0},
	bracket:  {100, 100, 100, 100, 100, 4, 2, 3, 1, 100, 0},
	quote:    {100, 100, 100, 100, 100, 3, 28, 5, 1, 100, 0},
	joiner:   {100, 100, 100, 100, 100, 19, 50, 2, 9, 100, 0},
	symbol:   {100, 100, 100, 100, 100, 2, 14, 13, 4, 100, 0},
	leadByte: {100, 100, 100, 100, 100, 100, 100, 100, 100, 100, 0},
	tailByte: {100, 100, 100, 100, 100, 100, 100, 100, 100, 42, 3},
}
