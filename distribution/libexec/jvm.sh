# shellcheck shell=bash
# How the JVM is started, for the checkout's launcher and the installed one. It keeps to bash 3.2, which macOS has.

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
main=io.tracklight.cli.Main
fixed_options=@${BASH_SOURCE[0]%/*}/jvm.options

fail() {
  echo "tracklight: $1" >&2
  exit 1
}

command -v "$java" >/dev/null || fail "$java was not found: install Java, 17 or later, or set JAVA_HOME to it"

# In the plain C locale, Java 17 cannot open a file whose name is not ASCII.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
  C | POSIX) { export LC_ALL=C.UTF-8; } 2>/dev/null ;;
esac

# Fails while another process has that lock. It is a link to its owner's process ID, so that the lock of one that was
# killed can be taken.
try_lock() {
  local owner
  if owner=$(readlink "$1") && ! kill -0 "$owner" 2>/dev/null; then rm -f "$1"; fi
  ln -s $$ "$1" 2>/dev/null
}

# A class-data archive halves the time to start. Running examples shows which classes belong in it.
# Takes the folder of jars, that of the examples, and the one in which to make classes.jsa.
archive_classes() {
  local jars=$1 examples=$2 into=$3 example
  for example in harbour fleet; do
    TRACKLIGHT_PLUGINS='' "$java" "$fixed_options" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC \
      -XX:DumpLoadedClassList="$into/$example.classes" \
      -cp "$jars/*" $main run "$examples/$example/$example.streaming" --once --checkpoint-dir "$into/state" || true
  done
  rm -rf "$into/state"
  # Newer JDKs number the classes of each list, and the numbers would clash.
  sed '/ source: /d; s/ id: [0-9]*$//' "$into"/*.classes | awk '!seen[$0]++' >"$into/classlist"
  "$java" "$fixed_options" -Xshare:dump -XX:SharedClassListFile="$into/classlist" \
    -XX:SharedArchiveFile="$into/classes.jsa" -cp "$jars/*"
}

# Takes the launcher's path, the folder of jars, that of the shipped plug-ins, the class-data archive, which need not
# exist, and then the user's arguments.
launch() {
  local launcher=$1 jars=$2 shipped=$3 archive=$4 options collector size rows own
  shift 4
  options=("$fixed_options" "-Dtracklight.launcher=$launcher" "-Dtracklight.shipped=$shipped")
  [[ ! -s $archive ]] || options+=(-Xshare:auto "-XX:SharedArchiveFile=$archive")

  if [[ ${1-} == run ]]; then
    # This collector compacts the whole heap before each step of growth, which makes small steps dear for large fence sets.
    collector=(-XX:+UseParallelGC -XX:MinHeapDeltaBytes=512m)
    # A small young generation stays in the cache. It grows only where collecting takes a twentieth of the time, as
    # behind Kafka's client. Its least size would crowd a heap that the user has made small.
    [[ ${TRACKLIGHT_OPTS-} == *-Xmx* ]] || collector+=(-XX:NewSize=64m -XX:NewRatio=11 -XX:GCTimeRatio=19)
  else
    collector=(-XX:+UseSerialGC)
    # The optimizing compiler pays only in a command that goes on for long.
    [[ ${1-} == studio ]] || options+=(-XX:TieredStopAtLevel=1)
  fi
  # The JVM refuses to start with two collectors.
  [[ ${TRACKLIGHT_OPTS-} =~ -XX:\+Use[A-Za-z0-9]+GC ]] || options+=("${collector[@]}")

  if [[ -t 2 && ${TERM:-dumb} != dumb ]]; then
    size=$(stty size <&2 2>/dev/null) || size=0
    rows=${size%% *}
    options+=("-Dtracklight.terminal.rows=$((rows > 0 ? rows : 24))")
  fi
  if [[ -t 1 ]]; then
    options+=(-Dtracklight.stdout=TERMINAL)
  elif [[ -p /dev/stdout ]]; then
    options+=(-Dtracklight.stdout=PIPE)
  fi

  read -r -d '' -a own <<<"${TRACKLIGHT_OPTS-}" || true
  exec "$java" "${options[@]}" ${own[@]+"${own[@]}"} -cp "$jars/*" $main "$@"
}
