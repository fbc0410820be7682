# Spring's own table of routes is the oracle for testdata/frameworks/spring.txtar. jvm.sh has installed Maven by now.
spring_jars="$(printf 'org.springframework:spring-%s:6.1.14 ' aop beans context core expression jcl test web webmvc)
  jakarta.servlet:jakarta.servlet-api:6.0.0 io.micrometer:micrometer-commons:1.12.11 io.micrometer:micrometer-observation:1.12.11"
export SKEL_TEST_SPRING=$CI_TOOLS/spring
if [ "$(cat "$SKEL_TEST_SPRING/installed" 2>/dev/null)" != "$spring_jars" ]; then
  rm -rf "$SKEL_TEST_SPRING"
  mkdir -p "$SKEL_TEST_SPRING"
  for jar in $spring_jars; do
    mvn --batch-mode --quiet -Dmaven.repo.local="$CI_TOOLS/maven-downloads" \
      org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy -Dartifact="$jar" -DoutputDirectory="$SKEL_TEST_SPRING"
  done
  echo "$spring_jars" >"$SKEL_TEST_SPRING/installed"
fi
