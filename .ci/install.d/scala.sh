# Scala libraries for each compiler, with their sources jars, which are the oracle for pickles and TASTy.
scala_libraries="org.typelevel:cats-core_2.12:2.12.0 org.typelevel:cats-core_2.13:2.12.0 org.typelevel:cats-core_3:2.12.0
  io.circe:circe-core_2.13:0.14.10 io.circe:circe-core_3:0.14.10 com.softwaremill.ox:core_3:0.5.1
  $(printf 'org.scala-lang:scala-library:%s ' 2.12.20 2.13.16 3.9.0) org.scala-lang:scala3-library_3:3.7.3"
# Two compilers in one folder, for sources that use what those libraries do not.
scala_compilers="$(printf 'org.scala-lang:scala-%s:2.13.16 ' library reflect compiler)
  $(printf 'org.scala-lang:%s:3.7.3 ' scala3-library_3 scala3-compiler_3 scala3-interfaces tasty-core_3)
  org.scala-lang.modules:scala-asm:9.8.0-scala-1 org.scala-sbt:compiler-interface:1.10.7"
export SKEL_TEST_SCALA=$CI_TOOLS/scala
copy_scala_jar() {
  mvn --batch-mode --quiet -Dmaven.repo.local="$CI_TOOLS/maven-downloads" \
    org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy -Dartifact="$1" -DoutputDirectory="$SKEL_TEST_SCALA/$2"
}
if [ "$(cat "$SKEL_TEST_SCALA/installed" 2>/dev/null)" != "$scala_libraries $scala_compilers" ]; then
  rm -rf "$SKEL_TEST_SCALA"
  mkdir -p "$SKEL_TEST_SCALA"
  for jar in $scala_libraries; do
    copy_scala_jar "$jar" classes
    copy_scala_jar "$jar:jar:sources" sources # apart, where skel does not look for them
  done
  for jar in $scala_compilers; do
    copy_scala_jar "$jar" compilers
  done
  echo "$scala_libraries $scala_compilers" >"$SKEL_TEST_SCALA/installed"
fi
