# Real jars in Maven's layout, and a JDK: javap and mvn are the oracles for class files and classpaths.
command -v javap >/dev/null || need_debian openjdk-17-jdk-headless
command -v mvn >/dev/null || need_debian maven
need_debian libspring-{core,beans,context,aop,web,web-servlet,jdbc,orm,transaction}-java libhibernate3-java \
  libnetty-java libjackson2-databind-java libguava-java librx-java libcommons-{lang3,io,collections4}-java \
  scala-library libasm-java libmaven-dependency-plugin-java junit4 libcglib-java libjavassist-java \
  libreactive-streams-java

# Maven writes into its local repository, so it gets a copy. Some of Debian's links dangle.
export SKEL_TEST_MAVEN_REPO=$CI_TOOLS/maven-repo
if [ ! -d "$SKEL_TEST_MAVEN_REPO" ]; then
  mkdir -p "$SKEL_TEST_MAVEN_REPO.part"
  find -L /usr/share/maven-repo -type f -printf '%P\0' |
    tar -C /usr/share/maven-repo --dereference --hard-dereference --null -T - -c | tar -C "$SKEL_TEST_MAVEN_REPO.part" -x
  mv "$SKEL_TEST_MAVEN_REPO.part" "$SKEL_TEST_MAVEN_REPO"
fi

# Installing openjdk-17-source would upgrade the machine's JDK, so it is only unpacked.
export SKEL_TEST_JDK_SOURCES=$CI_TOOLS/jdk-source/usr/lib/jvm/openjdk-17/lib/src.zip
if [ ! -f "$SKEL_TEST_JDK_SOURCES" ]; then
  (
    mkdir -p "$CI_TOOLS/jdk-source" && cd "$CI_TOOLS/jdk-source"
    apt-get download -qq openjdk-17-source || { apt-get update -qq && apt-get download -qq openjdk-17-source; }
    dpkg-deb -x openjdk-17-source_*.deb .
    rm openjdk-17-source_*.deb
  )
fi

# A Spring Boot application's POMs and jars, as they are published.
export SKEL_TEST_MAVEN_DOWNLOADS=$CI_TOOLS/maven-downloads
if ! cmp -s testdata/spring-boot/pom.xml "$SKEL_TEST_MAVEN_DOWNLOADS/spring-boot.installed"; then
  mvn --batch-mode --quiet -Dmaven.repo.local="$SKEL_TEST_MAVEN_DOWNLOADS" --file testdata/spring-boot \
    org.apache.maven.plugins:maven-dependency-plugin:3.6.1:build-classpath
  cp testdata/spring-boot/pom.xml "$SKEL_TEST_MAVEN_DOWNLOADS/spring-boot.installed"
fi
