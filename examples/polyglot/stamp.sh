#!/bin/sh
# Adds a receipt number to each order. It speaks multilang with no library, relying on
# the way polystorm writes a tuple: on one line, with its id first and its values last.
set -eu

send() { printf '%s\nend\n' "$1"; }

read -r _handshake
send "{\"pid\":$$}"

while IFS= read -r message; do
	case $message in
	end) ;;
	*'"stream":"__heartbeat"'*) send '{"command":"sync"}' ;;
	*)
		id=${message#'{"id":'} && id=${id%%,*}
		values=${message#*'"tuple":['} && values=${values%']}'}
		receipt=$(printf %s "$values" | cksum | cut -d ' ' -f 1)
		send "{\"command\":\"emit\",\"tuple\":[$values,$receipt],\"anchors\":[$id],\"need_task_ids\":false}"
		send "{\"command\":\"ack\",\"id\":$id}"
		;;
	esac
done
