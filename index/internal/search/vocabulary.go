package search

import (
	"strings"
	"sync"

	"skel/index/internal/words"
)

func setOf(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

var (
	// framing words make a sentence of a query without saying what it is about.
	framing = setOf(`how what where who which why when whether is are was were be been do does did the a an of to in on for
		with and or it its i my me we our you your they their them there this that these those someone something somebody
		each other can could may might should would will if about into as at by from up out so too then than have has had
		please explain tell give work works happen happens`)
	// vague words do say something, but little.
	vague     = setOf(`get gets make new show find use end flow code run way thing many number any all some automatically`)
	viewWords = setOf(`ui view page screen component render rendered display displayed shown button dialog modal form menu widget`)
	compounds = setOf(`login logout signin signout signup lookup setup cleanup startup shutdown backup checkout timeout rollback`)
	testWords = setOf(`test tests spec specs story stories mock mocks fixture fixtures generated vendor`)

	intentWords = map[string]Intent{
		"defined": Definition, "definition": Definition,
		"implemented": Implementation, "implementation": Implementation, "implements": Implementation,
		"uses": Usage, "used": Usage, "calls": Usage, "called": Usage, "callers": Usage, "usages": Usage, "references": Usage,
	}

	// irregular forms are beyond the stemmer.
	irregular = map[string]string{
		"sent": "send", "built": "build", "kept": "keep", "written": "write", "wrote": "write", "ran": "run", "made": "make",
		"found": "find", "chosen": "choose", "shown": "show", "thrown": "throw", "caught": "catch", "hidden": "hide",
		"taken": "take", "given": "give", "bound": "bind", "drawn": "draw", "held": "hold", "lost": "lose", "paid": "pay",
		"children": "child", "indices": "index",
	}
)

// genericVerbs say what is done, where the nouns beside them say what it is done to.
var genericVerbs = sync.OnceValue(func() map[words.Word]bool {
	set := map[words.Word]bool{}
	for verb := range strings.FieldsSeq(`check handle call run read write declare define decide track process manage keep
		become change start create set add need before after later another`) {
		set[words.Of(verb)] = true
	}
	return set
})

// What a word of the query counts, and what stands in for it, beside an ordinary word.
const (
	vagueWeight        = 0.35
	genericWeight      = 0.85
	abbreviationWeight = 0.9
	synonymWeight      = 0.8
	siblingWeight      = 0.7
)

// abbreviations are spellings of one word; a line to a word.
const abbreviations = `
message msg
database db
configuration config cfg conf
authentication auth authn
authorization auth authz
request req
response res resp
error err
argument arg
parameter param
initialize init
directory dir
environment env
application app
information info
document doc
image img
button btn
context ctx
command cmd
connection conn
password passwd pwd
temporary temp tmp
synchronize sync
administrator admin
utility util
repository repo
package pkg
source src
statistic stat
execute exec
calculate calc
dependency dep
specification spec
navigation nav
previous prev
maximum max
minimum min
number num
address addr
attribute attr
property prop
reference ref
transaction tx txn
certificate cert
internationalization i18n
organization org
library lib`

// synonyms are words that programmers use for one another; a line to a group.
const synonyms = `
delete remove destroy erase purge prune clean
create make add insert
update change modify edit set
get fetch load read retrieve
find search lookup query
save store persist write keep
send post dispatch emit publish
check verify validate ensure
start begin launch init
stop cancel abort terminate
run execute invoke call
show display render
choose select pick
allow permit may can
block deny reject restrict forbid
wrong invalid fail incorrect bad
error exception failure
login signin authenticate
logout signout
signup register
disable deactivate
enable activate
detect discover
list enumerate
user account
watch observe monitor subscribe
complete autocomplete suggest
replace substitute
shorten truncate trim
wait delay sleep
permission authorize access privilege
setting config option preference
folder directory
picture image photo icon
link url href
notify notification alert
throttle limit rate debounce
schedule cron periodic job
upgrade migrate
old stale expire
idle inactive
route endpoint
backend server
frontend client ui
handler listener callback hook
declare define register
encrypt cipher crypto
compress zip archive
parse decode deserialize
format encode serialize
convert transform map
copy clone duplicate
merge combine
sort order
retry backoff
cache memoize
log logger trace
assign allocate
test spec`

// alternatives maps a word to those that may stand for it.
var alternatives = sync.OnceValue(func() map[words.Word][]term {
	table := map[words.Word][]term{}
	for _, kind := range [...]struct {
		groups string
		weight float32
	}{{abbreviations, abbreviationWeight}, {synonyms, synonymWeight}} {
		for line := range strings.Lines(kind.groups) {
			var group []words.Word
			for word := range strings.FieldsSeq(line) {
				group = append(group, words.Of(word))
			}
			for _, word := range group {
				for _, other := range group {
					if other != word && other != words.None {
						table[word] = append(table[word], term{other, kind.weight})
					}
				}
			}
		}
	}
	return table
})
