# shellcheck shell=bash
# Bash completion for Almanac's programs. It reads their --help, so it is never out of date.

_almanac() {
  local current=${COMP_WORDS[COMP_CWORD]} path=() word help
  help=$("$1" --help 2>/dev/null)
  _almanac_commands() { sed -n '/^Subcommands:/,/^$/s/^  \([a-z][a-z-]*\) .*/\1/p' <<<"$help"; }
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    if _almanac_commands | grep -qxF -- "$word"; then
      path+=("$word")
      help=$("$1" "${path[@]}" --help 2>/dev/null)
    fi
  done
  local choices states='clear cloudy rain storm snow fog drought heavy-rain blizzard'
  if [[ $current == -* ]]; then
    choices=$(grep -E '^  -' <<<"$help" | awk '{print $1}' | grep -oE -- '--[a-z0-9-]+')
  elif [[ ${path[*]} == 'weather find' && ($3 == --state || $3 == --kind || $3 == --after) ]]; then
    choices=$states
  elif [[ $3 == --preset || $3 == --new-world ]]; then
    choices=$(tr -d '\n' <<<"$help" | sed -n 's/.*Or one of: \(\([a-z-]*, \)*[a-z-]*\).*/\1/p' | tr -d ,)
  elif [[ $3 == -* && $3 != --json ]]; then
    choices=''
  elif [[ ${path[*]} == 'weather force' && ${COMP_WORDS[COMP_CWORD - 2]} == force ]]; then
    choices=$states
  elif [[ ${path[*]} == 'time set' && $3 == set ]]; then
    choices='dawn noon dusk midnight spring summer autumn winter'
  else
    choices=$(_almanac_commands)
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current")
}

complete -o default -F _almanac almanac almanac-gfx almanac-relay almanac-server almanacctl
