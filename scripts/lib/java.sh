# shellcheck shell=bash
# What the Java steps share. Source env.sh first.

# Short runs are quicker without the optimising compiler. Maven 3.8 uses what newer JDKs warn of.
export MAVEN_OPTS="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC --enable-native-access=ALL-UNNAMED"
MAVEN_OPTS+=" -Dsun.misc.unsafe.memory.access=allow"
QUICK_JAVAC=(javac -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC --release "$OLDEST_JAVA")
# shellcheck disable=SC2034 # The steps use it.
QUICK_JAVA=(java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC)
# The scripts install a jar, which must not replace the one in the user's own repository.
export MAVEN_REPOSITORY=$TOOLS/maven

maven() { mvn --batch-mode --no-transfer-progress -Dmaven.repo.local="$MAVEN_REPOSITORY" "$@"; }

# compile_java TREE: leaves the module in TREE/build/java/module, and the examples beside it. It
# does nothing if no source has changed.
compile_java() {
  local tree=$1 out=$1/build/java sum module examples
  mapfile -t module < <(find "$tree/bindings/java/src/"{main/java,generated} -name '*.java' | sort)
  # The examples of other libraries need modules that test-libraries generates.
  mapfile -t examples < <(find "$tree/examples/java" -name libraries -prune -o -name '*.java' -print | sort)
  sum=$(cat "${module[@]}" "${examples[@]}" | cksum)
  [ "$(cat "$out/sum" 2>/dev/null)" != "$sum" ] || return 0
  rm -rf "$out"
  "${QUICK_JAVAC[@]}" -d "$out/module" "${module[@]}"
  "${QUICK_JAVAC[@]}" -d "$out/examples" -p "$out/module" --add-modules org.clframe "${examples[@]}"
  echo "$sum" >"$out/sum"
}

# run_java_example TREE CLASS [ARGUMENT...]
run_java_example() {
  java -p "$1/build/java/module" --add-modules org.clframe -cp "$1/build/java/examples" \
    --enable-native-access=org.clframe,ALL-UNNAMED "${@:2}"
}

# java_dependencies PROJECT: leaves the class path of its libraries in PROJECT/target/dependencies.
java_dependencies() {
  [ "$1/target/dependencies" -nt "$1/pom.xml" ] ||
    quietly maven -f "$1" org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath \
      -Dmdep.outputFile=target/dependencies -Dmdep.regenerateFile=true
}

# fetch_jar GROUP:NAME:VERSION [CLASSIFIER]: prints the jar's path.
fetch_jar() {
  local group name version jar
  IFS=: read -r group name version <<<"$1"
  jar=$MAVEN_REPOSITORY/${group//.//}/$name/$version/$name-$version${2:+-$2}.jar
  [ -f "$jar" ] || quietly maven org.apache.maven.plugins:maven-dependency-plugin:3.8.1:get \
    -Dartifact="$1:jar${2:+:$2}" -Dtransitive=false || return 1
  echo "$jar"
}

junit_jar() { fetch_jar org.junit.platform:junit-platform-console-standalone:1.14.5; }
# shellcheck disable=SC2034 # The steps use it.
RUN_JUNIT=(org.junit.platform.console.ConsoleLauncher execute --disable-banner --disable-ansi-colors
  --fail-if-no-tests)

# Leaves the tests in build/java/tests, and sets TEST_CLASS_PATH. It is quicker than Maven.
compile_java_tests() {
  local out=$BUILD/java/tests sources sum
  compile_java "$ROOT"
  java_dependencies "$ROOT/bindings/java"
  TEST_CLASS_PATH=$out:$BUILD/java/module:$(junit_jar)
  TEST_CLASS_PATH+=:$(cat "$ROOT/bindings/java/target/dependencies")
  mapfile -t sources < <(find "$ROOT/bindings/java/src/test/java" -name '*.java' | sort)
  sum=$(cat "${sources[@]}" | cksum)
  [ "$(cat "$out/sum" 2>/dev/null)" != "$sum" ] || return 0
  rm -rf "$out"
  "${QUICK_JAVAC[@]}" -d "$out" -cp "$TEST_CLASS_PATH" "${sources[@]}"
  echo "$sum" >"$out/sum"
}
