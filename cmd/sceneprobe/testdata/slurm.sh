# Starts a one-node Slurm whose files are all under ./slurm. Source it as root, in a PID namespace,
# which ends the daemons with the shell.
dir=$PWD/slurm
mkdir -p "$dir/state" "$dir/spool"
export SLURM_CONF="$dir/slurm.conf"
trap '[ $? = 0 ] || tail -n 20 "$dir"/*.log slurm-*.out' EXIT

cat >"$SLURM_CONF" <<EOF
ClusterName=test
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$dir/munge
StateSaveLocation=$dir/state
SlurmdSpoolDir=$dir/spool
SlurmctldPidFile=$dir/slurmctld.pid
SlurmdPidFile=$dir/slurmd.pid
SlurmctldLogFile=$dir/slurmctld.log
SlurmdLogFile=$dir/slurmd.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
NodeName=$(hostname -s) NodeAddr=127.0.0.1 CPUs=32
PartitionName=all Nodes=ALL Default=YES
EOF

mungekey --create --keyfile "$dir/key"
munged --foreground --force --key-file "$dir/key" --socket "$dir/munge" --pid-file "$dir/munged.pid" \
	--seed-file "$dir/seed" 2>"$dir/munged.log" &

# await CONDITION waits up to a minute for it to hold.
await() {
	for _ in $(seq 300); do
		eval "$1" && return
		sleep 0.2
	done
	echo "gave up on: $1"
	return 1
}
drain() { await '[ -z "$(squeue --noheader)" ]'; }

await '[ -S "$dir/munge" ]'
slurmctld
slurmd
await '[ "$(sinfo --noheader --format %T)" = idle ]'
