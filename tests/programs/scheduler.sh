#!/bin/sh
# Stands in for Slurm's programs and for GNU parallel, by the name that it is called under.
#
# It lists its calls in $SITE/calls, and these files there steer it:
#   reject-JOB    that submission is refused; jobs count from 101
#   hold          no task starts while it is there
#   outage        the next squeue fails
#   fail-I        shard I always fails
#   fail-once-I   shard I fails the first time

# A job may start in any folder.
cd "${SITE:?}/bin" || exit
log() { printf '%s\n' "$*" >>"$SITE/calls"; }

refuse_if_asked() {
    [ -e "$SITE/reject-$1" ] || return 0
    echo "no such partition" >&2
    exit "$2"
}

# Runs shard $1, whose command follows.
task() {
    shard=$1
    shift
    log task "$shard"
    if [ -e "$SITE/fail-$shard" ] || rm "$SITE/fail-once-$shard" 2>/dev/null; then
        printf 'disk \033[31mfull\n' >&2
        return 1
    fi
    "$@"
}

# Runs the tasks of job $1, unless they are held or done. One that fails is requeued once.
run_job() {
    [ ! -e "$SITE/hold" ] && [ ! -e "$1.states" ] || return 0
    script=$(cat "$1.script")
    for id in $(cat "$1.tasks"); do
        export SLURM_ARRAY_TASK_ID="$id"
        # The script's first command gives its shard, and all but its last open its log.
        shard=$(sh -c "${script%%; mkdir *}"'; echo $i')
        state=FAILED
        for _ in 1 2; do
            (eval "${script%; exec *}" && task "$shard" sh -c "$script") && state=COMPLETED && break
        done
        echo "$id|$state"
    done >"$1.states"
}

case ${0##*/} in
scontrol)
    echo "MaxArraySize = 4"
    ;;
sbatch)
    job=101
    while [ -e $job.tasks ]; do job=$((job + 1)); done
    refuse_if_asked $job 1
    while [ $# -gt 0 ]; do
        case $1 in
        --extra*) log "$1" ;;
        --array) ranges=$2 ;;
        --wrap) printf %s "$2" >$job.script ;;
        esac
        shift
    done
    log sbatch "$ranges"
    for range in $(echo "$ranges" | tr , ' '); do
        seq "${range%-*}" "${range#*-}"
    done >$job.tasks
    run_job $job
    printf 'a notice from the site\n%s\n' $job
    ;;
squeue)
    rm "$SITE/outage" 2>/dev/null && { echo "no controller" >&2; exit 1; }
    for argument; do job=${argument#--jobs=}; done
    run_job "$job"
    cat "$job.states" 2>/dev/null || sed 's/$/|PENDING/' "$job.tasks"
    log squeue answered
    ;;
scancel)
    log scancel "$@"
    ;;
parallel)
    [ "$1" = --version ] && { echo "GNU parallel, or near enough"; exit; }
    refuse_if_asked 101 255
    trap 'log terminated; exit 143' TERM
    while [ -e "$SITE/hold" ]; do log holding; sleep 0.02; done
    while [ "$1" != exec ]; do
        case $1 in
        --extra*) log "$1" ;;
        --retries) tries=$2 ;;
        esac
        shift
    done
    # The command is shell text, in which {N} stands for a value of the Nth input source.
    command=
    while [ "$1" != ::: ]; do command="$command $1"; shift; done
    command=$(printf %s "$command" | sed 's/{\([1-4]\)}/"$\1"/g')
    program=$2 input=$4 folder=$6 failed=0
    shift 7
    for index; do
        status=1
        for _ in $(seq "$tries"); do
            task "$index" sh -c "$command" sh "$program" "$input" "$folder" "$index" 2>said && status=0
            while IFS= read -r line; do printf '%s\t%s\n' "$index" "$line"; done <said
            [ $status = 0 ] && break
        done
        failed=$((failed + status))
    done
    exit $failed
    ;;
esac
