# A throwaway PostgreSQL on loopback. Sets POSTGRESQL_URL, and stops the server on exit.
start_postgresql() {
  local bin port
  bin=$(ls -d /usr/lib/postgresql/*/bin | sort -V | tail -1)
  port=$(python3 -c 'import socket; s = socket.create_server(("127.0.0.1", 0)); print(s.getsockname()[1])')
  cluster=$(mktemp -d)
  chown postgres "$cluster"
  pg_ctl=(runuser -u postgres -- env -C / "$bin/pg_ctl" --silent --pgdata "$cluster/data")
  "${pg_ctl[@]}" initdb -o "--auth=trust --encoding=UTF8 --no-locale"
  "${pg_ctl[@]}" start --log "$cluster/log" -o "-h 127.0.0.1 -p $port -k $cluster"
  trap '"${pg_ctl[@]}" stop --mode immediate; rm -rf "$cluster"' EXIT
  POSTGRESQL_URL="postgres://postgres@127.0.0.1:$port/postgres"
}
