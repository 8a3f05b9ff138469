# shellcheck shell=bash
# Completion for spinlab. Commands, flags, keys and names all come from what the program on PATH prints.

_spinlab_ask() {
  command spinlab "$@" 2>/dev/null
}

_spinlab_names() {
  _spinlab_ask list "$1" | awk '{ print $1 }'
}

_spinlab_kinds() {
  _spinlab_ask list | sed -n '/^studies:$/d; s/^\([a-z]*\)s:$/\1/p'
}

# A line for each flag of a command: "--out DIR".
_spinlab_flags() {
  _spinlab_ask "$@" --help | awk -F '  +' '/^ +-/ {
    sub(/, +/, ",", $2); split($2, words, " "); count = split(words[1], names, ",")
    for (i = 1; i <= count; i++) print names[i], words[2]
  }'
}

# The name that a command's help gives to its Nth argument, such as "experiment".
_spinlab_positional() {
  _spinlab_ask "$1" --help | awk -v wanted="$2" '/^Positionals:/ { on = 1; next } /^$/ { on = 0 }
    on && /^  [a-z]/ && (++count == wanted || count < wanted && $2 == "...") { print $1 }'
}

# _spinlab_arguments WORD COMMAND [EARLIER_ARGUMENT...]
_spinlab_arguments() {
  local word=$1 kind
  shift
  case $#:$1 in
    1:list) _spinlab_ask list | sed -n 's/^\([a-z]*\):$/\1/p' ;;
    1:show) _spinlab_kinds && echo schema ;;
    2:show) if [[ $2 == schema ]]; then _spinlab_kinds; else _spinlab_names "$2"; fi ;;
    *)
      kind=$(_spinlab_positional "$1" $#)
      # Bash adds files only when nothing else matches, which would hide ttas.yaml behind ttas.
      if [[ -n $kind ]] && _spinlab_names "$kind" | grep .; then compgen -f -X '!*.y*ml' -- "$word"; fi
      ;;
  esac
}

# From a schema, a line for each key and for each word that it takes: "coherence.hold=", "start=calm".
_spinlab_keys() {
  _spinlab_ask show schema "$1" | awk -F '"' -v prefix="$2" '
    { depth = (match($0, /[^ ]/) - 1) / 2; path[depth] = $2; key = "" }
    { for (i = 1; i < depth && path[i] == "properties"; i += 2) key = key (i > 1 ? "." : "") path[i + 1] }
    key != "" && i == depth + 1 && /: \{$/ { print prefix key "=" }
    key != "" && i == depth - 1 && path[i] == "enum" { print prefix key "=" $2 }'
}

# _spinlab_assignments WORD
_spinlab_assignments() {
  local key=${1%%=*} part=${1%%.*}
  case $1 in
    *=*)
      if [[ $key == *.* ]]; then _spinlab_keys "$part" "$part."; else _spinlab_keys experiment; fi |
        awk -F = -v key="$key" '$1 == key && $2 != "" { print $2 }' | cat - <(_spinlab_names "$key") |
        while read -r value; do echo "${1%"${1##*[=,]}"}$value"; done
      ;;
    machine.* | kernel.*) _spinlab_keys "$part" "$part." | grep '=$' ;;
    *) _spinlab_keys experiment | grep '^[^.]*=$' ;;
  esac
}

# The figures in the heading of the shortest of runs.
_spinlab_metrics() {
  _spinlab_ask run --set machine=toy --set iterations=1 --sweep threads=1 --set 'baseline={threads: 1}' --format csv |
    head -n 1 | tr -d '\r' | tr , '\n' | sed -n '/^notes$/q; /^ops_per_s$/,$p'
}

# _spinlab_values PLACEHOLDER WORD
_spinlab_values() {
  case $1 in
    *'|'*) tr '|' '\n' <<<"$1" ;;
    KEY=*) _spinlab_assignments "$2" ;;
    KEY) _spinlab_assignments "$2" | tr -d = ;;
    METRIC=*) _spinlab_metrics | sed 's/$/=/' ;;
    METRIC*) _spinlab_metrics ;;
    NAME_OR_FILE) _spinlab_names workloads ;;
    *) _spinlab_names "$(tr '[:upper:]' '[:lower:]' <<<"$1")" ;;
  esac
}

# _spinlab_candidates WORD [EARLIER_WORD...]
_spinlab_candidates() {
  local word=$1 flags earlier awaited="" arguments=()
  shift
  flags=$(_spinlab_flags "${@:1:1}")
  for earlier in "$@"; do
    if [[ -n $awaited ]]; then
      awaited=""
    elif [[ $earlier == -* ]]; then
      awaited=$(awk -v flag="$earlier" '$1 == flag { print $2 }' <<<"$flags")
    else
      arguments+=("$earlier")
    fi
  done
  if [[ -n $awaited ]]; then
    _spinlab_values "$awaited" "$word"
  elif [[ $word == -* ]]; then
    awk '/^--/ { print $1 }' <<<"$flags"
  elif ((${#arguments[@]} == 0)); then
    _spinlab_ask --help | awk '/^Commands:/ { on = 1; next } /^$/ { on = 0 } on && /^  [a-z]/ { print $1 }'
  else
    _spinlab_arguments "$word" "${arguments[@]}"
  fi
}

# Bash cuts words at "=", so this reads the line itself. $2 is the piece that bash will replace.
_spinlab() {
  local line=${COMP_LINE:0:COMP_POINT} words word="" kept="" candidate
  # shellcheck disable=SC2162  # a backslash before a space must keep the word whole
  read -a words <<<"$line"
  if [[ $line != *[[:space:]] ]]; then
    word=${words[${#words[@]} - 1]}
    unset "words[${#words[@]} - 1]"
  fi
  if [[ $word == *=* ]]; then kept=${word%"$2"}; fi
  COMPREPLY=()
  while IFS= read -r candidate; do
    [[ $candidate != "$word"* ]] || COMPREPLY+=("${candidate#"$kept"}")
  done < <(_spinlab_candidates "$word" "${words[@]:1}")
  # Bash 3, which macOS has, lacks compopt.
  if [[ ${COMPREPLY[0]-} == *= ]]; then
    compopt -o nospace 2>/dev/null
  elif [[ ${COMPREPLY[*]-} == *.y*ml* ]]; then
    compopt -o filenames 2>/dev/null
  fi
  return 0
}

complete -o default -F _spinlab spinlab
