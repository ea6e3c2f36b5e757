# shellcheck shell=bash
# Bash completion for minebase. Commands, options and formats are read from the program's help.

_minebase() {
    local program=$1 word=$2 previous=$3 command=${COMP_WORDS[1]} choices
    if [ "$COMP_CWORD" = 1 ]; then
        choices=$("$program" --help | sed -n '1,/^Examples:/s/^  \([a-z]*\) .*/\1/p')
    else
        case $previous in
        --format)
            choices=$("$program" "$command" --help 2>/dev/null |
                awk '/^ ? ?([^ ]|$)/ { listing = sub(/^  --format F/, "") } listing' | tr -d ,)
            ;;
        --append) choices='solvable board solvable,board' ;;
        --split) choices='train validation test' ;;
        --split-by) choices='shape layout' ;;
        --first-click) choices='safe zero move' ;;
        --only) choices='solvable impossible' ;;
        --protocol) choices='testlib kattis cms' ;;
        --workload) choices='uniform hot sequential file' ;;
        --path)
            choices='construct construct_verify construct_batch table table_batch table_cold sql_view
                sqlite_row_per_case flat_array'
            ;;
        *)
            [[ $word == -* ]] || return 0 # the shell completes a file name
            choices="--help --quiet --version $("$program" "$command" --help 2>/dev/null |
                grep '^  -' | grep -o -- '--[a-z-]*')"
            ;;
        esac
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _minebase minebase
