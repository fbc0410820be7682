# Go's routers, whose own tables of routes are the oracles for testdata/frameworks. The applications there are built
# with this go.mod in place of their own, and so need no network.
go_modules='github.com/go-chi/chi/v5@v5.2.3 github.com/gin-gonic/gin@v1.10.1 github.com/labstack/echo/v4@v4.13.4 github.com/gorilla/mux@v1.8.1'
go_folder=$CI_TOOLS/go-frameworks
export SKEL_TEST_GO_MOD=$go_folder/go.mod
if [ "$(cat "$go_folder/installed" 2>/dev/null)" != "$go_modules" ]; then
  rm -rf "$go_folder"
  mkdir -p "$go_folder"
  # shellcheck disable=SC2086
  (cd "$go_folder" && go mod init example.com/app && go get $go_modules)
  echo "$go_modules" >"$go_folder/installed"
fi
