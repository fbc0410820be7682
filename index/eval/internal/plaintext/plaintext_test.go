package plaintext

import (
	"fmt"
	"slices"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

const repository = `
-- mail.ts --
export function send() {}
export function draft() {}
function hidden() {}
/*
export function old() {}
*/
-- both.ts --
export function twice() {}
-- both/index.ts --
export function twice() {}
-- app.ts --
import {
  send, // first
  draft as write,
  hidden,
} from './mail.js';
import { twice } from './both';
export const calls = () => {
  // send()
  log("send()", box.send());
  send();
};
export function takes(send) {
  send();
}
export function declares() {
  return {
    send() {},
  };
}
export function registers() {
  on('paid', () => {
    send();
  });
}
export function hides() {
  if (ready) {
    const send = 1;
    log(box.send, send);
    return send;
  }
  return send;
}
`

func TestOnlyTheCertainIsRead(t *testing.T) {
	root, archive := t.TempDir(), txtar.Parse([]byte(repository))
	if err := txtar.Write(archive, root); err != nil {
		t.Fatal(err)
	}
	paths := []string{"missing.ts"}
	for _, f := range archive.Files {
		paths = append(paths, f.Name)
	}
	program := Read(root, paths)
	var got []string
	for _, imported := range program.Imports {
		got = append(got, fmt.Sprint(imported.File, " imports ", imported.Of.File, "#", imported.Of.Name))
	}
	for _, d := range program.Declarations {
		for _, call := range d.Calls {
			got = append(got, fmt.Sprint(call.From.Name, " calls ", d.Name, " at ", call.Line))
		}
	}
	for _, local := range program.Locals {
		got = append(got, fmt.Sprint("line ", local.Line, " hides ", local.Namesake.Name, " at ", local.Uses, local.Hides))
	}
	want := []string{"app.ts imports mail.ts#send", "calls calls send at 10", "line 27 hides send at [29] true"}
	if !slices.Equal(got, want) || program.Named["old"] != nil || len(program.Named["twice"]) != 2 {
		t.Errorf("got %q and %v, want %q", got, program.Named, want)
	}
}
