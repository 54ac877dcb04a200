#!/bin/sh
# Prints how many compilers may run at once: one for each core, as far as memory allows. An autograder's container
# often shows all the cores of its host, and has little memory. The larger units take 1 to 2 GB each.
bytes_for_each=1400000000
{
    nproc || getconf _NPROCESSORS_ONLN
    {
        cat /sys/fs/cgroup/memory.max /sys/fs/cgroup/memory/memory.limit_in_bytes
        awk '/^MemTotal:/ { print $2 "000" }' /proc/meminfo || sysctl -n hw.memsize
    } | awk -v each=$bytes_for_each '/^[0-9]+$/ { printf "%.0f\n", $1 < each ? 1 : int($1 / each) }'
} 2> /dev/null | sort -n | head -n 1
