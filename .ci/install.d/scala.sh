# Scala libraries for each compiler, with their sources jars, which are the oracle for pickles and TASTy.
scala_jars="org.typelevel:cats-core_2.12:2.12.0 org.typelevel:cats-core_2.13:2.12.0 org.typelevel:cats-core_3:2.12.0
  io.circe:circe-core_2.13:0.14.10 io.circe:circe-core_3:0.14.10 com.softwaremill.ox:core_3:0.5.1
  org.scala-lang:scala-library:2.12.20 org.scala-lang:scala-library:2.13.16 org.scala-lang:scala3-library_3:3.7.3
  org.scala-lang:scala-library:3.9.0"
export SKEL_TEST_SCALA=$CI_TOOLS/scala
if [ "$(cat "$SKEL_TEST_SCALA/installed" 2>/dev/null)" != "$scala_jars" ]; then
  rm -rf "$SKEL_TEST_SCALA"
  mkdir -p "$SKEL_TEST_SCALA"
  # The sources lie apart, where skel does not look for them.
  for jar in $scala_jars; do
    for copy in "$jar classes" "$jar:jar:sources sources"; do
      mvn --batch-mode --quiet -Dmaven.repo.local="$CI_TOOLS/maven-downloads" \
        org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy -Dartifact="${copy% *}" -DoutputDirectory="$SKEL_TEST_SCALA/${copy#* }"
    done
  done
  echo "$scala_jars" >"$SKEL_TEST_SCALA/installed"
fi
