# Real packages, laid out by each of the three package managers. No package's install script is run.
command -v npm >/dev/null || need_debian nodejs npm

npm_manifest='{"name": "app", "private": true, "dependencies": {
  "rxjs": "7.8.2", "zod": "3.25.76", "@types/node": "22.15.3", "immer": "10.1.1", "ms": "2.1.3",
  "lodash": "4.17.21", "@types/lodash": "4.17.13",
  "express": "4.21.2", "@types/express": "4.17.21", "react": "18.3.1", "@types/react": "18.3.12"}}'
export SKEL_TEST_NPM_PROJECTS=$CI_TOOLS/npm-projects
if [ "$(cat "$SKEL_TEST_NPM_PROJECTS/installed" 2>/dev/null)" != "$npm_manifest" ]; then
  (
    rm -rf "$SKEL_TEST_NPM_PROJECTS"
    mkdir -p "$SKEL_TEST_NPM_PROJECTS"/{npm,pnpm,yarn} && cd "$SKEL_TEST_NPM_PROJECTS"
    npm install --silent --ignore-scripts --prefix managers pnpm@9.15.9 @yarnpkg/cli-dist@4.18.1
    PATH=$PWD/managers/node_modules/.bin:$PATH
    for layout in npm pnpm yarn; do echo "$npm_manifest" >"$layout/package.json"; done
    (cd npm && npm install --silent --ignore-scripts --no-audit)
    (cd pnpm && pnpm install --silent --ignore-scripts --no-frozen-lockfile --store-dir ../pnpm-store)
    cd yarn && touch yarn.lock
    YARN_NPM_REGISTRY_SERVER=$(npm config get registry) YARN_GLOBAL_FOLDER=../yarn-store YARN_ENABLE_TELEMETRY=0 \
      YARN_ENABLE_SCRIPTS=0 YARN_ENABLE_IMMUTABLE_INSTALLS=0 yarn install >/dev/null
    echo "$npm_manifest" >../installed
  )
fi
