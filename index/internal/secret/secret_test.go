package secret

import (
	"strings"
	"testing"
)

func TestIsFile(t *testing.T) {
	for files, want := range map[string]bool{
		".env a/.env.local prod.env .envrc .npmrc .aws/credentials id_rsa tls.key server.pem ca-key.pem":  true,
		".env.example .env.local.sample .env.d.ts env.go credentials.ts id_rsa.pub ca.pem public-key.pem": false,
	} {
		for file := range strings.FieldsSeq(files) {
			if IsFile(file) != want {
				t.Errorf("IsFile(%q) is not %v", file, want)
			}
		}
	}
}

func TestMask(t *testing.T) {
	for _, c := range [][3]string{
		{".env", `export TOKEN="a=b"`, "export TOKEN=***"},
		{".env", "# OLD_TOKEN=abc", "# OLD_TOKEN=***"},
		{".env", "# the password is abc", "***"},
		{".env", `bGFzdA=="`, "***"},
		{".env", "API_KEY=", "API_KEY="},
		{".npmrc", "//example.com/:_authToken=abc", "//example.com/:_authToken=***"},
		{"credentials.json", `  "key": "abc",`, `  "key": ***`},
		{".pgpass", "host:5432:db:me:abc", "***"},
		{"a.ts", "a = 1", "a = 1"},
	} {
		if got := Mask(c[0], c[1]); got != c[2] {
			t.Errorf("%s: %q gives %q, want %q", c[0], c[1], got, c[2])
		}
	}
}
