# shellcheck shell=bash
# Completion for spinlab. Commands, flags, keys and names all come from what the program on PATH prints.

_spinlab_ask() {
  command spinlab "$@" 2>/dev/null
}

_spinlab_names() {
  _spinlab_ask list "$1" | awk '{ print $1 }'
}

_spinlab_kinds() {
  _spinlab_ask list | sed -n 's/^\([a-z]*\)s:$/\1/p'
}

# A line for each flag of a command: "--out DIR".
_spinlab_flags() {
  _spinlab_ask "$@" --help | awk -F '  +' '/^ +-/ {
    sub(/, +/, ",", $2); split($2, words, " "); count = split(words[1], names, ",")
    for (i = 1; i <= count; i++) print names[i], words[2]
  }'
}

# _spinlab_arguments COMMAND [EARLIER_ARGUMENT...]
_spinlab_arguments() {
  case $#:$1 in
    1:run | 1:explain | 1:trace) _spinlab_names experiments ;;
    1:teach) _spinlab_names lessons ;;
    1:list) _spinlab_kinds | sed 's/$/s/' ;;
    1:show) _spinlab_kinds && echo schema ;;
    2:show) if [[ $2 == schema ]]; then _spinlab_kinds; else _spinlab_names "$2"; fi ;;
  esac
}

# _spinlab_values PLACEHOLDER WORD
_spinlab_values() {
  case $1:$2 in
    *'|'*:*) tr '|' '\n' <<<"$1" ;;
    MACHINE:*) _spinlab_names machines ;;
    KEY=*:*=*) _spinlab_names "${2%%=*}" | while read -r name; do echo "${2%"${2##*[=,]}"}$name"; done ;;
    KEY=*) _spinlab_ask show schema experiment | sed -n '/^  "properties"/,/^  }/s/^    "\([a-z_]*\)".*/\1=/p' ;;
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
    _spinlab_arguments "${arguments[@]}"
    # Bash adds files only when nothing else matches, which would hide ttas.yaml behind ttas.
    if [[ ${#arguments[@]}:${arguments[0]} =~ ^1:(run|explain|trace|teach)$ ]]; then
      compgen -f -X '!*.y*ml' -- "$word"
    fi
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
