package op

// Env is what an operation may read.
type Env struct{}
